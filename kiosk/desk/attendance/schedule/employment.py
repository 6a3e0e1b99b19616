"""A person's last day. A pattern or booked leave that outlasted it would go on paying for holidays and leave."""

from datetime import date, timedelta

from kiosk.desk.attendance.pairing.planned import NEAR_S
from kiosk.desk.attendance.pairing.shifts import SAME_SHIFT_S, Shift
from kiosk.desk.attendance.schedule.pattern_text import OFF
from kiosk.desk.attendance.schedule.plans import NO_PLAN, plans_for
from kiosk.desk.attendance.worked_shifts import shifts_around
from kiosk.desk.site import Site
from kiosk.store.tables.payroll import LEAVES, Assignment, ChangedDay
from kiosk.store.tables.people import Person
from kiosk.store.uuids import new_uuid

_DAY = timedelta(1)


def schedule_leaving(site: Site, person: Person, last_day: date | None) -> None:
    """Notes a last day that is still to come. None withdraws it."""
    schedule = site.store.schedule
    for earlier in schedule.leavings([person.uuid]).get(person.uuid, ()):
        site.store.db.update(earlier, first_day=str(date.max))
    if last_day:
        about = person.uuid, "", str(last_day + _DAY), LEAVES, schedule.after("assignments")
        site.store.db.add(Assignment(new_uuid(), *about))


def has_finished(site: Site, person: Person, last_day: date, now: float) -> bool:
    """Whether the last day is over. A night shift that begins on it has to end first, so that they can clock out."""
    if now < site.start_of(last_day + _DAY):
        return False
    plan = plans_for(site, last_day, last_day, site.zone, [person.uuid]).get(person.uuid, NO_PLAN)
    shift = _last_shift(site, person)
    may_be_working = shift is not None and (shift.is_open or now < shift.end + SAME_SHIFT_S)
    return not may_be_working and all(now > planned.end + NEAR_S for planned in plan.shifts)


def likely_last_day(site: Site, person: Person) -> date:
    """For a leaver whose last day nobody has given: that of their last shift or leave.

    With neither, it is the day on which they were added, or the last closed day if that is later.
    """
    today, schedule = site.today(), site.store.schedule
    if (scheduled := schedule.last_days([person.uuid]).get(person.uuid, date.max)) <= today:
        return scheduled
    leave = schedule.leave(date.min, today, [person.uuid]).get(person.uuid, ())
    days = [date.fromisoformat(row.day) for row in leave]
    if shift := _last_shift(site, person):
        days.append(site.local(shift.start).date())
    if not days:
        days = [date.fromisoformat(period.last_day) for period in site.store.periods.closed()]
        days.append(site.local(person.created_at).date())
    return min(max(days), today)


def note_leaving(site: Site, person: Person, last_day: date | None) -> None:
    """For someone who has just been marked as left, which may be days after their last day."""
    last_day = last_day or likely_last_day(site, person)
    schedule_leaving(site, person, None)
    _give_days_off(site, person, last_day, site.today())


def note_return(site: Site, person: Person, left_at: float) -> None:
    """Their time away becomes days off. If they left only today, that was a mistake, and their days come back."""
    left_on = site.local(left_at).date()
    if left_on < site.today():
        _give_days_off(site, person, left_on, site.today() - _DAY)
        return
    changes = site.store.schedule.day_changes(date.min, left_on, [person.uuid]).get(person.uuid, ())
    before = {change.day: change.shifts for change in changes if change.at < left_at}
    _change_days(site, person, {change.day: before.get(change.day) for change in changes if change.at >= left_at})


def _last_shift(site: Site, person: Person) -> Shift | None:
    if (at := site.store.punches.last_time(person.uuid, site.clock())) is None:
        return None
    shifts = shifts_around(site, at, at, [person.uuid])[person.uuid]
    return next((shift for shift in reversed(shifts) if shift.start <= at), None)


def _give_days_off(site: Site, person: Person, last_day: date, until: date) -> None:
    """After `last_day`. Days up to their last shift are left alone, so a mistyped year takes back nothing earned."""
    if shift := _last_shift(site, person):
        last_day = max(last_day, site.local(shift.start).date())
    first, uuid = last_day + _DAY, person.uuid
    planned = plans_for(site, first, until, site.zone, [uuid]).get(uuid, NO_PLAN).workdays
    booked = site.store.schedule.leave(first, until, [uuid]).get(uuid, ())  # a day off uses no leave
    _change_days(site, person, dict.fromkeys([*map(str, planned), *(row.day for row in booked)], OFF))


def _change_days(site: Site, person: Person, shifts: dict[str, str | None]) -> None:
    at = site.store.schedule.after("day_changes") if shifts else 0
    for day in sorted(shifts):
        site.store.db.add(ChangedDay(new_uuid(), person.uuid, day, shifts[day], at))
