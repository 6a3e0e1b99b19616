"""Turns one person's punches into shifts, and flags each shift that is not fit to be paid."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import inf

from msgspec import Struct

from kiosk.desk.attendance.pairing.directions import DOUBLED_S, HALF_DAY_S, LONGEST_S, Certainty
from kiosk.desk.attendance.pairing.plausibility import NIGHT_S, Plausibility
from kiosk.desk.attendance.pairing.spans import Flag, Span, pair
from kiosk.desk.site import HOUR_S
from kiosk.store.tables.punches import Direction, Punch

REPEAT_S = 120  # a repeat this soon is not even stored
SAME_SHIFT_S = 3 * HOUR_S
SHORTEST_GUESS_S = 1.25 * HOUR_S  # a shorter shift may be a lunch break
LONGEST_GUESS_S = 12.5 * HOUR_S  # a twelve-hour shift, with time to arrive and leave
_MISPAIRED = {Flag.MISSING_IN, Flag.MISSING_OUT, Flag.DOUBLE_IN, Flag.UNCLEAR, Flag.TOO_LONG}


class Shift(Struct, gc=False):
    start: float
    end: float
    clocked_s: float
    spans: list[Span]
    flags: frozenset[Flag] = frozenset()  # one shared empty set keeps a large timesheet quick
    may_resume: bool = False  # the person is out, and usually comes back from this break

    @property
    def payable_s(self) -> float:
        return 0 if self.flags else self.clocked_s

    @property
    def is_open(self) -> bool:
        """The person is still at work, or on a break."""
        return self.may_resume or (self.spans[-1].end is None and self.spans[-1].flag is None)

    @property
    def can_be_accepted(self) -> bool:
        complete = self.spans[-1].end is not None
        return complete and bool(self.flags) and all(flag.can_be_accepted for flag in self.flags)

    @property
    def punches(self) -> list[tuple[Punch, Direction]]:
        ends: tuple[Direction, Direction] = ("in", "out")
        return [(punch, end) for span in self.spans for punch, end in zip(span.ends, ends, strict=True) if punch]


def shifts_of(
    punches: Sequence[Punch], now: float, history: Callable[[], Sequence[Punch]] | None = None
) -> list[Shift]:
    """If `punches` are only a part of the person's, `history` gives them with the weeks before and after."""
    spans, shifts = pair(punches, now), list[Shift]()
    flag: Flag | None = None
    guessed, sure, shift = False, Certainty.SURE, None
    for span in spans:
        after_a_flag, flag = flag, span.flag
        start, end = (span.start or span.end).at, (span.end or span.start).at  # type: ignore[union-attr]
        if span.run is not None or span.certainty is not sure:
            guessed = True
        if shift is not None and (
            start - shift.end < SAME_SHIFT_S or ((flag or after_a_flag) and _continues(shift.spans[-1], span))
        ):
            shift.end, shift.clocked_s = end, shift.clocked_s + end - start
            shift.spans.append(span)
        else:
            shifts.append(shift := Shift(start, end, end - start, [span]))
        if flag:
            shift.flags |= {flag}
        if shift.clocked_s >= LONGEST_S:
            shift.flags |= {Flag.TOO_LONG}
    plausibility = Plausibility(spans, now, history)
    if guessed:
        routine = plausibility.routine_starts()
        for shift in shifts:
            if shift.start in routine and len(shift.spans) == 1 and shift.clocked_s <= LONGEST_GUESS_S:
                continue
            if not shift.flags and (flag := _flag_for_guesses(shift, plausibility)):
                shift.flags |= {flag}
        _flag_short_breaks(shifts, punches)
    for day in plausibility.short_days():
        for shift in shifts:
            if day[0] <= shift.start <= day[-1] and not shift.flags:
                if now - day[-1] < NIGHT_S:
                    shift.may_resume = True
                else:
                    shift.flags |= {Flag.FEW_PUNCHES}
    return shifts


