"""The kinds of hours, and how a day's shifts are divided among them. No hour counts twice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from math import inf
from typing import NamedTuple

from kiosk.desk.attendance.pairing.shifts import Shift
from kiosk.desk.attendance.schedule.plans import PlannedShift
from kiosk.desk.settings.pay_rules import RuleBook
from kiosk.desk.site import HOUR_S
from kiosk.desk.times import time_range

SEVENTH_DAY_OVERTIME_S = 8 * HOUR_S
Interval = tuple[float, float]
_new_tuple = tuple.__new__  # makes a NamedTuple in half the time of its own constructor


class Hours(NamedTuple):
    """In seconds. Regular, overtime and double time add up to what is paid. Leave is apart."""

    worked: float = 0
    rounding: float = 0
    meal: float = 0
    overtime: float = 0
    double_time: float = 0
    night: float = 0  # night and holiday mark some of the paid hours, and add none
    holiday: float = 0
    leave: float = 0  # paid
    unpaid_leave: float = 0

    @property
    def paid(self) -> float:
        return self.worked + self.rounding - self.meal

    @property
    def regular(self) -> float:
        return self.paid - self.overtime - self.double_time

    def less(self, other: "Hours") -> "Hours":
        return Hours(*(round(own - theirs, 3) for own, theirs in zip(self, other, strict=True)))


NO_HOURS = Hours()


def total(parts: Iterable[Hours]) -> Hours:
    return Hours(*map(sum, zip(*parts, strict=True)))


class DecimalHours(NamedTuple):
    """The kinds of hours as files and programs get them, in the order of the exports' columns."""

    worked: float
    rounding: float
    meal: float
    paid: float
    overtime: float
    regular: float
    double_time: float
    night: float
    holiday: float
    leave: float
    unpaid_leave: float


@lru_cache(65536)
def decimal_hours(seconds: float) -> float:
    """To four places. Zero is the whole number 0, which a file shows without a point or a minus."""
    return round(seconds / HOUR_S, 4) or 0


@lru_cache(65536)
def in_decimals(hours: Hours) -> DecimalHours:
    """Regular hours take up the rounding, so that the figures add up as they are printed."""
    worked, rounding, meal, overtime, double, night, holiday, leave, unpaid = map(decimal_hours, hours)
    paid = decimal_hours(hours.paid)
    regular = round(paid - overtime - double, 4) or 0 if overtime or double else paid
    return _new_tuple(
        DecimalHours, (worked, rounding, meal, paid, overtime, regular, double, night, holiday, leave, unpaid)
    )


@dataclass(frozen=True, slots=True, eq=False)
class Rules:
    """The pay rules of one department on one day. Lengths are seconds, and a limit that is off is infinite."""

    rounding: float
    meal: float
    meal_after: float
    weekly_limit: float
    daily_limit: float
    double_limit: float
    seventh_day: bool
    night: tuple[int, int] | None  # minutes after midnight
    holidays: str
    holiday_pay: bool
    holiday_work: str
    late_grace: float
    early_grace: float
    absent_grace: float

    @classmethod
    def on(cls, book: RuleBook, day: date, department: str) -> "Rules":
        def text(name: str) -> str:
            return book.value(name, day, department)

        def minutes(name: str) -> float:
            return float(text(name)) * 60

        def limit(name: str) -> float:
            return round(float(text(name)) * HOUR_S) or inf

        return cls(
            rounding=minutes("rounding_minutes"),
            meal=minutes("meal_minutes"),
            meal_after=limit("meal_after_hours"),
            weekly_limit=limit("overtime_hours"),
            daily_limit=limit("daily_overtime_hours"),
            double_limit=limit("double_time_hours"),
            seventh_day=text("seventh_day") == "on",
            night=time_range(text("night_hours")) if text("night_hours") else None,
            holidays=text("holidays"),
            holiday_pay=text("holiday_pay") == "on",
            holiday_work=text("holiday_work"),
            late_grace=minutes("late_minutes"),
            early_grace=minutes("early_minutes"),
            absent_grace=minutes("absent_minutes"),
        )

    def contracted(self, planned: Sequence[PlannedShift]) -> float:
        """What working exactly the planned shifts would pay."""
        if not planned:
            return 0
        worked = sum(end - start - unpaid for start, end, unpaid in planned)
        breaks = planned[-1].end - planned[0].start - worked
        return worked - (max(self.meal - breaks, 0) if worked > self.meal_after else 0)


@dataclass(frozen=True, slots=True)
class DayTerms:
    """What a day means for the people of one department."""

    week: date
    rules: Rules
    holiday: str  # its name, if it is one
    # The nights and the public holidays that a shift which begins on this day may reach.
    nights: Sequence[Interval]
    holidays: Sequence[Interval]
    daytime: Interval  # a shift within it meets no night, which spares most shifts the sums


def divide(shifts: Sequence[Shift], terms: DayTerms, regular_in_week: float, days_in_week: int) -> tuple[Hours, float]:
    """One day's work, and its regular part, which counts towards the week.

    `regular_in_week` and `days_in_week` are what the week's earlier days have paid and worked.
    """
    rules = terms.rules
    worked = rounding = meal = night = holiday = 0.0
    for shift in shifts:
        if shift.flags:
            continue
        clocked = rounded = shift.clocked_s
        if step := rules.rounding:
            rounded = (clocked + step / 2) // step * step
        deducted = 0.0
        if rules.meal and clocked > rules.meal_after:
            deducted = rules.meal - (shift.end - shift.start - clocked)
            if not 0 <= deducted <= rounded:
                deducted = min(max(deducted, 0), rounded)
        worked, rounding, meal = worked + clocked, rounding + rounded - clocked, meal + deducted
        if terms.nights and not terms.daytime[0] <= shift.start <= shift.end <= terms.daytime[1]:
            night += _paid_within(shift, terms.nights, rounded - deducted)
        if terms.holidays and shift.end > terms.holidays[0][0]:
            holiday += _paid_within(shift, terms.holidays, rounded - deducted)
    # Picture the day's paid hours in a row: first regular, then overtime, then double time.
    paid = worked + rounding - meal
    if rules.seventh_day and days_in_week == 6:
        overtime_from, double_from = 0.0, min(paid, rules.double_limit, SEVENTH_DAY_OVERTIME_S)
    else:
        double_from = paid if paid < rules.double_limit else rules.double_limit
        overtime_from = double_from if double_from < rules.daily_limit else rules.daily_limit
    regular, double = overtime_from, paid - double_from
    if holiday and rules.holiday_work != "regular":
        # A night that runs into a holiday has its holiday hours last, where they may be overtime already.
        start, end = (0, holiday) if terms.holiday else (paid - holiday, paid)
        regular -= max(min(end, overtime_from) - start, 0)
        if rules.holiday_work == "double":
            double += max(min(end, double_from) - start, 0)
    if regular_in_week + regular > rules.weekly_limit:
        regular = max(rules.weekly_limit - regular_in_week, 0)
    overtime = paid - regular - double
    return _new_tuple(Hours, (worked, rounding, meal, overtime, double, night, holiday, 0, 0)), paid - overtime - double


def _paid_within(shift: Shift, intervals: Sequence[Interval], paid: float) -> float:
    """The time clocked within these intervals, which are in order, and never more than the shift pays."""
    within = 0.0
    for span in shift.spans:
        if span.start and span.end:
            came, went = span.start.at, span.end.at
            for start, end in intervals:
                if start >= went:
                    break
                if came < end:
                    within += (went if went < end else end) - (came if came > start else start)
    return paid if within == shift.clocked_s or paid < within else within
