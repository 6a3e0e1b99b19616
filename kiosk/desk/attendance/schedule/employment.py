"""A person's last day. A pattern or booked leave that outlasted it would go on paying for holidays and leave."""

from collections.abc import Mapping
from datetime import date, timedelta

from kiosk.desk.attendance.pairing.planned import NEAR_S
from kiosk.desk.attendance.pairing.shifts import SAME_SHIFT_S, Shift
from kiosk.desk.attendance.pay.terms import Calendar, present_terms
from kiosk.desk.attendance.schedule.pattern_text import OFF
from kiosk.desk.attendance.schedule.plans import NO_PLAN, plans_for
from kiosk.desk.attendance.worked_shifts import shifts_around
from kiosk.desk.site import Site
from kiosk.errors import KioskError
from kiosk.store.tables.payroll import LEAVES, Assignment, ChangedDay
from kiosk.store.tables.people import Person
from kiosk.store.uuids import new_uuid

_DAY = timedelta(1)
_ChangedShifts = Mapping[str, str | None]  # by day; None follows the pattern


def schedule_leaving(site: Site, person: Person, last_day: date | None) -> None:
    """Notes a last day that is still to come. None withdraws it."""
    schedule = site.store.schedule
    if (was := schedule.last_days([person.uuid]).get(person.uuid)) == last_day:
        return
    why = "" if person.active else "They have left."
    with site.audited_as("planned last day", person.uuid, old=str(was or ""), new=str(last_day or ""), reason=why):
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
    else:
        _give_days_back(site, person, left_at)


def last_day_of_leaver(site: Site, person: Person, left_at: float) -> date:
    return min([site.local(left_at).date(), *(day - _DAY for day in _days_off_since(site, person, left_at))])


def correct_last_day(site: Site, person: Person, left_at: float, last_day: date) -> None:
    if last_day > (left_on := site.local(left_at).date()):
        raise KioskError(f"{person.name} was marked as left on {left_on}; give a last day up to then.")
    _give_days_back(site, person, left_at)
    _give_days_off(site, person, last_day, left_on)


def pay_ended_by(site: Site, person: Person, last_day: date) -> list[date]:
    """The holidays and days of leave up to today that this last day would leave unpaid."""
    return _holidays_and_leave(site, person, _planned_or_booked(site, person, last_day + _DAY, site.today()))


def unpaid_since_leaving(site: Site, person: Person, left_at: float) -> list[date]:
    """The holidays and days of leave between their last day and the day when they were marked as left."""
    return _holidays_and_leave(site, person, _days_off_since(site, person, left_at))


def _holidays_and_leave(site: Site, person: Person, days: set[date]) -> list[date]:
    if not days:
        return []
    calendar = Calendar(present_terms(site, min(days), max(days)), ())
    leave = site.store.schedule.leave(min(days), max(days), [person.uuid]).get(person.uuid, ())
    booked = {date.fromisoformat(row.day) for row in leave if row.paid}
    terms = {day: calendar.on(day, person.department) for day in sorted(days)}
    return [day for day, own in terms.items() if day in booked or (own.holiday and own.rules.holiday_pay)]


def _last_shift(site: Site, person: Person) -> Shift | None:
    if (at := site.store.punches.last_time(person.uuid, site.clock())) is None:
        return None
    shifts = shifts_around(site, at, at, [person.uuid])[person.uuid]
    return next((shift for shift in reversed(shifts) if shift.start <= at), None)


def _give_days_off(site: Site, person: Person, last_day: date, until: date) -> None:
    """After `last_day`. Days up to their last shift are left alone, so a mistyped year takes back nothing earned."""
    if shift := _last_shift(site, person):
        last_day = max(last_day, site.local(shift.start).date())
    if (first := last_day + _DAY) <= until and person.kind == "employee":
        # The first is changed even if it held nothing, because the last day is read back from it.
        days = {first, *_planned_or_booked(site, person, first, until)}
        _change_days(site, person, dict.fromkeys(map(str, days), OFF))  # a day off also uses no leave


def _planned_or_booked(site: Site, person: Person, first: date, last: date) -> set[date]:
    planned = plans_for(site, first, last, site.zone, [person.uuid]).get(person.uuid, NO_PLAN).workdays
    booked = site.store.schedule.leave(first, last, [person.uuid]).get(person.uuid, ())
    return planned | {date.fromisoformat(row.day) for row in booked}


def _days_off_since(site: Site, person: Person, left_at: float) -> set[date]:
    """Those that were given when they were marked as left, or afterwards."""
    before, since = _shifts_around_leaving(site, person, left_at)
    return {date.fromisoformat(day) for day, shifts in since.items() if shifts == OFF != before.get(day)}


def _give_days_back(site: Site, person: Person, left_at: float) -> None:
    before, since = _shifts_around_leaving(site, person, left_at)
    _change_days(site, person, {day: before.get(day) for day, shifts in since.items() if shifts == OFF})


def _shifts_around_leaving(site: Site, person: Person, left_at: float) -> tuple[_ChangedShifts, _ChangedShifts]:
    """The changes to their days that were entered before they were marked as left, and those entered since."""
    changes = site.store.schedule.day_changes(date.min, site.local(left_at).date(), [person.uuid]).get(person.uuid, ())
    before = {change.day: change.shifts for change in changes if change.at < left_at}
    return before, {change.day: change.shifts for change in changes if change.at >= left_at}


def _change_days(site: Site, person: Person, shifts: _ChangedShifts) -> None:
    at = site.store.schedule.after("day_changes") if shifts else 0
    for day in sorted(shifts):
        site.store.db.add(ChangedDay(new_uuid(), person.uuid, day, shifts[day], at))
