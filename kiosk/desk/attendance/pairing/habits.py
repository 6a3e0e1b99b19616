"""Finds when one person usually works, from the weeks before and after a given time."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from operator import itemgetter, sub

from kiosk.desk.site import DAY_S

HABIT_S = 21 * DAY_S  # habits are read from this far before and after a punch
_SAME_TIME_S = 90 * 60  # times are compared in UTC, so this has to bridge a change of daylight saving
_RARE = 10  # a kind of day is rare if usual days outnumber it by more than this to one

Workday = list[float]  # the times of its ins and outs


# A stretch of work or rest: its start, its end, and the start of its run of punches (None if no direction was guessed).
Stretch = tuple[float, float, float | None]


def _same_time(one: float, other: float) -> bool:
    """Whether two moments are at about the same time of day."""
    return (one - other + _SAME_TIME_S) % DAY_S <= 2 * _SAME_TIME_S


def _is_part_of(day: Workday, other: Workday) -> bool:
    return all(any(_same_time(time, usual) for usual in other) for time in day)


def _near(starts: Sequence[Sequence[float | None]], at: float) -> slice:
    return slice(*(bisect_left(starts, at + reach, key=itemgetter(0)) for reach in (-HABIT_S, HABIT_S)))


def repeated(stretches: Sequence[Stretch]) -> set[float]:
    """The starts of the stretches that are at the same times as the one before. This saves most calls of `alike`."""
    return {
        start
        for (was_start, was_end, was_run), (start, end, run) in pairwise(stretches)
        if run != was_run and start - was_start < HABIT_S and _same_time(start, was_start) and _same_time(end, was_end)
    }


def alike(stretches: Sequence[Stretch], one: Stretch) -> Iterator[Stretch]:
    """The nearby stretches at the same times of day as `one`.

    Guessed stretches from its own run are left out, because one forgotten punch would make them all wrong.
    """
    start, end, run = one
    for other in stretches[_near(stretches, start)]:
        if _same_time(start, other[0]) and _same_time(end, other[1]) and (other[2] != run or run is None):
            yield other


def is_leaving_time(stretches: Sequence[Stretch], at: float) -> bool | None:
    """Whether the person left at this time yesterday, or has lately left and never arrived at this time.

    None means that these stretches do not show it, but a longer history might.
    """
    earlier = [stretch for stretch in stretches[_near(stretches, at)] if stretch[1] < at]
    if any(at - end <= DAY_S + _SAME_TIME_S and _same_time(end, at) for _, end, _ in earlier[-4:]):
        return True
    if any(_same_time(start, at) for start, _, _ in earlier):
        return False
    return sum(_same_time(end, at) for _, end, _ in earlier) > 1 or None


def _is_common(day: Workday, days: Sequence[Workday]) -> bool:
    """Whether three other nearby days have as few punches. If so, a longer history cannot change the answer."""
    as_short = (other for other in days[_near(days, day[0])] if len(other) <= len(day) and other[0] != day[0])
    return len(list(islice(as_short, 3))) == 3


def uncommon(days: Sequence[Workday], others: Sequence[Workday]) -> list[Workday]:
    """The days of both lists that are worth checking with `lacks_a_pair`. No longer history could add to them."""
    starts = [day[0] for day in days]
    regular = len(days) > 3 and len(set(map(len, days))) == 1 and max(map(sub, starts[3:], starts)) < HABIT_S
    return [day for day in (others if regular else (*days, *others)) if not _is_common(day, days)]


def lacks_a_pair(day: Workday, days: Sequence[Workday], others: Sequence[Workday], usual_days: int) -> bool:
    """Whether the day looks like a usual one with two punches forgotten.

    At least `usual_days` nearby days must have those extra punches. The days in `others` may lack punches themselves,
    so they do not count as evidence that a short day is usual.
    """

    def lengths(among: Sequence[Workday]) -> list[int]:
        return [len(other) for other in among[_near(among, day[0])] if other[0] != day[0] and _is_part_of(day, other)]

    whole = lengths(days)
    fuller, as_short = sum(n > len(day) for n in whole + lengths(others)), sum(n <= len(day) for n in whole)
    return fuller >= usual_days and as_short * _RARE < fuller and not _is_common(day, days)
