"""Notices when the computer's clock jumps, since pay and retention both trust it."""

from kiosk.desk.site import DAY_S, Site
from kiosk.store.records import Alert, ClockJump, new_uuid

DRIFT_S = 60  # time servers make small corrections
LEAP_S = 7 * DAY_S


def checked_now(site: Site) -> float:
    """The time, after comparing it with the last that this kiosk saw."""
    database = site.store.db
    with database.write():
        now, last = site.clock(), database.meta("last_seen") or database.last_written_at
        database.set_meta("last_seen", now)
        if last is not None and now < last - DRIFT_S:
            database.add(ClockJump(new_uuid(), database.kiosk, last, now))
            site.alert(Alert(new_uuid(), "clock", None, now))
        if last is not None and abs(now - last) > LEAP_S:  # a long shutdown looks the same
            database.set_meta("clock_doubted", now)
    return now


def clock_is_doubted(site: Site) -> bool:
    return site.store.db.meta("clock_doubted") is not None


def confirm_clock(site: Site) -> None:
    site.require("admin")
    with site.store.db.write():
        checked_now(site)
        site.store.db.set_meta("clock_doubted", None)
        site.audit("confirm clock")
