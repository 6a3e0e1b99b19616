"""Adding, finding, editing and erasing people."""

from collections.abc import Iterable
from datetime import date
from typing import Literal

from kiosk.desk.admin.clock_watch import not_before_proven
from kiosk.desk.admin.departments import note_transfer, require_department, spelt_as_known
from kiosk.desk.admin.managers import require_within_reach, within_reach
from kiosk.desk.formulas import without_formulas
from kiosk.desk.operations import STAFF, operation
from kiosk.desk.site import Site
from kiosk.desk.text import LONGEST_ID, LONGEST_NAME, clean, is_email
from kiosk.errors import KioskError
from kiosk.language import tr
from kiosk.store.privacy.erasure import apply_erasures, prepare_erasure
from kiosk.store.privacy.erasure_cleanup import every_uuid_of
from kiosk.store.queries.people import ListedPerson as ListedPerson
from kiosk.store.queries.people import Order
from kiosk.store.tables.people import Erasure, Kind, Person
from kiosk.store.uuids import new_uuid

FIRST_ID = 1001


@operation("reception")
def next_id(site: Site, kind: Kind = "employee") -> str:
    """Visitors are numbered apart, so that none takes an ID that the next roster gives to an employee."""
    prefix = "V" if kind == "visitor" else ""
    return f"{prefix}{max(site.store.people.highest_number(prefix) + 1, FIRST_ID)}"


@operation(*STAFF, "manager")
def person_with_id(site: Site, person_id: str) -> Person | None:
    found = site.store.people.with_id(clean(person_id, tr("The ID"), LONGEST_ID, required=True))
    if len(found) > 1:
        raise KioskError(f"Two doors gave the ID {person_id} to different records; merge or renumber them in Admin.")
    if found:
        require_within_reach(site, found[0].uuid)
    return found[0] if found else None


@operation(*STAFF, "manager")
def require_person(site: Site, person_id: str) -> Person:
    if (person := person_with_id(site, person_id)) is None:
        raise KioskError(f"Nobody has the ID {person_id}; `face-kiosk people` lists the IDs.")
    return person


def current(site: Site, person: Person) -> Person:
    """The person as they are stored now, since another window may have changed or erased them."""
    found = site.store.people.get(person.uuid)
    if found is None or found.erased:
        raise KioskError(tr("This person has been erased; start again."))
    return found


def require_employee(site: Site, person: Person) -> Person:
    """As they are stored now, if the acting operator may change their hours."""
    require_within_reach(site, person.uuid)
    if (stored := current(site, person)).kind == "visitor":
        raise KioskError(f"{stored.name} is a visitor, and visitors have no hours.")
    return stored


def draft_person(person_id: str, name: str, kind: Kind = "employee", company: str = "") -> Person:
    """A new person who is not stored yet."""
    return tidied(Person(new_uuid(), person_id, name, kind, company))


def tidied(person: Person) -> Person:
    person = person._replace(
        id=clean(person.id, tr("The ID"), LONGEST_ID, required=True),
        name=clean(person.name, tr("The name"), LONGEST_NAME, required=True),
        company=clean(person.company, tr("The company"), LONGEST_NAME),
        payroll_id=clean(person.payroll_id, tr("The payroll ID"), LONGEST_ID),
        department=clean(person.department, "The department", LONGEST_NAME),
        email=clean(person.email, "The e-mail address", LONGEST_NAME),
    )
    if person.email and not is_email(person.email):
        raise KioskError(f"{person.email!r} is not an e-mail address; write one like ada@example.com.")
    if person.manager == person.uuid:
        raise KioskError(f"{person.name} cannot be their own manager; choose someone else.")
    # Exports never alter an ID, so one that a spreadsheet would run has to be kept out.
    for text in (person.id, person.payroll_id):
        if without_formulas(text) != text:
            raise KioskError(
                tr("The ID {id} would be a formula in a spreadsheet; leave out its =, +, - or @.", id=text)
            )
    return person


@operation("reception")
def require_free_ids(site: Site, person: Person) -> None:
    people = site.store.people
    for text, holders in ((person.id, people.with_id), (person.payroll_id or person.id, people.paid_as)):
        if other := next((other for other in holders(text) if other.uuid != person.uuid), None):
            raise KioskError(tr("The ID {id} belongs to {name}; choose another.", id=text, name=other.name))


