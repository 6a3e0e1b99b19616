"""The shifts that patterns and one-day changes plan for each person."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cache
from itertools import chain
from typing import NamedTuple
from zoneinfo import ZoneInfo

from kiosk.desk.attendance.schedule.pattern_text import PatternDay, parse_day, parse_pattern
from kiosk.desk.site import Site
from kiosk.store.tables.payroll import Assignment, PatternVersion


class PlannedShift(NamedTuple):
    start: float
    end: float
    unpaid_s: float


@dataclass(frozen=True, eq=False)
class WorkPlan:
    """A day off has no shifts; a day without a pattern is not listed. People who work alike share one WorkPlan."""

    days: dict[date, tuple[PlannedShift, ...]]
    workdays: set[date]
    shifts: list[PlannedShift]  # of all those days, in order


NO_PLAN = WorkPlan({}, set(), [])
_Given = tuple[date, str, int]  # from which day, which pattern, and from which day of its rotation


def days_from(first: date, last: date) -> list[date]:
    return [first + timedelta(step) for step in range((last - first).days + 1)]


def plans_for(
    site: Site, first: date, last: date, zone: ZoneInfo, people: Collection[str] | None
) -> dict[str, WorkPlan]:
    """For those who have any. A leaver's plan ends with their last day."""
    schedule = site.store.schedule
    assigned = schedule.by_person(Assignment, people, "at", "first_day <= ?2", str(last))
    changed = schedule.day_changes(first, last, people)
    if not assigned and not changed:
        return {}
    versions = defaultdict(list)
    for version in site.store.db.select(PatternVersion, "ORDER BY at DESC, uuid DESC"):
        versions[version.name].append((date.fromisoformat(version.first_day), version.shifts))
    earliest = min([str(first) if changed else str(last), *(row.first_day for row in chain(*assigned.values()))])
    days = days_from(max(first, date.fromisoformat(earliest)), last)

    @cache
    def placed(day: date, shifts: PatternDay) -> tuple[PlannedShift, ...]:
        midnight = datetime(day.year, day.month, day.day, tzinfo=zone)
        return tuple(
            PlannedShift(*((midnight + timedelta(minutes=end)).timestamp() for end in shift[:2]), shift.unpaid * 60)  # type: ignore[call-arg]
            for shift in shifts
        )

    @cache
    def following(given: Sequence[_Given]) -> WorkPlan:
        planned = {}
        for day in days:
            since, name, cycle_day = next((entry for entry in reversed(given) if entry[0] <= day), (day, "", 1))
            if text := next((text for begins, text in versions[name] if begins <= day), None):
                cycle, weekly = parse_pattern(text)
                planned[day] = placed(
                    day, cycle[day.weekday() if weekly else ((day - since).days + cycle_day - 1) % len(cycle)]
                )
        return _plan(planned)

    found, ends = {}, schedule.last_days(people)
    for person, left_at in site.store.people.not_working(assigned.keys() | changed.keys()).items():
        ends[person] = min(datetime.fromtimestamp(left_at, zone).date(), ends.get(person, last))
    for person in assigned.keys() | changed.keys():
        plan = following(
            tuple((date.fromisoformat(a.first_day), a.pattern, a.cycle_day) for a in assigned.get(person, ()))
        )
        if person in changed or person in ends:
            changes = {date.fromisoformat(change.day): change.shifts for change in changed.get(person, ())}
            planned = plan.days | {
                day: placed(day, parse_day(text)) for day, text in changes.items() if text is not None
            }
            plan = _plan({day: planned[day] for day in sorted(planned) if day <= ends.get(person, last)})
        if plan.days:
            found[person] = plan
    return found


def _plan(days: dict[date, tuple[PlannedShift, ...]]) -> WorkPlan:
    return WorkPlan(days, {day for day, shifts in days.items() if shifts}, sorted(chain(*days.values())))
