"""Hours by person, day and week."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from kiosk.desk.settings import WEEKDAYS
from kiosk.desk.shifts import LONGEST_S, Flag, Shift, shifts_of
from kiosk.desk.site import DAY_S, HOUR_S, Site
from kiosk.errors import KioskError
from kiosk.store.records import ClockJump, Person, Punch

MARGIN_S = 2.6 * DAY_S  # read beyond a period; enough to hold a whole night's rest for anyone who works by day


class Hours(NamedTuple):
    """In seconds. Overtime is a part of what is paid."""

    worked: float = 0
    rounding: float = 0
    meal: float = 0
    overtime: float = 0

    @property
    def paid(self) -> float:
        return self.worked + self.rounding - self.meal


def total(parts: Iterable[Hours]) -> Hours:
    return Hours(*map(sum, zip(*parts, strict=True)))


class Day(NamedTuple):
    week: date
    date: date
    shifts: list[Shift]
    hours: Hours

    @property
    def flags(self) -> list[Flag]:
        return [flag for shift in self.shifts if shift.flags for flag in sorted(shift.flags)]


@dataclass(frozen=True)
class Timesheet:
    person: Person
    days: list[Day]

    @property
    def hours(self) -> Hours:
        return total(day.hours for day in self.days)

    @property
    def unresolved(self) -> int:
        """Flagged shifts, none of which is paid."""
        return sum(bool(shift.flags) for day in self.days for shift in day.shifts)


def _has_clean_break(times: Sequence[float]) -> bool:
    return any(later - earlier >= LONGEST_S for earlier, later in pairwise(times))


def shifts_around(
    site: Site, start: float, end: float, people: Collection[str] | None = None
) -> dict[str, list[Shift]]:
    """Each person's shifts in and near a period, as pairing their whole history would give them."""
    punches, now = site.store.punches, site.clock()
    if people is None:
        found = punches.by_person(start - MARGIN_S, end + MARGIN_S)
    else:
        found = {person: punches.of(person, start - MARGIN_S, end + MARGIN_S) for person in people}
    jumps = [jump for jump in punches.clock_jumps() if jump.after < jump.before]
    shifts = {}
    for person, own in found.items():
        margin = MARGIN_S
        while not _is_cut_cleanly(own, start, end, margin):  # hands-free punches depend on those before them
            margin *= 4
            own = punches.of(person, start - margin, end + margin)
        shifts[person] = shifts_of(own, now)
        for shift in shifts[person]:
            if jumps and any(_spans_jump(shift, jump) for jump in jumps):
                shift.flags.add(Flag.CLOCK_JUMPED)
            if shift.flags and all(punches.is_accepted(punch.uuid) for punch, _ in shift.punches):
                shift.flags -= {flag for flag in shift.flags if flag.can_be_accepted}
    return shifts


def _is_cut_cleanly(punches: Sequence[Punch], start: float, end: float, margin: float) -> bool:
    """Whether a long gap lies well outside the period on both sides."""
    first, last = start - DAY_S, end + DAY_S
    times = [punch.at for punch in punches]
    before = [start - margin, *times[: bisect_left(times, first)], first]
    after = [last, *times[bisect_left(times, last) :], end + margin]
    return _has_clean_break(before) and _has_clean_break(after)


def _spans_jump(shift: Shift, jump: ClockJump) -> bool:
    # A clock that was years ahead does not put all those years in doubt.
    in_repeated_time = shift.start <= min(jump.before, jump.after + LONGEST_S) and shift.end >= jump.after
    across = in_repeated_time or shift.start <= jump.before <= shift.end
    return across and any(punch.kiosk == jump.kiosk and punch.method != "manual" for punch, _ in shift.punches)


def week_of(site: Site, day: date) -> date:
    return day - timedelta((day.weekday() - WEEKDAYS.index(site.settings["week_start"])) % 7)


def period(site: Site, first: date, last: date) -> tuple[float, float]:
    """Both days are included."""
    if first > last:
        raise KioskError(f"The period ends ({last}) before it begins ({first}); swap the dates.")
    if not 1970 <= first.year <= last.year < 3000:
        raise KioskError("The dates are out of range; use years from 1970 to 2999.")
    return site.start_of(first), site.start_of(last + timedelta(1))


def timesheets(site: Site, first: date, last: date, people: Collection[str] | None = None) -> list[Timesheet]:
    """By name. A shift counts on the day when it began."""
    settings, zone, first_week = site.settings, site.zone, week_of(site, first)
    step, meal = settings.number("rounding_minutes") * 60, settings.number("meal_minutes") * 60
    meal_after, limit = settings.number("meal_after_hours") * HOUR_S, settings.number("overtime_hours") * HOUR_S

    def hours_of(shift: Shift) -> Hours:
        worked = shift.payable_s
        if not (step or meal):
            return Hours(worked)
        rounded = (worked + step / 2) // step * step if step else worked
        breaks = shift.end - shift.start - worked
        return Hours(worked, rounded - worked, min(max(meal - breaks, 0), rounded) if worked > meal_after else 0)

    start, end = period(site, first, last)
    if limit:
        start = site.start_of(first_week)  # overtime depends on the days of the week before the period
    shifts = shifts_around(site, start, end, people)
    sheets = []
    for person in sorted(site.store.people.many(shifts).values(), key=lambda p: (p.erased, p.folded_name, p.id)):
        by_day = defaultdict(list)
        for shift in shifts[person.uuid]:
            if start <= shift.start < end:
                by_day[datetime.fromtimestamp(shift.start, zone).date()].append(shift)
        days, paid_in_week = [], defaultdict[date, float](float)
        for day, own in by_day.items():
            week = day - timedelta((day - first_week).days % 7)
            hours = hours_of(own[0]) if len(own) == 1 else total(map(hours_of, own))
            if limit:
                paid_in_week[week] += hours.paid
                hours = hours._replace(overtime=min(hours.paid, max(paid_in_week[week] - limit, 0)))
            if day >= first:
                days.append(Day(week, day, own, hours))
        if days:
            sheets.append(Timesheet(person, days))
    return sheets
