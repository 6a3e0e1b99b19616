"""Stores a closed period's timesheets, and reads them back. What is stored here must open in every later release."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

import msgspec
from msgspec.structs import astuple

from kiosk.desk.attendance.pairing.shifts import Shift
from kiosk.desk.attendance.pairing.spans import Flag, Span
from kiosk.desk.attendance.pay.hours import Hours
from kiosk.desk.attendance.pay.sheets import Adjustment, Attendance, Day, LeaveTaken, Timesheet
from kiosk.desk.attendance.pay.terms import Terms
from kiosk.desk.site import Site
from kiosk.errors import KioskError
from kiosk.folding import fold
from kiosk.store.tables.payroll import ClosedPeriod, ClosedSheet, PeriodTerms
from kiosk.store.tables.people import Person
from kiosk.store.tables.punches import Direction, Method, Punch

_StoredPunch = tuple[float, Method] | None


class _StoredShift(NamedTuple):
    spans: list[tuple[_StoredPunch, _StoredPunch, Flag | None]]
    flags: list[Flag]
    may_resume: bool


class _StoredDay(NamedTuple):
    """Day's fields, in its order. JSON holds them by position, so a new one goes last and has a default."""

    week: date
    date: date
    shifts: list[_StoredShift]
    hours: Hours
    clock_change_s: float
    elsewhere: list[tuple[Flag, float]]
    attendance: Attendance
    leave: list[LeaveTaken]
    leave_fits: bool
    holiday: str


_DAYS, _ADJUSTMENTS = msgspec.json.Decoder(list[_StoredDay]), msgspec.json.Decoder(list[Adjustment])


def packed(sheet: Timesheet, period: str, end_at: float, punches: int) -> ClosedSheet:
    def clocked(punch: Punch | None) -> _StoredPunch:
        return (punch.at, punch.method) if punch else None

    def stored(shift: Shift) -> _StoredShift:
        spans = [(clocked(span.start), clocked(span.end), span.flag) for span in shift.spans]
        return _StoredShift(spans, sorted(shift.flags), shift.may_resume)

    person = sheet.person
    days = msgspec.json.encode([(*day[:2], list(map(stored, day[2])), *day[3:]) for day in map(astuple, sheet.days)])
    names = person.id, person.name, person.payroll_id, person.department
    return ClosedSheet(
        period + person.uuid, person.uuid, period, *names, end_at, punches, days, msgspec.json.encode(sheet.adjustments)
    )


def adjustments_in(stored: ClosedSheet) -> list[Adjustment]:
    return _ADJUSTMENTS.decode(stored.adjustments)


def days_in(stored: ClosedSheet) -> list[Day]:
    """Their punches have a time, a direction and a method, but no UUID, so they cannot be corrected."""

    def punch(end: _StoredPunch, way: Direction) -> Punch | None:
        return tuple.__new__(Punch, ("", stored.person, end[0], way, end[1], "", None)) if end else None

    def shift(kept: _StoredShift) -> Shift:
        spans = [Span(punch(start, "in"), punch(end, "out"), flag) for start, end, flag in kept.spans]
        clocked = sum([span.seconds for span in spans])
        return Shift(spans[0].first.at, spans[-1].last.at, clocked, spans, frozenset(kept.flags), kept.may_resume)

    return [Day(day.week, day.date, list(map(shift, day.shifts)), *day[3:]) for day in _DAYS.decode(stored.days)]


def require_whole(site: Site, period: ClosedPeriod) -> None:
    if site.store.periods.is_whole(period):
        return
    years = site.settings.number("punch_years")
    if not years or site.local(period.end_at).year + years > site.today().year:  # else retention has deleted it
        raise KioskError(
            f"A part of the closed period {period.first_day} to {period.last_day} is missing at this kiosk; "
            "wait until it has caught up with the other doors."
        )


def sheets_of(site: Site, period: ClosedPeriod, people: Collection[str] | None) -> list[Timesheet]:
    """Exactly as they were closed, except that an erased person has no name."""
    require_whole(site, period)
    stored = site.store.periods.sheets(period, people)
    return [Timesheet(_as_called_then(sheet), days_in(sheet), adjustments_in(sheet)) for sheet in stored]


def _as_called_then(sheet: ClosedSheet) -> Person:
    names = {"payroll_id": sheet.payroll_id, "folded_name": fold(sheet.name), "department": sheet.department}
    return Person(sheet.person, sheet.id, sheet.name, erased=not sheet.id, **names)  # type: ignore[arg-type]


def kept_terms(site: Site, period: ClosedPeriod) -> PeriodTerms:
    if (kept := site.store.db.get(PeriodTerms, period.uuid)) is None:
        raise KioskError(
            f"The period closed up to {period.last_day} is still arriving from another door; try again soon."
        )
    return kept


def terms_of(site: Site, period: ClosedPeriod) -> Terms:
    return msgspec.json.decode(kept_terms(site, period).terms, type=Terms)
