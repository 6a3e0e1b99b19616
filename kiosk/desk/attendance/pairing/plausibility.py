"""Judges whether a span or a day is plausible for the person who punched it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import inf

from kiosk.desk.attendance.pairing.directions import LONGEST_S, Certainty
from kiosk.desk.attendance.pairing.habits import (
    Stretch,
    Workday,
    alike,
    is_leaving_time,
    lacks_a_pair,
    repeated,
    uncommon,
)
from kiosk.desk.attendance.pairing.spans import Span, pair
from kiosk.desk.site import HOUR_S
from kiosk.store.tables.punches import Punch

NIGHT_S = 8 * HOUR_S
_SURE = Certainty.SURE
_USUAL_RESTS = 6  # more than one week's nights, or each first week of a rotation would be flagged


class _Evidence:
    """The stretches of work, the rests and the workdays that one person's spans show."""

    def __init__(self, spans: list[Span]) -> None:
        self.spans = spans

    @cached_property
    def work(self) -> list[Stretch]:
        return [
            (span.start.at, span.end.at, span.run)
            for span in self.spans
            if span.start and span.end and span.certainty is _SURE
        ]

    @cached_property
    def rests(self) -> list[Stretch]:
        return [
            (end, start, run or next_run)
            for (_, end, run), (start, _, next_run) in pairwise(self.work)
            if start - end < LONGEST_S
        ]

    @cached_property
    def workdays(self) -> tuple[list[Workday], list[Workday]]:
        """Two lists of days whose punches all pair up: those that are surely complete, and the doubtful ones.

        A day is doubtful if a direction in it is not sure, or if it lies close to a day with an unpaired or flagged
        punch, and so may be part of that day. A day ends at a night's rest, wherever midnight falls.
        """
        days: list[Workday] = []
        odd, beside_odd, last_at, was_odd = set[int](), set[int](), -inf, False
        for span in self.spans:
            first, last = (span.start or span.end).at, (span.end or span.start).at  # type: ignore[union-attr]
            is_odd = span.flag is not None or span.end is None
            if first - last_at < NIGHT_S:
                days[-1] += first, last
            else:
                days.append([first, last])
                if (was_odd or is_odd) and first - last_at < LONGEST_S:
                    beside_odd.update((len(days) - 2, len(days) - 1))
            if is_odd or span.certainty is not _SURE:
                (odd if is_odd else beside_odd).add(len(days) - 1)
            last_at, was_odd = last, is_odd
        if not (doubtful := odd | beside_odd):
            return days, []
        return [day for n, day in enumerate(days) if n not in doubtful], [days[n] for n in sorted(beside_odd - odd)]


class Plausibility:
    """Judges by the person's habits. Their history is slow to read, so it is read only if `spans` cannot decide."""

    def __init__(self, spans: list[Span], now: float, history: Callable[[], Sequence[Punch]] | None) -> None:
        self._at_hand, self._now, self._history = _Evidence(spans), now, history

    @cached_property
    def _all(self) -> _Evidence:
        return _Evidence(pair(self._history(), self._now)) if self._history else self._at_hand

    def routine_starts(self) -> set[float]:
        """The starts of the spans that are like the one before, and so need no further check."""
        return repeated(self._at_hand.work)

    def doubts(self, span: Span, *, brief: bool) -> bool:
        """Whether a span with a guessed direction is implausible for this person."""
        stretch = span.first.at, span.last.at, span.run
        if span.certainty is _SURE and any(alike(self._at_hand.work, stretch)):
            return False
        if span.certainty is Certainty.UNSURE:
            return True
        worked, rested = any(alike(self._all.work, stretch)), len(list(alike(self._all.rests, stretch)))
        if span.certainty is Certainty.LIKELY:
            return not worked or rested > 0
        alone = sum(run == span.run for _, _, run in self._at_hand.work) == 1
        return not worked and (brief or rested >= (2 if alone else _USUAL_RESTS))

    def may_have_left(self, at: float) -> bool:
        """Whether a punch that is taken for an arrival comes when the person usually leaves."""
        answer = is_leaving_time(self._at_hand.work, at)
        return bool(is_leaving_time(self._all.work, at) if answer is None else answer)

    def short_days(self) -> Iterator[Workday]:
        """The days that look like a usual day with two punches forgotten."""
        whole, others = self._at_hand.workdays
        for day in uncommon(whole, others):
            guessed = any(span.run and day[0] <= span.first.at <= day[-1] for span in self._at_hand.spans)
            if lacks_a_pair(day, *self._all.workdays, 2 if guessed else 5):
                yield day