def _continues(previous: Span, span: Span) -> bool:
    if span.flag is Flag.MISSING_IN and span.first.at - previous.first.at < LONGEST_S:
        return True  # two outs: nobody knows which ended the work
    if previous.flag is Flag.MISSING_OUT:
        return span.first.at - previous.first.at < NIGHT_S  # the forgotten out may have begun a short break
    return previous.flag is Flag.DOUBLE_IN


def _flag_for_guesses(shift: Shift, plausibility: Plausibility) -> Flag | None:
    brief = shift.clocked_s < SHORTEST_GUESS_S and not shift.is_open
    for span in shift.spans:
        start, end, certainty, run = span.start, span.end, span.certainty, span.run
        if start and end and (run or certainty is not Certainty.SURE):
            # After one forgotten punch, the night between two long days pairs up like a shift.
            if end.at - start.at > LONGEST_GUESS_S and not (start.direction or end.direction):
                return Flag.TOO_LONG
            if plausibility.doubts(span, brief=brief):
                return Flag.UNCLEAR
        elif start and run and span is shift.spans[0] and plausibility.may_have_left(start.at):
            return Flag.UNCLEAR
    return None


def _flag_short_breaks(shifts: list[Shift], punches: Sequence[Punch]) -> None:
    """Flags shifts that may hide two short breaks taken without a button.

    The punches of each break look like one punch and its repeat, so the work between the breaks would be read as rest.
    """
    doubled = {a.at for a, b in pairwise(punches) if REPEAT_S <= b.at - a.at <= DOUBLED_S and not b.direction}
    if len(doubled) < 2:
        return
    spans = [(span, shift) for shift in shifts for span in shift.spans]
    for (earlier, shift), (later, next_shift) in pairwise(spans):
        only_inner = {earlier.last.at, later.first.at} <= doubled and not {earlier.first.at, later.last.at} & doubled
        if only_inner and later.last.at - earlier.first.at < LONGEST_S:
            shift.flags |= {Flag.UNCLEAR}
            next_shift.flags |= {Flag.UNCLEAR}


def hidden_starts(shifts: Sequence[Shift], index: int) -> Iterator[float]:
    """The times at which a flagged shift's work may really have begun. The days of those times get a flag too."""
    shift = shifts[index]
    previous_at = shifts[index - 1].end if index else -inf
    spans = [span for later in shifts[index : index + 4] for span in later.spans]
    mispaired = not shift.flags.isdisjoint(_MISPAIRED)
    if mispaired and shift.start - previous_at < NIGHT_S and not spans[0].first.direction:
        yield shifts[index - 1].start
    for number, span in enumerate(shift.spans):
        first, last, day_end = span.first, span.last, _end_of_day(spans[number:])
        if first.at - previous_at >= NIGHT_S:
            yield first.at
        if span.start is None or Flag.FEW_PUNCHES in shift.flags or (mispaired and not first.direction):
            earliest = (day_end if span.seconds < HALF_DAY_S else first.at) - LONGEST_GUESS_S
            if (began := max(earliest, previous_at + NIGHT_S)) < first.at:
                yield began
        if mispaired and span.seconds >= NIGHT_S - HOUR_S and not last.direction:
            yield last.at
        if span.seconds >= LONGEST_S and day_end > last.at:
            yield from (last.at, min(day_end - LONGEST_GUESS_S, last.at))
        elif span.seconds >= 18 * HOUR_S and not 23 * HOUR_S < span.seconds < 26 * HOUR_S:  # 23 to 26 h is one duty
            yield last.at - NIGHT_S
        previous_at = last.at


def _end_of_day(spans: Sequence[Span]) -> float:
    """The last punch before a night's rest, counting from the first span."""
    end = spans[0].last.at
    for span in spans[1:]:
        if span.first.at - end >= NIGHT_S:
            break
        end = span.last.at
    return end
