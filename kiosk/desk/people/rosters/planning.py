"""Works out what a roster's entries would change. Nothing here writes."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from kiosk.desk.attendance.schedule.employment import likely_last_day, pay_ended_by
from kiosk.desk.operations import operation
from kiosk.desk.people.records import person_with_id, require_free_ids, tidied
from kiosk.desk.people.rosters.cards_and_pins import MANGLED, new_card_digest, new_pin
from kiosk.desk.people.rosters.entries import Line, RosterEntry, Standing
from kiosk.desk.people.rosters.organisation import Organisation
from kiosk.desk.site import Site
from kiosk.errors import KioskError, StorageError
from kiosk.folding import fold
from kiosk.store.tables.people import Person
from kiosk.store.uuids import new_uuid

LEAVES = "Leaves: their face will be erased."


@operation("admin")
def is_known_id(site: Site, person_id: str) -> bool:
    return bool(site.store.people.with_id(person_id))


@operation("admin")
def plan_entries(site: Site, entries: Iterable[RosterEntry]) -> list[Line]:
    """Whoever is absent from the roster is left alone."""
    by_id: dict[object, list[RosterEntry]] = defaultdict(list)
    for entry in entries:
        by_id[entry.id or entry.row].append(entry)
    planned = [pair for same_id in by_id.values() for pair in _for_one_id(site, same_id)]
    organisation = Organisation(site, planned)
    planned = [(entry, organisation.completed(entry, line)) for entry, line in planned]
    standings = {entry.row: _last_of(same_id) for same_id in by_id.values() for entry in same_id}
    scheduled = site.store.schedule.last_days(None)
    return [
        _with_last_day(site, line, standings[line.row], scheduled.get(line.old.uuid) if line.old else None)
        for line in sorted(_with_cards_settled(site, planned), key=lambda line: line.row)
    ]


def _last_of(entries: Sequence[RosterEntry]) -> Standing:
    """Someone with two posts stays until both have ended."""
    standings = [entry.standing for entry in entries]
    return max(standings, key=lambda own: own.last_day or (date.min if own.verdict == "left" else date.max))


def _with_last_day(site: Site, line: Line, standing: Standing, scheduled: date | None) -> Line:
    last_day = standing.last_day
    if line.old and line.leaves:
        if not last_day and (unpaid := pay_ended_by(site, line.old, last_day := likely_last_day(site, line.old))):
            line = _noted(
                line,
                f"Their last day is taken to be {last_day}, so the holiday or leave of {', '.join(map(str, unpaid))} "
                "is not paid; if it was later, edit them on People.",
            )
        return replace(line, last_day=last_day)
    if not (line.new and line.new.active):
        return line
    if scheduled and standing.has_no_last_day:
        return _noted(line, f"Still leaves after {scheduled}; if they are staying, make them Active on People.")
    if last_day in (None, scheduled):
        return line
    why = f"{line.why} Leaves after {last_day}, and their face is erased then.".strip()
    return replace(line, action="update" if line.old else "add", why=why, last_day=last_day, reschedules=True)


def _noted(line: Line, note: str) -> Line:
    return replace(line, why=f"{line.why} {note}".strip(), needs_a_look=True)


def _for_one_id(site: Site, entries: Sequence[RosterEntry]) -> list[tuple[RosterEntry, Line]]:
    first = entries[0]
    if not (other := next((entry for entry in entries if _gist(entry) != _gist(first)), None)):
        return [(first, _planned(site, first))]
    why = f"Rows {first.row} and {other.row} give this ID to different entries; keep one."
    if all(entry.standing.verdict == "left" for entry in entries):
        lines = [_despite_fault(site, entry, why) for entry in entries]
        if leaving := next((line for line in lines if line.leaves), None):
            return [(first, leaving)]
    return [(entry, _refused(site, entry, entry.fault or why)) for entry in entries]


def _gist(entry: RosterEntry) -> RosterEntry:
    """Someone with two posts has two rows, with two departments. The first row's is taken."""
    entry = entry._replace(row=0, department="", manager="", email="")
    return entry._replace(name=" ".join(entry.name.split()), standing=Standing(entry.standing.verdict))


def _planned(site: Site, entry: RosterEntry) -> Line:
    try:
        return _whole_row(site, entry)
    except StorageError:
        raise
    except KioskError as error:
        return _despite_fault(site, entry, str(error))


