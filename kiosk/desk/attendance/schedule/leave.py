"""Leave: its kinds, booking and cancelling it, and how much of the year's allowance is left."""

from collections.abc import Collection
from datetime import date
from math import isfinite
from typing import NamedTuple

from kiosk.desk.admin.departments import department_on
from kiosk.desk.admin.managers import within_reach
from kiosk.desk.attendance.pay.against_plan import HOLIDAY, leave_taken, most_in_a_day
from kiosk.desk.attendance.pay.terms import Calendar, present_terms
from kiosk.desk.attendance.schedule.plans import NO_PLAN, days_from, plans_for
from kiosk.desk.attendance.timesheets import period
from kiosk.desk.operations import operation
from kiosk.desk.people.records import require_employee
from kiosk.desk.site import HOUR_S, Site
from kiosk.desk.text import LONGEST_ID, clean
from kiosk.errors import KioskError
from kiosk.folding import fold
from kiosk.store.tables.payroll import Allowance, LeaveDay, LeaveKind, Transfer
from kiosk.store.tables.people import Person
from kiosk.store.uuids import new_uuid

LONGEST_DAYS = 731
_BUILT_IN = (LeaveKind("vacation", True), LeaveKind("sick", True), LeaveKind("unpaid", False), LeaveKind(HOLIDAY, True))


class BookedDay(NamedTuple):
    date: date
    kind: str
    hours: float


class Balance(NamedTuple):
    """In hours, for one calendar year. Leave that is booked but still to come counts as taken."""

    kind: str
    allowance: float | None
    taken: float

    @property
    def left(self) -> float | None:
        return None if self.allowance is None else self.allowance - self.taken


@operation("payroll", "manager")
def leave_kinds(site: Site) -> dict[str, LeaveKind]:
    return {kind.uuid: kind for kind in (*_BUILT_IN, *site.store.db.select(LeaveKind, "ORDER BY uuid"))}


def _kind(site: Site, name: str) -> LeaveKind:
    kinds = leave_kinds(site)
    if found := next((kind for known, kind in kinds.items() if fold(known) == fold(" ".join(name.split()))), None):
        return found
    raise KioskError(f"There is no kind of leave called {name!r}; use one of: {', '.join(kinds)}.")


def _require_hours(hours: float | None, most: float) -> None:
    if hours is not None and not (isfinite(hours) and 0 <= hours <= most):
        raise KioskError(f"{hours:g} hours cannot be right; use a number up to {most:g}.")


@operation("payroll")
def save_leave_kind(site: Site, name: str, paid: bool, allowance_hours: float | None = None) -> None:
    """Leave that is already booked stays as paid or unpaid as it was."""
    name = clean(name, "The kind of leave", LONGEST_ID, required=True).lower()
    _require_hours(allowance_hours, 366 * 24)
    with site.store.db.write():
        if known := site.store.db.get(LeaveKind, name):
            site.store.db.update(known, paid=paid, allowance_hours=allowance_hours)
        else:
            site.store.db.add(LeaveKind(name, paid, allowance_hours))
        site.audit("save leave kind", None, name)


@operation("payroll")
def set_allowance(site: Site, person: Person, kind: str, year: int, hours: float) -> None:
    """Instead of the kind's, for that year and those after it."""
    _require_hours(hours, 366 * 24)
    with site.store.db.write():
        about = require_employee(site, person).uuid, _kind(site, kind).uuid, year, hours
        site.store.db.add(Allowance(new_uuid(), *about, site.store.schedule.after("allowances")))


def _counted(site: Site, booked: dict[str, list[LeaveDay]], first: date, last: date) -> dict[str, list[BookedDay]]:
    """The hours of each booked day, without days off and paid holidays."""
    calendar = Calendar(present_terms(site, first, last), ())
    plans, found = plans_for(site, first, last, calendar.zone, booked), dict[str, list[BookedDay]]()
    transfers = site.store.schedule.by_person(Transfer, booked, "last_day")
    for uuid, person in site.store.people.many(booked).items():
        days = found[uuid] = []
        for row in booked[uuid]:
            day = date.fromisoformat(row.day)
            terms = calendar.on(day, department_on(day, person, transfers.get(uuid, ())))
            taken = leave_taken([row], plans.get(uuid, NO_PLAN).days.get(day), (), terms) or ()
            days += [BookedDay(day, part.kind, part.seconds / HOUR_S) for part in taken if part.kind == row.kind]
    return found


@operation("payroll", "manager")
def booked_leave(
    site: Site, first: date, last: date, people: Collection[str] | None = None
) -> dict[str, list[BookedDay]]:
    """By person, in order of days."""
    period(site, first, last)
    return _counted(site, site.store.schedule.leave(first, last, within_reach(site, people)), first, last)


