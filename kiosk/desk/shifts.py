"""From one person's punches to their shifts. Pure, and the only place where punches are paired."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from kiosk.store.records import Direction, Punch

REPEAT_S = 120
SAME_SHIFT_S = 3 * 3600
LONGEST_S = 14 * 3600
LONGEST_GUESS_S = 12.5 * 3600  # a twelve-hour shift, with time to arrive and leave
NIGHT_S = 8 * 3600


class Flag(StrEnum):
    MISSING_OUT = "missing out"
    MISSING_IN = "missing in"
    DOUBLE_IN = "double in"
    TOO_LONG = "too long"
    CLOCK_JUMPED = "clock jumped back"

    @property
    def can_be_accepted(self) -> bool:
        """Whether the punches are complete, so that someone can vouch for them as they are."""
        return self in (Flag.TOO_LONG, Flag.CLOCK_JUMPED)


class Span(NamedTuple):
    """From an in to its out. One end is None where it is missing, or has not happened yet."""

    start: Punch | None
    end: Punch | None
    flag: Flag | None = None

    @property
    def first(self) -> Punch:
        return self.start or self.end  # type: ignore[return-value]

    @property
    def last(self) -> Punch:
        return self.end or self.start  # type: ignore[return-value]

    @property
    def seconds(self) -> float:
        return self.end.at - self.start.at if self.start and self.end else 0


@dataclass(slots=True)
class Shift:
    start: float
    end: float
    clocked_s: float
    spans: list[Span]
    flags: set[Flag]

    @property
    def payable_s(self) -> float:
        return 0 if self.flags else self.clocked_s

    @property
    def punches(self) -> list[tuple[Punch, Direction]]:
        ends: tuple[Direction, Direction] = ("in", "out")
        return [(punch, end) for span in self.spans for punch, end in zip(span[:2], ends, strict=True) if punch]


def pair(punches: Sequence[Punch], now: float) -> list[Span]:
    """`punches` are in order of time. A repeat appears in no span."""
    spans: list[Span] = []
    opened: Punch | None = None
    last_at = -1e18
    for punch in punches:
        if punch.at - last_at < REPEAT_S and punch.direction in (None, "in" if opened else "out"):
            continue
        last_at = punch.at
        # An out that says so still closes an old in, for a day: the shift is flagged, and can be vouched for.
        if opened and punch.at - opened.at >= (24 * 3600 if punch.direction == "out" else LONGEST_S):
            spans.append(Span(opened, None, Flag.MISSING_OUT))
            opened = None
        if punch.direction == "in" or (punch.direction is None and opened is None):
            if opened:
                spans.append(Span(opened, None, Flag.DOUBLE_IN))
            opened = punch
        else:
            spans.append(Span(opened, punch, None if opened else Flag.MISSING_IN))
            opened = None
    if opened:
        spans.append(Span(opened, None, Flag.MISSING_OUT if now - opened.at >= LONGEST_S else None))
    return spans


def shifts_of(punches: Sequence[Punch], now: float) -> list[Shift]:
    shifts: list[Shift] = []
    for span in pair(punches, now):
        start, end = span.first.at, span.last.at
        if shifts and _continues(shift := shifts[-1], span):
            shift.end, shift.clocked_s = end, shift.clocked_s + end - start
            shift.spans.append(span)
        else:
            shifts.append(Shift(start, end, end - start, [span], set()))
        if span.flag:
            shifts[-1].flags.add(span.flag)
            _spread_doubt(shifts, span.flag)
    for shift in shifts:
        if shift.clocked_s > LONGEST_GUESS_S and (
            shift.clocked_s >= LONGEST_S or any(map(_may_be_a_night, shift.spans))
        ):
            shift.flags.add(Flag.TOO_LONG)
    return shifts


def _may_be_a_night(span: Span) -> bool:
    """After one forgotten hands-free punch, the night between two long days pairs up like a shift."""
    return span.seconds > LONGEST_GUESS_S and not (span.first.direction or span.last.direction)


def _continues(shift: Shift, span: Span) -> bool:
    previous = shift.spans[-1]
    if span.flag is Flag.MISSING_IN and span.first.at - previous.first.at < LONGEST_S:
        return True  # two outs: nobody knows which ended the work
    return previous.flag is Flag.DOUBLE_IN or span.first.at - shift.end < SAME_SHIFT_S


def _spread_doubt(shifts: list[Shift], flag: Flag) -> None:
    """An odd punch among hands-free ones may mean that those before it were paired the wrong way round.

    The doubt runs back until a punch that states its direction, or a rest that is clearly longer than the work.
    """
    for index in range(len(shifts) - 1, 0, -1):
        earlier, later = shifts[index - 1], shifts[index]
        rest = later.start - earlier.end
        if earlier.flags or earlier.spans[-1].last.direction or later.spans[0].first.direction == "in":
            return
        if rest >= LONGEST_S or rest >= max(NIGHT_S, earlier.end - earlier.start + 3600):
            return
        earlier.flags.add(flag)
