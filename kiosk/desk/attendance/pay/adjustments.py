"""Finds what closed periods should have paid and did not, which the next period then pays.

A closed period is counted again under the terms that it kept, and compared with all that has been paid for its days.
Doing that for everyone would grow slower every month, so it is done only for those whose records have grown since the
last closing, or whose last shift in it has turned out otherwise.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from zoneinfo import ZoneInfo

import msgspec

from kiosk.desk.attendance.pairing.directions import LONGEST_S
from kiosk.desk.attendance.pairing.shifts import Shift
from kiosk.desk.attendance.pay.closed_sheets import adjustments_in, days_in, kept_terms, terms_of
from kiosk.desk.attendance.pay.counting import count
from kiosk.desk.attendance.pay.hours import NO_HOURS, total
from kiosk.desk.attendance.pay.sheets import Adjustment, ClockedTime, Day, Timesheet, leave_by_kind
from kiosk.desk.attendance.pay.terms import LEAD_IN, Calendar
from kiosk.desk.attendance.worked_shifts import MARGIN_S, shifts_around
from kiosk.desk.site import DAY_S, Site
from kiosk.store.tables.payroll import ClosedPeriod

REACH_S = LEAD_IN.total_seconds() + MARGIN_S  # how far a record can change the pay of other days
_USUAL_DAYS_S = 4 * DAY_S  # with fewer days at hand, pairing reads six weeks to learn what is usual


@dataclass
class Census:
    """How many records each closed period and each person had when the last period was closed."""

    by_period: dict[str, int]
    by_person: dict[str, int]
    watched: dict[str, list[str]] = field(default_factory=dict)  # by period: people whose hours were not yet final
    last_shifts: dict[str, list[float]] = field(default_factory=dict)  # by person: the times of its punches


@dataclass
class Owed:
    adjustments: dict[str, list[Adjustment]] = field(default_factory=dict)  # by person
    flagged: dict[str, list[Day]] = field(default_factory=dict)  # closed days that still need mending, by person
    incomplete: set[str] = field(default_factory=set)  # people of whom this kiosk lacks punches that were counted
    watched: dict[str, list[str]] = field(default_factory=dict)  # for the next Census


def take_census(site: Site, closed: Sequence[ClosedPeriod]) -> Census:
    return Census(
        _counts(site, closed), site.store.periods.count_records_by_person(closed[-1].end_at, closed[-1].last_day)
    )


def last_shifts(sheets: Sequence[Timesheet], end_at: float) -> dict[str, list[float]]:
    """For the Census: those that end so late that a punch after the period could change them."""
    latest = {sheet.person.uuid: day.shifts[-1] for sheet in sheets for day in sheet.days[-4:] if day.shifts}
    return {person: _times(shift) for person, shift in latest.items() if shift.end > end_at - LONGEST_S}


def _times(shift: Shift) -> list[float]:
    return [punch.at for punch, _ in shift.punches]


def _census_of(site: Site, period: ClosedPeriod) -> Census:
    return msgspec.json.decode(kept_terms(site, period).seen, type=Census)


def _counts(site: Site, closed: Sequence[ClosedPeriod]) -> dict[str, int]:
    """The first period also answers for the days that lead into it."""
    return {
        period.uuid: site.store.periods.count_records(
            period.start_at - (0 if period.previous else REACH_S), period.end_at, period.since_day, period.last_day
        )
        for period in closed
    }


def to_recount(site: Site, closed: Sequence[ClosedPeriod]) -> dict[ClosedPeriod, set[str]]:
    """For each closed period, those whose records in it have grown, or whose hours in it were not final."""
    periods, latest = site.store.periods, closed[-1]
    then = _census_of(site, latest)
    found = {period: set(then.watched.get(period.uuid, ())) for period in closed}
    counts, aliases = _counts(site, closed), site.store.schedule.aliases()
    changed = [period for period in closed if counts[period.uuid] != then.by_period.get(period.uuid)]
    if changed or aliases:
        now = periods.count_records_by_person(latest.end_at, latest.last_day)
        people = {person for person, _ in now.items() ^ then.by_person.items()}
        for period in closed:
            if period is latest or any(
                c.start_at - REACH_S < period.end_at and period.start_at < c.end_at + REACH_S for c in changed
            ):
                found[period] |= people
    return {period: {aliases.get(person, person) for person in people} for period, people in found.items() if people}


def _ended_otherwise(site: Site, period: ClosedPeriod, people: Collection[str] | None) -> set[str]:
    """Those whose last shift in the period is no longer as it was closed, because of punches after the period.

    Every night worker has such punches. Pairing a few days of theirs is far quicker than counting the period again.
    """
    aliases, end = site.store.schedule.aliases(), period.end_at
    then = {aliases.get(person, person): times for person, times in _census_of(site, period).last_shifts.items()}
    near = site.store.periods.punched_across(end, LONGEST_S) | {uuid for uuid in then if then[uuid][-1] >= end}
    near = near if people is None else near.intersection(people)
    found, zone = set[str](), ZoneInfo(terms_of(site, period).zone)
    for person, shifts in shifts_around(site, end - _USUAL_DAYS_S, end, near, zone).items():
        times = list(map(_times, [shift for shift in shifts if shift.start < end][-1:]))
        in_doubt = any(shift.flags or (shift.is_open and shift.start < end) for shift in shifts)
        if in_doubt or times != [then.get(person)]:
            found.add(person)
    return found


def owed(site: Site, closed: Sequence[ClosedPeriod], people: Collection[str] | None) -> Owed:
    result = Owed()
    if not closed:
        return result
    recounts, latest = to_recount(site, closed), closed[-1]
    recounts[latest] = recounts.get(latest, set()) | _ended_otherwise(site, latest, people)
    for period, suspects in recounts.items():
        among = suspects if people is None else suspects.intersection(people)
        among = {uuid for uuid, person in site.store.people.many(among).items() if not person.erased}
        if among and site.store.periods.is_whole(period):
            _recount(site, closed, period, among, result)
    return result


def punch_counts(site: Site, period: ClosedPeriod, people: Collection[str] | None) -> Counter[str]:
    """Each person's punches that the period's pay depends on."""
    return _merged(site, site.store.periods.count_punches(period.start_at - REACH_S, period.end_at, people))


def _merged(site: Site, counts: Counter[str]) -> Counter[str]:
    for alias, person in site.store.schedule.aliases().items():
        counts[person] += counts.pop(alias, 0)
    return counts


def _recount(site: Site, closed: Sequence[ClosedPeriod], period: ClosedPeriod, people: set[str], result: Owed) -> None:
    first, last = date.fromisoformat(period.since_day), date.fromisoformat(period.last_day)
    sheets = count(site, first, last, Calendar(terms_of(site, period), closed), people)
    aliases, punches_now, punches_then = (
        site.store.schedule.aliases(),
        punch_counts(site, period, people),
        Counter[str](),
    )
    paid = defaultdict[str, list[Adjustment]](list)
    for later in closed[closed.index(period) :]:
        for stored in site.store.periods.sheets(later, people):
            person = aliases.get(stored.person, stored.person)
            paid[person] += [entry for entry in adjustments_in(stored) if first <= entry.date <= last]
            if later is period:
                paid[person] += map(_as_paid, days_in(stored))
                punches_then[person] += stored.punches
    years = site.settings.number("punch_years")
    is_expiring = bool(years) and site.local(period.start_at - REACH_S).date() < site.today() - timedelta(365 * years)
    for person in sorted(people):
        days = sheets[person].days if person in sheets else []
        differences = list(_differences(days, paid[person]))
        flagged = [day for day in days if day.flags or day.is_open]
        if punches_now[person] < punches_then[person]:
            if is_expiring:  # retention has deleted them
                continue
            result.incomplete.add(person)
            differences, flagged = [], []
        # A flagged day counts 0 hours. That is no reason to take back what it has paid, so wait until it is mended.
        unsure = {day.date for day in flagged}
        if any(entry.date in unsure and min(entry.hours.paid, entry.hours.leave) < 0 for entry in differences):
            differences = []
        if differences:
            result.adjustments.setdefault(person, []).extend(differences)
        if flagged:
            result.flagged.setdefault(person, []).extend(flagged)
        if flagged or person in result.incomplete:
            result.watched.setdefault(period.uuid, []).append(person)


def _differences(days: Sequence[Day], paid: Sequence[Adjustment]) -> Iterator[Adjustment]:
    due, settled = {day.date: day for day in days}, defaultdict(list)
    for entry in paid:
        settled[entry.date].append(entry)
    for when in sorted({*due, *settled}):
        hours, leave = (due[when].hours, due[when].leave) if when in due else (NO_HOURS, ())
        if not leave and [entry[1:3] for entry in settled[when]] == [(hours, [])]:
            continue  # as most days are, and far quicker than the sums below
        hours = hours.less(total(entry.hours for entry in settled[when]))
        taken_back = [part._replace(seconds=-part.seconds) for entry in settled[when] for part in entry.leave]
        leave = leave_by_kind([*leave, *taken_back])
        # Clocked time that rounding swallows changes no pay, but the sums of hours would be off without it.
        if any(hours) or leave:
            known = {(start[0], end[0]) for entry in settled[when] for start, end in entry.spans}
            spans = _paid_spans(due[when]) if when in due else []
            yield Adjustment(when, hours, leave, [(a, b) for a, b in spans if (a[0], b[0]) not in known])


def _as_paid(day: Day) -> Adjustment:
    return Adjustment(day.date, day.hours, day.leave, _paid_spans(day))


def _paid_spans(day: Day) -> list[tuple[ClockedTime, ClockedTime]]:
    ends = (span.ends for shift in day.shifts if not shift.flags for span in shift.spans)
    return [((start.at, start.method), (end.at, end.method)) for start, end in ends if start and end]