def _whole_row(site: Site, entry: RosterEntry) -> Line:
    verdict, note, *_ = entry.standing
    if entry.fault or verdict == "unclear":
        raise KioskError(entry.fault or note)
    if mangled := next(filter(MANGLED.fullmatch, (entry.id, entry.payroll_id)), None):
        raise KioskError(f"A spreadsheet has turned an ID into {mangled}; format the column as text.")
    old = person_with_id(site, entry.id)
    namesakes = [] if old else site.store.people.named(entry.name)
    if twin := _same_but_for_zeros(namesakes, entry.id):
        raise KioskError(f"{twin.name} has the ID {twin.id}; format the column as text to keep leading zeros.")
    if old and old.kind == "visitor":
        raise KioskError(f"The ID belongs to the visitor {old.name}; give them another on the People page.")
    new = old or Person(new_uuid(), entry.id, entry.name)
    new = new._replace(
        name=entry.name,
        payroll_id=entry.payroll_id or new.payroll_id,
        company=entry.company or new.company,
        left_at=new.left_at or site.clock() if verdict == "left" else None if verdict == "active" else new.left_at,
    )
    if (new := tidied(new)) != old:
        if old:
            _require_same_person(site, old, new)
        require_free_ids(site, new)
    card, pin = (new_card_digest(site, old, entry.card), new_pin(site, old, entry.pin)) if new.active else ("", "")
    namesake = next((person for person in namesakes if person.kind == "employee" and person.active), None)
    notes = (
        f"Was {old.name}." if old and old.name != new.name else "",
        (LEAVES if old.active else "Is active again.") if old and old.active != new.active else "",
        "Has left." * (not old and not new.active),
        "Gets a card." * bool(card),
        "Gets a PIN." * bool(pin),
        "The card was revoked here, and stays so; set it on People if it should work." * (card is None),
        "The PIN was revoked here, and stays so; set it on People if it should work." * (pin is None),
        note * new.active,
        f"ID {namesake.id} has this name too; if they are one person, merge them on People." if namesake else "",
    )
    return Line(
        entry.row,
        new.id,
        new.name,
        "add" if not old else "update" if new != old or card or pin else "unchanged",
        " ".join(filter(None, notes)),
        old,
        new,
        needs_a_look=bool(namesake or (note and new.active) or None in (card, pin)),
        card_digest=card or "",
        pin=pin or "",
    )


def _despite_fault(site: Site, entry: RosterEntry, why: str) -> Line:
    """A fault elsewhere in the row does not keep a leaver active, as long as it is certain who they are."""
    if entry.standing.verdict == "left" and not entry.fault:
        people = site.store.people
        found = people.with_id(entry.id)
        old = _same_but_for_zeros(people.named(entry.name), entry.id) if not found else found[0]
        is_certain = len(found) <= 1 and old and (not entry.name or _is_called(old, entry.name))
        if old and is_certain and old.active and old.kind == "employee":
            return only_leaving(entry.row, old, site.clock(), why)
    return _refused(site, entry, why)


def only_leaving(row: int, person: Person, now: float, why: str) -> Line:
    why = f"{LEAVES} The rest of the row is not taken. {why}"
    return Line(row, person.id, person.name, "update", why, person, person._replace(left_at=now), needs_a_look=True)


def _refused(site: Site, entry: RosterEntry, why: str) -> Line:
    people = site.store.people
    may_have_left = entry.standing.verdict in ("left", "unclear") and any(
        person.active and person.kind == "employee" for person in people.with_id(entry.id) + people.named(entry.name)
    )
    # If cells have slipped or run together, the ID or name may hold a PIN, so neither is shown.
    person_id, name = ("", "") if entry.fault else (entry.id[:80], entry.name[:80])
    return Line(entry.row, person_id, name, "refused", why, may_have_left=may_have_left)


def _is_called(person: Person, name: str) -> bool:
    unnamed = person.name == person.id.replace("_", " ")  # as a folder of photos leaves them
    return unnamed or bool(set(re.findall(r"\w+", fold(person.name))) & set(re.findall(r"\w+", fold(name))))


def _require_same_person(site: Site, old: Person, new: Person) -> None:
    if old.payroll_id != new.payroll_id and old.payroll_id.lstrip("0") == new.payroll_id:
        raise KioskError(f"The payroll ID was {old.payroll_id}; format the column as text to keep leading zeros.")
    store = site.store
    if not _is_called(old, new.name) and (
        store.samples.uuids(old.uuid) or store.access.credentials(old.uuid) or store.punches.of(old.uuid, 0, math.inf)
    ):
        raise KioskError(
            f"The ID belongs to {old.name}, whose face or hours would go with it; edit them on People first."
        )


def _same_but_for_zeros(people: Iterable[Person], person_id: str) -> Person | None:
    return next((person for person in people if person.id.lstrip("0") == person_id.lstrip("0")), None)


def _with_cards_settled(site: Site, planned: Sequence[tuple[RosterEntry, Line]]) -> list[Line]:
    """A card has one holder. It can be taken only from a leaver, or from someone who gets a new card."""
    rows_of: dict[str, list[int]] = defaultdict(list)
    for entry, line in planned:
        if entry.card.text and line.new and line.new.active:
            rows_of[entry.card.text.upper()].append(entry.row)
    giving_up = {line.old.uuid for _, line in planned if line.old and (line.leaves or line.card_digest)}

    def settled(entry: RosterEntry, line: Line) -> Line:
        if len(rows := rows_of[entry.card.text.upper()]) > 1:
            return _refused(site, entry, f"Rows {rows[0]} and {rows[1]} have the same card; give it to one of them.")
        for held in site.store.access.with_digest(line.card_digest):
            if holder := site.store.people.get(held.person):
                if holder.active and holder.uuid not in giving_up:
                    return _refused(site, entry, f"The card belongs to {holder.name}; revoke it on People first.")
                line = replace(line, card_from=holder, why=f"{line.why} The card was {holder.name}’s.")
        return line

    return [settled(entry, line) if line.card_digest else line for entry, line in planned]
