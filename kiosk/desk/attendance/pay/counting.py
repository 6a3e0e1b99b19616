"""Counts days from the records as they are now, whether or not their period is closed."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date, timedelta
from functools import cache

from kiosk.desk.admin.departments import department_on
from kiosk.desk.attendance.pairing.shifts import Shift, hidden_starts
from kiosk.desk.attendance.pairing.spans import Flag
from kiosk.desk.attendance.pay.against_plan import attendance, leave_taken, shifts_for
from kiosk.desk.attendance.pay.hours import NO_HOURS, DayTerms, divide
from kiosk.desk.attendance.pay.sheets import UNPLANNED, Day, LeaveTaken, Timesheet
from kiosk.desk.attendance.pay.terms import QUARTER_S, Calendar
from kiosk.desk.attendance.schedule.plans import NO_PLAN, PlannedShift, WorkPlan, plans_for
from kiosk.desk.attendance.worked_shifts import shifts_around
from kiosk.desk.site import Site
from kiosk.store.tables.payroll import LeaveDay, Transfer
from kiosk.store.tables.people import Person

_WEEKLY_RULES = ("overtime_hours", "seventh_day")


def count(
    site: Site, first: date, last: date, calendar: Calendar, people: Collection[str] | None
) -> dict[str, Timesheet]:
    """By person, for those with work, leave or a planned shift. A shift counts on the day when it began."""
    book, schedule = calendar.terms.book, site.store.schedule
    # Overtime depends on the days of the week before the period. The week's start may have moved during that week.
    since = book.week_of(book.week_of(first)) if any(change.name in _WEEKLY_RULES for change in book.changes) else first
    shifts = shifts_around(
        site, calendar.start_of(since), calendar.start_of(last + timedelta(1)), people, calendar.zone
    )
    plans, leave = plans_for(site, first, last, calendar.zone, people), schedule.leave(first, last, people)
    transfers = schedule.by_person(Transfer, people, "last_day", "last_day >= ?2", str(since))
    counter, sheets = _Counter(calendar, since, first, last, site.clock()), {}
    last_days = schedule.last_days(people)
    for uuid, person in site.store.people.many({*shifts, *plans, *leave}).items():
        moves = transfers.get(uuid, ())
        left = calendar.quarter(person.left_at // QUARTER_S)[0] if person.left_at else last
        booked = [row for row in leave.get(uuid, ()) if row.day <= str(min(left, last_days.get(uuid, last)))]
        if days := counter.days(person, shifts.get(uuid, []), plans.get(uuid, NO_PLAN), booked, moves):
            sheets[uuid] = Timesheet(
                person._replace(department=department_on(last, person, moves)) if moves else person, days
            )
    return sheets


class _Counter:
    def __init__(self, calendar: Calendar, since: date, first: date, last: date, now: float) -> None:
        self._calendar, self._since, self._first, self._last, self._now = calendar, since, first, last, now
        self._expected = cache(self._expected_on)

    def _expected_on(
        self, day: date, department: str, plan: WorkPlan
    ) -> tuple[DayTerms, Sequence[PlannedShift] | None, float]:
        """The day's terms, its planned shifts, and its contracted seconds. Whoever works alike shares them."""
        terms, planned = self._calendar.on(day, department), plan.days.get(day)
        return terms, planned, terms.rules.contracted(planned or ())

    def days(
        self,
        person: Person,
        shifts: list[Shift],
        plan: WorkPlan,
        leave: Sequence[LeaveDay],
        transfers: Sequence[Transfer],
    ) -> list[Day]:
        by_day, elsewhere, clock_changes = self._sorted_into_days(shifts)
        booked = defaultdict(list)
        for row in leave:
            booked[date.fromisoformat(row.day)].append(row)
        days, counted = list[Day](), dict[date, float]()  # each day that paid anything, with its regular hours
        week, regular_in_week, days_in_week, department = date.min, 0.0, 0, person.department
        for day in sorted({*by_day, *elsewhere, *plan.workdays, *booked}):
            if transfers:
                department = department_on(day, person, transfers)
            own, (terms, planned, contracted) = by_day.get(day) or [], self._expected(day, department, plan)
            if terms.week != week:
                week, regular_in_week, days_in_week = terms.week, 0.0, 0
                if counted and next(reversed(counted)) >= week:  # the week's start has moved
                    carried = [regular for earlier, regular in counted.items() if earlier >= week]
                    regular_in_week, days_in_week = sum(carried), len(carried)
            hours, regular = divide(own, terms, regular_in_week, days_in_week) if own else (NO_HOURS, 0)
            if hours.worked:
                counted[day] = regular
                regular_in_week, days_in_week = regular_in_week + regular, days_in_week + 1
            if day < self._first:
                continue
            taken: Sequence[LeaveTaken] | None = ()
            marks, excused = UNPLANNED, 0.0
            answering = shifts_for(planned, own, shifts) if planned else own
            if terms.holiday or day in booked:
                taken = leave_taken(booked.get(day, ()), planned, answering, terms)
            if taken:
                excused, paid = sum(part.seconds for part in taken), sum(part.seconds for part in taken if part.paid)
                hours = hours._replace(leave=paid, unpaid_leave=excused - paid)
            if planned:
                excused = contracted if terms.holiday or taken is None else excused
                marks = attendance(planned, contracted, answering, excused, terms.rules, self._now)
            if own or planned or taken != [] or day in elsewhere:
                change = clock_changes.get(day, 0) if clock_changes else 0
                others = elsewhere.get(day, ()) if elsewhere else ()
                days.append(
                    Day(week, day, own, hours, change, others, marks, taken or (), taken is not None, terms.holiday)
                )
        return days

    def _sorted_into_days(
        self, shifts: list[Shift]
    ) -> tuple[dict[date, list[Shift]], dict[date, list[tuple[Flag, float]]], dict[date, float]]:
        """Each day's shifts, the flags that other days' shifts give it, and the clock changes during its shifts."""
        by_day, elsewhere, changes = defaultdict(list), defaultdict(list), {}
        quarter, offset = self._calendar.quarter, self._calendar.offset
        for index, shift in enumerate(shifts):
            day, change_is_near = quarter(shift.start // QUARTER_S)
            if self._since <= day <= self._last:
                by_day[day].append(shift)
                if change_is_near and (change := offset(shift.end // QUARTER_S) - offset(shift.start // QUARTER_S)):
                    changes[day] = change
            if shift.flags:
                for other in {quarter(at // QUARTER_S)[0] for at in hidden_starts(shifts, index)}:
                    if other != day and self._first <= other <= self._last:
                        elsewhere[other].append((Flag.SEE_NEXT if other < day else Flag.SEE_EARLIER, shift.start))
        return by_day, elsewhere, changes