@operation(*STAFF)
def search_people(
    site: Site,
    text: str = "",
    order: Order = "name",
    *,
    descending: bool = False,
    limit: int = -1,
    offset: int = 0,
    department: str = "",
) -> list[tuple[Person, int]]:
    """People whose name or ID holds every word of `text`, each with their number of samples."""
    return site.store.people.search(
        text, order, descending=descending, limit=limit, offset=offset, department=department
    )


@operation(*STAFF)
def list_people(site: Site, department: str = "") -> list[ListedPerson]:
    return site.store.people.listed(department and require_department(site, department))


@operation(*STAFF, "manager")
def people_by_uuid(site: Site, uuids: Iterable[str]) -> dict[str, Person]:
    """Includes erased and merged records."""
    return site.store.people.many(within_reach(site, set(uuids)) or ())


@operation(*STAFF)
def people_named(site: Site, name: str) -> list[Person]:
    """Ignores case, accents and spacing."""
    return site.store.people.named(" ".join(name.split()))


@operation("reception")
def person_to_enroll(site: Site, person_id: str, name: str, kind: Kind, *, as_new: bool = False) -> Person:
    """The person who has this ID, or else a draft of someone new.

    An ID that is taken is refused if `name` is given and is not its holder's, or if `as_new` is set.
    """
    known = person_with_id(site, person_id)
    if known and not as_new and (not name.strip() or known in people_named(site, name)):
        return known
    require_free_ids(site, draft := draft_person(person_id, name, kind))
    return draft


@operation("reception")
def add_person(site: Site, draft: Person) -> Person:
    with site.store.db.write():
        require_free_ids(site, draft := tidied(draft))
        return site.store.people.add(
            draft._replace(created_at=site.clock(), department=spelt_as_known(site, draft.department))
        )


@operation("reception")
def edit_person(site: Site, old: Person, new: Person, last_day: date | None = None) -> Person:
    """Someone who leaves keeps their history and loses their face. Without `last_day`, their records decide it."""
    from kiosk.desk.attendance.schedule import employment  # imported late, so that listing people starts quickly

    site.require("reception" if old.kind == new.kind == "visitor" and old.blocked <= new.blocked else "admin")
    with site.store.db.write():
        stored = current(site, old)
        new = tidied(new)
        if (old.id, old.payroll_id) != (new.id, new.payroll_id):
            require_free_ids(site, new)
        if new.department != old.department:
            new = new._replace(department=spelt_as_known(site, new.department))
            if new.department != stored.department:
                note_transfer(site, stored)
        saved = site.store.people.save(old, new)
        if stored.left_at and saved.active:
            employment.note_return(site, saved, stored.left_at)
        if stored.active and not saved.active:
            employment.note_leaving(site, saved, last_day)
        if old.active and not new.active and site.store.samples.consents(old.uuid):
            forget_faces(site, [old.uuid], "left")
    return saved


def forget_faces(site: Site, people: Iterable[str], why: str) -> None:
    """The erasure is recorded even if this database holds no sample, since a snapshot or a backup may hold some."""
    with site.store.db.write():
        erasures = [_erasure(site, person, "face") for person in people]
        apply_erasures(site.store.db, erasures)
        for erasure in erasures:
            if erasure.samples or site.store.people.get(erasure.person):
                site.audit("erase face", erasure.person, why)


def _erasure(site: Site, person: str, kind: Literal["face", "person"]) -> Erasure:
    return Erasure(new_uuid(), person, kind, " ".join(site.store.samples.uuids(person)), not_before_proven(site))


def _every_record_of(site: Site, person: Person) -> list[str]:
    """A snapshot from before a merge holds the merged records as people of their own, so each needs an erasure."""
    records = [person, *site.store.people.merged_into(person.uuid)]
    return [uuid for record in records for uuid in every_uuid_of(site.store.db, record)]


@operation("reception")
def erase_face(site: Site, person: Person) -> None:
    """For withdrawn consent. The person and their hours stay."""
    site.require("reception" if person.kind == "visitor" and not person.blocked else "admin")
    forget_faces(site, _every_record_of(site, person), "consent withdrawn")


@operation("admin")
def erase_person(site: Site, person: Person) -> None:
    """Their punches stay, with no name."""
    uuids = _every_record_of(site, person)
    prepare_erasure(site.store.db, person.uuid)
    with site.store.db.write():
        apply_erasures(site.store.db, [_erasure(site, uuid, "person") for uuid in uuids])
        site.audit("erase person", person.uuid)


def display_name(person: Person | None) -> str:
    return person.name if person and not person.erased else tr("(erased)")


def is_admitted(person: Person) -> bool:
    return person.active and not person.blocked
