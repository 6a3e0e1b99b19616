"""Reads the punches of a period, and has them paired into shifts."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cache, partial
from operator import attrgetter
from zoneinfo import ZoneInfo

from kiosk.desk.attendance.pairing.directions import LONGEST_S
from kiosk.desk.attendance.pairing.habits import HABIT_S
from kiosk.desk.attendance.pairing.planned import read_against_plan
from kiosk.desk.attendance.pairing.shifts import Shift, shifts_of
from kiosk.desk.attendance.pairing.spans import LONGEST_STATED_S, Flag
from kiosk.desk.attendance.punch_conflicts import all_punch_conflicts
from kiosk.desk.attendance.schedule.plans import NO_PLAN, WorkPlan, plans_for
from kiosk.desk.site import DAY_S, HOUR_S, Site
from kiosk.store.tables.punches import ClockJump, Punch

MARGIN_S = LONGEST_STATED_S + HOUR_S  # read beyond a period, to find both ends of the shifts at its edges
AHEAD_S = 5 * 60  # another door's clock may be a little fast
_WEEK_S = 7 * DAY_S
_TIME, _DIRECTION = attrgetter("at"), attrgetter("direction")


def shifts_around(
    site: Site, start: float, end: float, people: Collection[str] | None = None, zone: ZoneInfo | None = None
) -> dict[str, list[Shift]]:
    """Each person's shifts in and near a period, as pairing their whole history would give them."""
    punches, now = site.store.punches, site.clock()
    found = punches.to_pair(start - MARGIN_S, end + MARGIN_S, people)
    jumps, visitors, disputed = punches.clock_jumps(), punches.visitors_among(found), defaultdict(list)
    for conflict in all_punch_conflicts(site, next(iter(found)) if len(found) == 1 else None):
        disputed[conflict.person.uuid].append(conflict)
    shifts, zone = {}, zone or site.zone

    @cache  # read once, and only if someone punched without a button
    def plans(first_week: int, last_week: int) -> dict[str, WorkPlan]:
        first, last = (datetime.fromtimestamp(max(week, 1) * _WEEK_S, zone).date() for week in (first_week, last_week))
        return plans_for(site, first, last, zone, people)

    def as_planned(person: str, own: list[Punch]) -> list[Punch]:
        if all(map(_DIRECTION, own)):
            return own
        since, until = min(own[0].at, start - MARGIN_S) - 2 * DAY_S, max(own[-1].at, end + MARGIN_S) + DAY_S
        return read_against_plan(
            own, plans(int(since // _WEEK_S), int(until // _WEEK_S) + 1).get(person, NO_PLAN).shifts
        )

    def history(person: str) -> list[Punch]:
        return as_planned(person, _whole_runs(site, person, start - MARGIN_S - HABIT_S, end + MARGIN_S + HABIT_S))

    for person, own in found.items():
        runs = as_planned(person, _whole_runs(site, person, start, end, own))
        shifts[person] = shifts_of(runs, now, partial(history, person))
        is_visitor, conflicts = person in visitors, disputed.get(person)
        everyday = not (jumps or is_visitor or conflicts)
        for shift in shifts[person]:
            if everyday and not shift.flags and shift.end <= now:
                continue
            if jumps:
                shift.flags |= {flag for jump in jumps if (flag := _flag_for_jump(shift, jump))}
            if shift.end > now + AHEAD_S:
                shift.flags |= {Flag.FUTURE}
            if is_visitor:
                shift.flags |= {Flag.VISITOR}
            if conflicts and any(conflict.affects(shift) for conflict in conflicts):
                shift.flags |= {Flag.CONFLICT}
            if shift.flags and all(punches.is_accepted(punch.uuid) for punch, _ in shift.punches):
                shift.flags -= {flag for flag in shift.flags if flag.can_be_accepted}
    return shifts


def _whole_runs(site: Site, person: str, start: float, end: float, read: list[Punch] | None = None) -> list[Punch]:
    """The punches of a period, extended to a long rest on each side, since pairing depends on nearby punches.

    `read` holds those within MARGIN_S of the period, if the caller has them.
    """
    margin = MARGIN_S
    while True:
        own = site.store.punches.to_pair(start - margin, end + margin, [person])[person] if read is None else read
        cuts = range(len(own) + 1)
        before, after = (bisect_left(own, at, key=_TIME) for at in (start - DAY_S, end + DAY_S))
        is_cut = partial(_is_long_rest, own, start - margin, end + margin)
        first, last = next(filter(is_cut, cuts[: before + 1]), None), next(filter(is_cut, cuts[after:][::-1]), None)
        if first is not None and last is not None:
            return own[first:last]
        margin, read = margin * 4, None


def _is_long_rest(punches: Sequence[Punch], start: float, end: float, index: int) -> bool:
    """Whether a long rest precedes the punch at `index`. An unread punch is assumed at `start` and at `end`."""
    since, earlier = (punches[index - 1].at, punches[index - 1].direction) if index else (start, "in")
    until, later = (punches[index].at, punches[index].direction) if index < len(punches) else (end, "out")
    return until - since >= (LONGEST_STATED_S if (earlier, later) == ("in", "out") else LONGEST_S)


def _flag_for_jump(shift: Shift, jump: ClockJump) -> Flag | None:
    if jump.after > jump.before:
        # Only a shift that was under way gained time. Later ones may lie in the skipped years, once the clock is reset.
        flag, across = Flag.CLOCK_JUMPED_FORWARD, shift.start <= jump.before < shift.end
    else:
        # If the clock was years ahead, only shifts near the two ends of the jump are flagged.
        in_repeated_time = shift.start <= min(jump.before, jump.after + LONGEST_S) and shift.end >= jump.after
        flag, across = Flag.CLOCK_JUMPED, in_repeated_time or shift.start <= jump.before <= shift.end
    if across and any(punch.kiosk == jump.kiosk and punch.method != "manual" for punch, _ in shift.punches):
        return flag
    return None
