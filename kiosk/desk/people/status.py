"""Whether a person is active, is blocked or has left, and changing that."""

from datetime import date
from typing import Literal

from kiosk.desk.attendance.schedule.employment import (
    correct_last_day,
    has_finished,
    last_day_of_leaver,
    likely_last_day,
    schedule_leaving,
)
from kiosk.desk.operations import operation
from kiosk.desk.people.records import edit_person
from kiosk.desk.site import Site
from kiosk.store.tables.people import Person

Status = Literal["active", "blocked", "left"]


def status_of(person: Person) -> Status:
    """Someone who has left and is also blocked counts as blocked."""
    return "blocked" if person.blocked else "active" if person.active else "left"


@operation("admin")
def scheduled_last_day(site: Site, person: Person) -> date | None:
    return site.store.schedule.last_days([person.uuid]).get(person.uuid) if person.active else None


@operation("admin")
def suggested_last_day(site: Site, person: Person) -> date:
    if person.left_at:
        return last_day_of_leaver(site, person, person.left_at)
    return scheduled_last_day(site, person) or likely_last_day(site, person)


@operation("admin")
def edit_with_status(site: Site, old: Person, new: Person, status: Status, last_day: date | None = None) -> Person:
    """Saves the details in `new` and the status together.

    Leaving erases the face. A leaver who is blocked, or saved again, keeps the date on which they left.
    If `last_day` is still to come, they stay until it is over; saving them as active withdraws that.
    """
    with site.store.db.write():
        scheduled = scheduled_last_day(site, old)
        stays = status == "left" and old.active and last_day and (last_day > site.today() or last_day == scheduled)
        if stays and last_day != scheduled:
            schedule_leaving(site, old, last_day)
        elif status == "active":
            schedule_leaving(site, old, None)
        elif status == "left" and old.left_at and last_day and last_day != suggested_last_day(site, old):
            correct_last_day(site, old, old.left_at, last_day)
        leaves = status == "left" and not stays
        left_at = None if status == "active" else old.left_at or (site.clock() if leaves else None)
        blocked = status == "blocked" or bool(stays and old.blocked)
        return edit_person(site, old, new._replace(blocked=blocked, left_at=left_at), last_day)


def mark_scheduled_leavers(site: Site, known: float) -> None:
    """Marks as left those whose last day is over. `known` is the time up to which all doors' records are here."""

    def mark(uuid: str) -> None:
        person = site.store.people.get(uuid)
        if person and (last_day := scheduled_last_day(site, person)) and has_finished(site, person, last_day, known):
            edit_person(site, person, person._replace(left_at=site.clock()), last_day)

    due = [uuid for uuid, last_day in site.store.schedule.last_days(None).items() if last_day < site.today()]
    site.store.db.in_turns(mark, due)
