"""Work patterns: defining them, giving them to people, and changing one day."""

from collections.abc import Collection, Iterable
from datetime import date
from typing import NamedTuple

from kiosk.desk.admin.managers import require_within_reach, within_reach
from kiosk.desk.attendance.schedule.pattern_text import day_in_words, parse_day, parse_pattern, pattern_in_words
from kiosk.desk.attendance.schedule.plans import NO_PLAN, PlannedShift, plans_for
from kiosk.desk.attendance.timesheets import period
from kiosk.desk.operations import operation
from kiosk.desk.people.records import require_employee
from kiosk.desk.settings.pay_rules import ALWAYS, first_open_day, require_open
from kiosk.desk.site import Site
from kiosk.desk.text import LONGEST_NAME, clean
from kiosk.errors import KioskError
from kiosk.folding import fold
from kiosk.store.tables.payroll import Assignment, ChangedDay, PatternVersion
from kiosk.store.tables.people import Person
from kiosk.store.uuids import new_uuid


class NamedPattern(NamedTuple):
    name: str
    shifts: str
    first_day: date  # of these shifts; ALWAYS unless they were changed


@operation("payroll", "manager")
def patterns(site: Site) -> list[NamedPattern]:
    """The latest version of each, by name."""
    latest = {version.name: version for version in site.store.db.select(PatternVersion, "ORDER BY at, uuid")}
    found = [
        NamedPattern(name, version.shifts, date.fromisoformat(version.first_day)) for name, version in latest.items()
    ]
    return sorted(found, key=lambda pattern: fold(pattern.name))


def _named(site: Site, name: str) -> NamedPattern | None:
    return next((known for known in patterns(site) if fold(known.name) == fold(" ".join(name.split()))), None)


@operation("payroll")
def save_pattern(site: Site, name: str, shifts: str, first_day: date | None = None) -> NamedPattern:
    """Adds a pattern, or changes it from a day on. Without a day, a change applies from today."""
    name, shifts = (
        clean(name, "The pattern's name", LONGEST_NAME, required=True),
        pattern_in_words(parse_pattern(shifts)),
    )
    with site.store.db.write():
        saved = NamedPattern(name, shifts, ALWAYS)
        if known := _named(site, name):
            saved = NamedPattern(known.name, shifts, first_day or max(site.today(), first_open_day(site)))
            require_open(site, saved.first_day)
        site.store.db.add(
            PatternVersion(new_uuid(), saved.name, str(saved.first_day), shifts, site.store.schedule.after("patterns"))
        )
    return saved


@operation("payroll", "manager")
def give_pattern(site: Site, people: Iterable[Person], name: str, first_day: date, cycle_day: int = 1) -> None:
    """From that day on, whatever was given before. An empty name ends their pattern.

    `cycle_day` says which day of a rotation `first_day` is, so that crews can share one pattern.
    """
    period(site, first_day, first_day)
    if (pattern := _named(site, name)) is None and name:
        raise KioskError(f"There is no pattern called {name!r}; `face-kiosk pattern list` shows them.")
    if pattern and not 1 <= cycle_day <= (length := len(parse_pattern(pattern.shifts).days)):
        raise KioskError(f"{pattern.name} has {length} days; start on one from 1 to {length}.")
    require_open(site, first_day)
    chosen = [require_employee(site, person).uuid for person in people]
    name, cycle_day = (pattern.name, cycle_day) if pattern else ("", 1)
    given = name, str(first_day), cycle_day, site.store.schedule.after("assignments")
    site.store.db.in_turns(lambda person: site.store.db.add(Assignment(new_uuid(), person, *given)), chosen)


@operation("payroll", "manager")
def patterns_given(site: Site, day: date, people: Collection[str] | None = None) -> dict[str, str]:
    """By person, the name of their pattern on that day."""
    given = site.store.schedule.by_person(Assignment, within_reach(site, people), "at", "first_day <= ?2", str(day))
    return {person: rows[-1].pattern for person, rows in given.items() if rows[-1].pattern}


@operation("payroll", "manager")
def change_day(site: Site, person: Person, day: date, shifts: str | None) -> None:
    """Other shifts for one day, or “off”. None goes back to the pattern. A closed day may get an adjustment."""
    period(site, day, day)
    text = None if shifts is None else day_in_words(parse_day(clean(shifts, "The shift", LONGEST_NAME, required=True)))
    with site.store.db.write():
        uuid = require_employee(site, person).uuid
        site.store.db.add(ChangedDay(new_uuid(), uuid, str(day), text, site.store.schedule.after("day_changes")))


@operation("payroll", "manager")
def planned_days(site: Site, person: str, first: date, last: date) -> dict[date, tuple[PlannedShift, ...]]:
    """A day off has no shifts, and a day without a pattern is not listed."""
    require_within_reach(site, person)
    period(site, first, last)
    return plans_for(site, first, last, site.zone, [person]).get(person, NO_PLAN).days
