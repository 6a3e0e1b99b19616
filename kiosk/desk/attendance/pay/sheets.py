"""A timesheet: one person's days, and the adjustments that they get for closed periods."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from kiosk.desk.attendance.pairing.shifts import Shift
from kiosk.desk.attendance.pairing.spans import Flag
from kiosk.desk.attendance.pay.hours import Hours, total
from kiosk.desk.attendance.schedule.plans import PlannedShift
from kiosk.desk.site import HOUR_S
from kiosk.language import tr
from kiosk.store.tables.people import Person
from kiosk.store.tables.punches import Method


class LeaveTaken(NamedTuple):
    kind: str
    paid: bool
    seconds: float


class Attendance(Struct, frozen=True, gc=False, array_like=True):
    """A day against its plan. It changes no pay. A closed period stores these fields by position."""

    planned: Sequence[PlannedShift] = ()
    contracted_s: float = 0
    late_s: float = 0
    early_s: float = 0
    absent: bool = False


UNPLANNED = Attendance()


class Day(Struct, frozen=True, gc=False):
    week: date
    date: date
    shifts: list[Shift]
    hours: Hours
    clock_change_s: float = 0  # how far daylight saving moved the clocks forward during its shifts
    # Flags that none of its shifts has, each with the start of the flagged shift that may hold work of this day.
    elsewhere: Sequence[tuple[Flag, float]] = ()
    attendance: Attendance = UNPLANNED
    leave: Sequence[LeaveTaken] = ()
    leave_fits: bool = True  # if not, the day's leave counts 0 hours
    holiday: str = ""

    @property
    def flags(self) -> list[Flag]:
        own = [flag for shift in self.shifts if shift.flags for flag in sorted(shift.flags)]
        found = own or [flag for flag, _ in self.elsewhere[:1]]
        return found if self.leave_fits else [*found, Flag.LEAVE]

    @property
    def clock_change(self) -> str:
        """Why the hours differ from what the clock on the wall suggests."""
        if not self.clock_change_s:
            return ""
        text = "clocks went forward {hours:g} h" if self.clock_change_s > 0 else "clocks went back {hours:g} h"
        return tr(text, hours=abs(self.clock_change_s) / HOUR_S)

    @property
    def is_open(self) -> bool:
        return bool(self.shifts) and self.shifts[-1].is_open


ClockedTime = tuple[float, Method]


class Adjustment(NamedTuple):
    """What a closed day should have paid, less what it has paid. Any part may be negative."""

    date: date
    hours: Hours
    leave: Sequence[LeaveTaken] = ()
    spans: Sequence[tuple[ClockedTime, ClockedTime]] = ()  # those of the day that nothing had paid before


def leave_by_kind(parts: Iterable[LeaveTaken]) -> list[LeaveTaken]:
    sums = dict[tuple[str, bool], float]()
    for kind, paid, seconds in parts:
        sums[kind, paid] = sums.get((kind, paid), 0) + seconds
    return [LeaveTaken(*key, round(seconds, 3)) for key, seconds in sorted(sums.items()) if round(seconds, 3)]


@dataclass(frozen=True)
class Timesheet:
    person: Person  # in their department of its last day; for a closed period, as they were called then
    days: list[Day]
    adjustments: list[Adjustment] = field(default_factory=list)

    @cached_property
    def hours(self) -> Hours:
        """With the adjustments."""
        return total([day.hours for day in self.days] + [adjustment.hours for adjustment in self.adjustments])

    @property
    def leave(self) -> list[LeaveTaken]:
        """By kind, with the adjustments."""
        parts: list[Day | Adjustment] = [*self.days, *self.adjustments]
        return leave_by_kind(taken for part in parts for taken in part.leave)

    @cached_property
    def unresolved(self) -> int:
        """The number of flagged shifts and of days whose leave does not fit. None of them is paid."""
        starts, leave = set[float](), 0
        for day in self.days:
            for shift in day.shifts:
                if shift.flags:
                    starts.add(shift.start)
            if day.elsewhere:
                starts.update(start for _, start in day.elsewhere)
            leave += not day.leave_fits
        return len(starts) + leave

    @cached_property
    def still_open(self) -> int:
        """The number of unflagged shifts that have not ended, whose hours are therefore not all known."""
        return sum(day.is_open and not day.shifts[-1].flags for day in self.days)

    @property
    def is_final(self) -> bool:
        return not (self.unresolved or self.still_open)


def by_name(sheets: Iterable[Timesheet]) -> list[Timesheet]:
    return sorted(
        sheets, key=lambda sheet: (sheet.person.erased, sheet.person.folded_name, sheet.person.id, sheet.person.uuid)
    )
