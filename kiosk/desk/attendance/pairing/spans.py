"""Pairs one person's punches into spans of work. Punches are paired nowhere else."""

from collections.abc import Sequence
from enum import StrEnum
from math import inf

from msgspec import Struct

from kiosk.desk.attendance.pairing.directions import DOUBLED_S, LONGEST_S, Certainty, read_run
from kiosk.desk.site import HOUR_S
from kiosk.store.tables.punches import Punch

LONGEST_UNSTATED_S = 20 * HOUR_S
LONGEST_STATED_S = 74 * HOUR_S  # three days on duty, with time to hand over
_SURE = Certainty.SURE


class Flag(StrEnum):
    MISSING_OUT = "missing out"
    MISSING_IN = "missing in"
    DOUBLE_IN = "double in"
    CONFLICT = "conflicting corrections"
    TOO_LONG = "too long"
    UNCLEAR = "unclear direction"
    FEW_PUNCHES = "fewer punches than usual"
    CLOCK_JUMPED = "clock jumped back"
    CLOCK_JUMPED_FORWARD = "clock jumped forward"
    FUTURE = "in the future"
    VISITOR = "visitor"
    # Only a day has these: work that began on it may lie in a flagged shift of another day.
    SEE_NEXT = "see next day"
    SEE_EARLIER = "see earlier day"
    LEAVE = "leave does not fit"  # a day's too: it has more leave, or leave and work, than it can hold

    @property
    def can_be_accepted(self) -> bool:
        """Whether the punches are complete, so that someone can vouch for them as they are."""
        return self not in (Flag.MISSING_OUT, Flag.MISSING_IN, Flag.DOUBLE_IN, Flag.CONFLICT)


class Span(Struct, frozen=True, gc=False):
    """From an in to its out. One end is None where it is missing, or has not happened yet."""

    start: Punch | None
    end: Punch | None
    flag: Flag | None = None
    certainty: Certainty = Certainty.SURE
    run: float | None = None  # the start of its run of punches; None if no direction was guessed

    @property
    def first(self) -> Punch:
        return self.start or self.end  # type: ignore[return-value]

    @property
    def last(self) -> Punch:
        return self.end or self.start  # type: ignore[return-value]

    @property
    def ends(self) -> tuple[Punch | None, Punch | None]:
        return self.start, self.end

    @property
    def seconds(self) -> float:
        return self.end.at - self.start.at if self.start and self.end else 0


def pair(punches: Sequence[Punch], now: float) -> list[Span]:
    """`punches` are in order of time. A repeat appears in no span."""
    spans: list[Span] = []
    run: list[Punch] = []
    last_at, last_way = -inf, None
    for punch in punches:
        at, way = punch.at, punch.direction
        if (gap := at - last_at) >= LONGEST_S and run:
            _pair_run(run, inf, spans)
            run = [punch]
        elif gap > DOUBLED_S or way not in (None, last_way):
            run.append(punch)
        else:
            continue
        last_at, last_way = at, way
    if run:
        _pair_run(run, now, spans)
    return spans


def _pair_run(run: list[Punch], now: float, spans: list[Span]) -> None:
    """Pairs the punches of one run, and appends the result to `spans`. Most runs are plain, and take a shortcut."""
    if len(run) == 2:
        start, end = run
        if start.direction == "in" and end.direction == "out":
            spans.append(Span(start, end))
            return
        if not (start.direction or end.direction) and end.at - start.at >= HOUR_S and now - end.at >= LONGEST_S:
            spans.append(Span(start, end, None, _SURE, start.at))
            return
    elif [punch.direction for punch in run] == ["in", "out"] * (len(run) // 2):
        spans += map(Span, run[::2], run[1::2])
        return
    _pair_by_reading(run, now, spans)


def _pair_by_reading(run: list[Punch], now: float, spans: list[Span]) -> None:
    stated = [(punch.direction, Certainty.SURE) for punch in run if punch.direction]
    readings = stated if len(stated) == len(run) else read_run(run, now)
    began, opened, opened_certainty = run[0].at, None, Certainty.SURE
    previous, previous_way, count = run[0], None, len(spans)

    def add(start: Punch | None, end: Punch | None, flag: Flag | None, certainty: Certainty) -> None:
        guessed = (start and not start.direction) or (end and not end.direction)
        spans.append(Span(start, end, flag, certainty, began if guessed else None))

    for punch, (way, certainty) in zip(run, readings, strict=True):
        if previous_way and punch.at - previous.at <= DOUBLED_S and not previous.direction:
            if way == previous_way:
                continue
            certainty = Certainty.UNSURE  # the button may have been pressed to repeat the punch before it
        if way == "out":
            add(opened, punch, None if opened else Flag.MISSING_IN, min(certainty, opened_certainty))
        elif opened:
            add(opened, None, Flag.DOUBLE_IN if punch.direction else Flag.MISSING_OUT, certainty)
        opened, opened_certainty = (punch, certainty) if way == "in" else (None, Certainty.SURE)
        previous, previous_way = punch, way
    if opened:
        add(opened, None, Flag.MISSING_OUT if now - opened.at >= LONGEST_S else None, opened_certainty)
    if count and _is_one_long_span(spans[count - 1], spans[count]):
        start, end = spans[count - 1].first, spans[count].first
        guessed_in = None if start.direction and end.direction else began
        spans[count - 1 : count + 1] = [Span(start, end, Flag.TOO_LONG, Certainty.UNSURE, guessed_in)]


def _is_one_long_span(earlier: Span, later: Span) -> bool:
    """Whether two unpaired punches with a long gap can be one shift. Pairing them lets someone accept it."""
    if earlier.flag is not Flag.MISSING_OUT or later.flag not in (Flag.MISSING_IN, Flag.MISSING_OUT):
        return False
    start, end = earlier.first, later.first
    longest = LONGEST_STATED_S if start.direction and end.direction else LONGEST_UNSTATED_S
    return end.direction != "in" and end.at - start.at < longest
