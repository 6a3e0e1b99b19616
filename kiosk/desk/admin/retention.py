"""Erases what has been kept for as long as the site promised."""

from collections.abc import Collection

from kiosk.desk.admin.clock_watch import EARLIEST, LEAP_S, checked_now, clock_is_doubted, surely_past
from kiosk.desk.admin.kiosks import known_until
from kiosk.desk.operations import operation
from kiosk.desk.people.records import forget_faces
from kiosk.desk.people.status import mark_scheduled_leavers
from kiosk.desk.site import DAY_S, HOUR_S, Site
from kiosk.desk.visitors.expiry import expire_visitors
from kiosk.store.backup.snapshots import expire_snapshots
from kiosk.store.privacy.retention import delete_expired, last_face_use, redate_samples

SNAPSHOT_DAYS = 30


def face_expiries(site: Site, among: Collection[str] | None = None) -> dict[str, float]:
    """For each person with a face: when it is due to be erased, unless they use it before then."""
    days = {"visitor": site.settings.number("visitor_face_days"), "employee": site.settings.number("staff_face_days")}
    uses = last_face_use(site.store.db, EARLIEST, max(site.clock(), EARLIEST) + LEAP_S, among)
    return {person: used_at + days[kind] * DAY_S for person, kind, used_at in uses}


@operation("admin")
def apply_retention(site: Site) -> None:
    """Cheap to call often: it works at most once an hour. While the clock is doubted, it uses the last sure time."""
    site = site.acting_as("retention", "admin")
    now, database = checked_now(site), site.store.db
    past = surely_past(site)
    if 0 <= past - (database.meta("retention_at") or 0) < HOUR_S:
        return
    known = min(past, known_until(site))  # someone may be coming every day to a door that is out of touch

    def erase_if_still_due(person: str) -> None:
        if face_expiries(site, [person]).get(person, known) < known:
            forget_faces(site, [person], "retention")

    mark_scheduled_leavers(site, known)
    if not clock_is_doubted(site):
        redate_samples(database, EARLIEST, now + 366 * DAY_S, now)
    database.in_turns(erase_if_still_due, [person for person, due in face_expiries(site).items() if due < known])
    years = site.settings.number("punch_years")
    if years and (count := delete_expired(database, "as punches", known - years * 366 * DAY_S)["punches"]):
        site.audit("delete punches", None, f"{count} older than {years:g} years")
    expire_visitors(site, known)
    delete_expired(database, "30 days", past - 30 * DAY_S)
    database.set_meta("retention_at", past)
    expire_snapshots(database, max(past - SNAPSHOT_DAYS * DAY_S, 0))