def _rows_for(site: Site, person: Person, kind: str, first: date, last: date, hours: float | None) -> list[LeaveDay]:
    period(site, first, last)
    if (last - first).days >= LONGEST_DAYS:
        raise KioskError("That is more than two years of leave; check the dates.")
    _require_hours(hours, 24)
    if hours == 0:
        raise KioskError("0 hours is no leave; give more, or cancel the leave.")
    person, chosen = require_employee(site, person), _kind(site, kind)
    if person.left_at is not None and last > (left := site.local(person.left_at).date()):
        raise KioskError(f"{person.name} left on {left}; end the leave by then.")
    if last > (last_day := site.store.schedule.last_days([person.uuid]).get(person.uuid, last)):
        raise KioskError(f"The last day of {person.name} is {last_day}; end the leave by then.")
    plan, at = (
        plans_for(site, first, last, site.zone, [person.uuid]).get(person.uuid, NO_PLAN),
        site.store.schedule.after("leave_days"),
    )
    days, calendar = days_from(first, last), Calendar(present_terms(site, first, last), ())
    if hours is None and (unplanned := [day for day in days if day not in plan.days]):
        raise KioskError(f"{person.name} has no work pattern on {unplanned[0]}; say how many hours a day the leave is.")
    rows = [LeaveDay(new_uuid(), person.uuid, str(day), chosen.uuid, hours, chosen.paid, at) for day in days]
    others = [
        row
        for row in site.store.schedule.leave(first, last, [person.uuid]).get(person.uuid, ())
        if row.kind != chosen.uuid
    ]
    for day, row in zip(days, rows, strict=True):
        if hours and (planned := plan.days.get(day)):
            contracted = calendar.on(day, person.department).rules.contracted(planned)
            if hours * HOUR_S > most_in_a_day(contracted):
                raise KioskError(
                    f"{person.name} works {contracted / HOUR_S:g} hours on {day}, so {hours:g} cannot be right; "
                    "give the hours of one day, not of the whole leave."
                )
        clashing = [other for other in others if other.day == row.day]
        if leave_taken([*clashing, row], plan.days.get(day), (), calendar.on(day, person.department)) is None:
            raise KioskError(f"{person.name} already has {clashing[0].kind} leave on {day}; cancel that first.")
    return rows


@operation("payroll", "manager")
def preview_leave(
    site: Site, person: Person, kind: str, first: date, last: date, hours: float | None = None
) -> list[BookedDay]:
    """What `book_leave` would book."""
    if not (
        days := _counted(site, {person.uuid: _rows_for(site, person, kind, first, last, hours)}, first, last)[
            person.uuid
        ]
    ):
        raise KioskError(f"{person.name} has only days off and holidays from {first} to {last}, so no leave is needed.")
    return days


@operation("payroll", "manager")
def book_leave(
    site: Site, person: Person, kind: str, first: date, last: date, hours: float | None = None
) -> list[BookedDay]:
    """`hours` a day, or else those of the pattern. Booking a day again replaces its leave of that kind."""
    with site.store.db.write():
        days = preview_leave(site, person, kind, first, last, hours)
        for row in _rows_for(site, person, kind, first, last, hours):
            site.store.db.add(row)
        new = f"{days[0].kind}, {first} to {last}, {sum(day.hours for day in days):g} hours"
        site.audit("book leave", person.uuid, new=new)
    return days


@operation("payroll", "manager")
def cancel_leave(site: Site, person: Person, first: date, last: date, kind: str | None = None) -> None:
    """Of one kind, or of all."""
    period(site, first, last)
    with site.store.db.write():
        uuid, at = require_employee(site, person).uuid, site.store.schedule.after("leave_days")
        wanted = _kind(site, kind).uuid if kind else None
        rows = [
            row for row in site.store.schedule.leave(first, last, [uuid]).get(uuid, ()) if wanted in (None, row.kind)
        ]
        if not rows:
            raise KioskError(f"{person.name} has no such leave from {first} to {last}.")
        for row in rows:
            site.store.db.add(row._replace(uuid=new_uuid(), person=uuid, hours=0, at=at))
        kinds = ", ".join(sorted({row.kind for row in rows}))
        site.audit("cancel leave", uuid, old=f"{kinds}, {rows[0].day} to {rows[-1].day}")


@operation("payroll", "manager")
def leave_balances(site: Site, year: int, people: Collection[str]) -> dict[str, list[Balance]]:
    """By person, for each kind that has an allowance or was taken."""
    people, kinds = within_reach(site, people) or (), leave_kinds(site)
    booked = booked_leave(site, date(year, 1, 1), date(year, 12, 31), people)
    own, found = site.store.schedule.by_person(Allowance, people, "year, at", "year <= ?2", year), {}
    for person in people:
        allowances = {name: kind.allowance_hours for name, kind in kinds.items()}
        allowances |= {row.kind: row.hours for row in own.get(person, ())}
        balances = [
            Balance(kind, allowance, sum(day.hours for day in booked.get(person, ()) if day.kind == kind))
            for kind, allowance in allowances.items()
        ]
        found[person] = [balance for balance in balances if balance.taken or balance.allowance is not None]
    return found
