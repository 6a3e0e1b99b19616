"""Recording punches."""

import re
from dataclasses import dataclass
from datetime import datetime

from kiosk.desk.admin.clock_watch import checked_now
from kiosk.desk.attendance.pairing.shifts import REPEAT_S
from kiosk.desk.attendance.pairing.spans import Flag
from kiosk.desk.attendance.worked_shifts import shifts_around
from kiosk.desk.operations import operation
from kiosk.desk.people.records import current
from kiosk.desk.site import DAY_S, Site
from kiosk.desk.times import is_time_of_day, time_of_day
from kiosk.errors import KioskError
from kiosk.store.tables.people import Person
from kiosk.store.tables.punches import Direction, Method, Punch
from kiosk.store.uuids import new_uuid

MOST_DAYS_AHEAD = 7
FIRST_YEAR = 2000
_GUESSED = {Flag.UNCLEAR, Flag.FEW_PUNCHES}  # for shifts with these flags, the greeting gives the likeliest hours


@dataclass(frozen=True)
class Receipt:
    punch: Punch  # for a repeat, the earlier punch, which is the one that counts
    direction: Direction
    repeat: bool
    today_s: float
    in_since: float | None  # the time of the earlier in, if this is a second in with no out between


class _RepeatError(Exception):
    """Raised to roll back a punch that turned out to be a repeat."""


@operation("payroll", "manager", "kiosk")
def parse_time(site: Site, typed: str) -> float:
    """ISO 8601, or an ISO date and then a time such as 6.30 pm.

    A time without an offset is the site's, unless a change of daylight saving makes it unclear.
    """
    if (parts := re.fullmatch(r"(\d{4}-\d\d-\d\d) +(.+)", typed.strip())) and is_time_of_day(parts[2]):
        typed = f"{parts[1]} {time_of_day(parts[2])}"
    try:
        moment = datetime.fromisoformat(typed.strip())
    except ValueError as error:
        raise KioskError(f"{typed!r} is not a date and time; write it like 2027-01-31 08:30.") from error
    if len(typed.strip()) <= len("2027-01-31"):
        raise KioskError(f"{typed!r} has no time of day; write it like 2027-01-31 08:30.")
    if not 1970 < moment.year < 3000:
        raise KioskError(f"{moment} is out of range; check the year.")
    if moment.tzinfo is None:
        early, late = (moment.replace(tzinfo=site.zone, fold=fold) for fold in (0, 1))
        if early.timestamp() > late.timestamp():
            raise KioskError(f"{moment} does not exist in {site.zone}, where the clocks went forward; check the time.")
        if early.timestamp() < late.timestamp():
            raise KioskError(f"{moment} happens twice in {site.zone}; write {early.isoformat()} or {late.isoformat()}.")
        moment = early
    return moment.timestamp()


def require_near(site: Site, at: float) -> None:
    """Refuses a typed time that is so far from today that it must be a typo."""
    typed = f"{site.local(at):%Y-%m-%d %H:%M}"
    if at > site.clock() + MOST_DAYS_AHEAD * DAY_S:
        raise KioskError(f"{typed} is more than {MOST_DAYS_AHEAD} days ahead of today, {site.today()}; check the date.")
    if site.local(at).year < FIRST_YEAR:
        raise KioskError(f"{typed} is before the year {FIRST_YEAR}; check the year.")


def store_punch(
    site: Site, person: Person, at: float, direction: Direction | None, method: Method, score: float | None = None
) -> Punch:
    """Every new punch is stored by this function. Call it inside a transaction."""
    if (stored := current(site, person)).kind == "visitor":
        raise KioskError(f"{stored.name} is a visitor, and visitors are signed in on the Today page.")
    if method == "manual":
        require_near(site, at)
    site.settings.pin_timezone()
    # Whole seconds, as in the exports, so that every sum of them agrees.
    site.store.db.add(punch := Punch(new_uuid(), person.uuid, at // 1, direction, method, site.store.db.kiosk, score))
    site.announce("punch", punch.uuid)
    return punch


@operation("payroll", "kiosk")
def record_punch(
    site: Site,
    person: Person,
    direction: Direction | None,
    method: Method,
    *,
    at: float | None = None,
    score: float | None = None,
) -> Receipt:
    """Returns once the punch is on disk. A repeat within REPEAT_S is not stored.

    A later repeat is kept, though it does not count, since it may have been the end of a short break.
    """
    if at is not None or method == "manual":  # the kiosk records only what happens in front of it, now
        site.require("payroll")
    try:
        with site.store.db.write():
            punch = store_punch(site, person, checked_now(site) if at is None else at, direction, method, score)
            shifts = shifts_around(site, punch.at - DAY_S, punch.at + 1, [person.uuid])[person.uuid]
            shifts = [shift for shift in shifts if shift.start <= punch.at]
            standing, way = [pair for pair in shifts[-1].punches if pair[0].at <= punch.at][-1]
            midnight = site.start_of(site.local(punch.at).date())
            today_s = sum(
                shift.clocked_s
                for shift in shifts
                if (shift.start >= midnight or shift is shifts[-1]) and shift.flags <= _GUESSED
            )
            before = [span for span in shifts[-1].spans if span.first.at < standing.at][-1:]
            in_since = before[0].first.at if way == "in" and before and before[0].flag is Flag.DOUBLE_IN else None
            is_repeat = standing.uuid != punch.uuid
            receipt = Receipt(standing if is_repeat else punch, way, is_repeat, today_s, in_since)
            if receipt.repeat and (punch.at - standing.at < REPEAT_S or method == "manual"):
                raise _RepeatError
            if direction is None:  # later punches may change how this one is paired, so keep what the screen showed
                site.store.events.note_direction(punch.uuid, way)
            if method == "manual":
                site.audit("punch", person.uuid, new=punch_in_words(site, punch))
    except _RepeatError:
        pass
    return receipt


def punch_in_words(site: Site, punch: Punch | None) -> str:
    """For the audit log."""
    return f"{punch.direction or 'punch'} at {site.local(punch.at).isoformat(' ', 'seconds')}" if punch else ""


@operation("admin")
def recent_face_scores(site: Site, limit: int) -> list[float]:
    """The scores of the latest punches by face, without those cancelled by “Not me”."""
    return site.store.punches.face_scores(limit)
