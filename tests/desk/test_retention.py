import time

import pytest

from kiosk.desk.admin import operators
from kiosk.desk.admin.clock_watch import checked_now, confirm_clock
from kiosk.desk.admin.retention import apply_retention
from kiosk.desk.attendance.corrections import add_punch
from kiosk.desk.attendance.punches import record_punch
from kiosk.desk.attendance.timesheets import timesheets
from kiosk.desk.people import credentials
from kiosk.desk.people.consent import consent_text
from kiosk.desk.people.merging import merge_people
from kiosk.desk.people.records import add_person, draft_person, edit_person
from kiosk.desk.reception.visits import sign_in_visitor
from kiosk.desk.uptime import Uptime
from kiosk.errors import KioskError
from kiosk.store.backup.snapshots import snapshots, take_snapshot


@pytest.fixture
def after(site, clock):
    """Lets days pass, with the kiosk running at least weekly; gives the IDs that still have a face."""

    def after(days):
        while days:
            apply_retention(site)
            clock.now += (step := min(days, 6)) * 86400
            days -= step
        apply_retention(site)
        return {person.id for person, samples in site.store.people.search() if samples}

    return after


def test_faces_go_as_the_consent_text_says_and_punches_stay(site, enrolled, after):
    guest, ada, bo = enrolled("s34", kind="visitor"), enrolled("s05"), enrolled("s10")
    assert ("30 days" in consent_text(site, "visitor"), "1095 days" in consent_text(site, "employee")) == (True, True)
    record_punch(site, ada, "in", "face")
    edit_person(site, bo, bo._replace(left_at=site.clock()))
    take_snapshot(site.store.db, "replaced")
    assert after(20) == {"s34", "s05"}
    assert len(snapshots(site.store.db.path)) == 1
    sign_in_visitor(site, guest, "", "")
    assert after(29) == {"s34", "s05"}
    assert (after(2), snapshots(site.store.db.path)) == ({"s05"}, [])
    assert after(1040) == {"s05"}
    assert after(6) == set()
    assert (site.store.people.count(), len(site.store.punches.of(ada.uuid, 0, 3e9))) == (2, 1)  # the visitor is erased
    site.settings.set("punch_years", "2")
    after(1)
    assert site.store.punches.of(ada.uuid, 0, 3e9) == []


@pytest.mark.parametrize(("kind", "days"), [("employee", 1095), ("visitor", 30)])
def test_a_face_is_kept_from_the_last_use_of_a_record_merged_into_it(kind, days, site, faces, enrolled, after):
    person = enrolled("s34", kind=kind)
    assert after(20) == {"s34"}
    again = add_person(site, draft_person("again", "Again", kind=kind))
    if kind == "employee":
        record_punch(site, again, "in", "pin")
    else:
        sign_in_visitor(site, again, "", "")
    merge_people(site, faces, person, again)
    assert (after(days - 1), after(2)) == ({"s34"}, set())


@pytest.fixture
def known(faces, photos):
    def known(subject):
        faces.refresh()
        return faces.match(faces.recognizer.in_photo(*photos(subject, 6))[0].vector).person is not None

    return known


def test_after_a_nine_day_shutdown_a_face_still_goes_on_its_day(enrolled, after, clock):
    enrolled("s34", kind="visitor")
    after(1)
    clock.now += 9 * 86400
    assert (after(19), after(2)) == ({"s34"}, set())


def test_after_a_leap_a_face_is_not_matched_and_goes_once_the_clock_is_steady(enrolled, after, clock, known):
    enrolled("s34", kind="visitor")
    assert known("s34")
    clock.now += 400 * 86400
    assert not known("s34")
    assert (after(6), after(2)) == ({"s34"}, set())


def test_a_shorter_period_stops_a_known_face_from_matching_at_once(site, enrolled, clock, known):
    enrolled("s34", kind="visitor")
    clock.now += 5 * 86400
    assert known("s34")
    site.settings.set("visitor_face_days", "3")
    assert not known("s34")


def test_the_admin_can_end_the_wait(site, enrolled, after, clock):
    enrolled("s34", kind="visitor")
    clock.now += 400 * 86400
    assert after(0) == {"s34"}
    confirm_clock(site)
    assert after(0) == set()


def test_a_computer_that_is_switched_on_only_every_fortnight_keeps_the_promise_too(enrolled, after, clock):
    enrolled("s34", kind="visitor")
    left = []
    for _ in range(4):
        clock.now += 14 * 86400
        left.append(after(0))
    assert left == [{"s34"}, {"s34"}, {"s34"}, set()]


@pytest.mark.parametrize("wrong", ["2072-03-01 08:00", "2000-01-01 08:00", "2026-11-01 08:00"])
def test_a_clock_that_is_wrong_for_days_costs_no_face_and_keeps_none_for_ever(wrong, enrolled, after, clock, known):
    enrolled("s34", kind="visitor")
    after(0)
    clock.set(wrong)
    after(0)
    enrolled("s05", kind="visitor")
    assert after(3) == {"s34", "s05"}
    clock.set("2027-03-04 08:00")
    assert (after(26), known("s34"), known("s05")) == ({"s34", "s05"}, True, True)
    assert after(6) == set()


def test_a_step_forward_is_told_from_time_passing_by_the_uptime(site, clock):
    uptime = [1000.0]
    site.uptime = Uptime(lambda: uptime[0], "boot")
    for real_s, shown_s in ((0, 0), (3600, 3600), (60, 3 * 3600 + 60), (60, 60), (-4000, 86400)):  # the last: a restart
        uptime[0] += real_s
        clock.now += shown_s
        checked_now(site)
    steps = [(jump.before, jump.after) for jump in site.store.punches.clock_jumps()]
    assert steps == [(clock.at("2027-03-01 09:01"), clock.at("2027-03-01 12:01"))]
    assert [alert.kind for alert in site.store.logs.unseen_alerts()] == ["clock"]


@pytest.mark.parametrize(("boot", "steps"), [("boot", 1), ("another boot", 0)])
def test_a_step_while_no_window_is_open_is_seen_unless_the_computer_restarted(boot, steps, site, clock):
    site.uptime = Uptime(lambda: 600, "boot")
    checked_now(site)
    clock.now += 11 * 3600
    site.uptime = Uptime(lambda: 600 + 8 * 3600, boot)
    checked_now(site)
    assert len(site.store.punches.clock_jumps()) == steps


@pytest.mark.parametrize("uptime", [None, Uptime(time.monotonic, "boot")], ids=["restarted", "running"])
def test_changing_a_wrong_date_again_does_not_prove_it(uptime, site, enrolled, after, clock):
    enrolled("s05")
    site.uptime = uptime
    days_later = ["2072-04-08"] if uptime else []  # across a restart, that would look like a week passing
    for moment in ("2027-03-01", "2072-03-01", "2072-04-01", *days_later, "2072-12-01", "2027-03-01"):
        clock.set(f"{moment} 08:00")
        assert after(0) == {"s05"}


def test_a_minute_in_2072_flags_no_later_shift(site, clock):
    ada, true_time = add_person(site, draft_person("1", "Ada")), [clock.now]
    site.uptime = Uptime(lambda: true_time[0], "boot")
    for moment in ("2027-03-01", "2072-03-01", "2027-03-01"):
        clock.set(f"{moment} 08:00")
        checked_now(site)
    for moment, way in (("09:00", "in"), ("17:00", "out")):
        clock.now = true_time[0] = clock.at(f"2027-03-03 {moment}")
        record_punch(site, ada, way, "face")
    assert (len(site.store.punches.clock_jumps()), timesheets(site, site.today(), site.today())[0].hours.paid) == (
        2,
        8 * 3600,
    )


def test_deleted_punches_leave_no_record_of_who_came_when(site, after, clock):
    ada, at = add_person(site, draft_person("1", "Ada")), clock.now
    record_punch(site, ada, "in", "face")
    add_punch(site, ada, at + 60, "out", "Forgot")
    site.settings.set("punch_years", "1")
    after(370)
    add_punch(site, ada, at - 86400, "in", "Entered late")
    after(1)
    tables = [name for (name,) in site.store.db.rows("SELECT name FROM sqlite_master WHERE type = 'table'")]
    naming_her = {t for t in tables for row in site.store.db.rows(f"SELECT * FROM {t}") if ada.uuid in row}
    assert naming_her == {"people", "audit", "changes"}
    assert site.store.db.rows("SELECT entity FROM changes WHERE person = ? AND entity != 'audit'", ada.uuid) == []
    assert [entry.action for entry in site.store.logs.audit_of(ada.uuid) if entry.at < at + 86400] == ["add person"]


def test_each_mistyped_id_has_its_own_count_and_a_quiet_day_forgives(site, clock):
    credentials.set_pin(site, add_person(site, draft_person("1", "Ada")), "4711")
    tries = [*((str(900 + n), "wrong") for n in range(5)), *[("900", "wrong")] * 2, ("900", "wait")]
    for typed, message in tries + [("1", "wrong")] * 3 + [("1", "wait")]:
        with pytest.raises(KioskError, match=f"is {message}|; {message}"):
            credentials.by_pin(site, typed, "0000")
    clock.now += 86401
    for _ in range(2):
        with pytest.raises(KioskError, match="is wrong"):
            credentials.by_pin(site, "1", "0000")


def test_operators_get_their_role_and_failures_are_slowed_and_audited(site, clock):
    operators.save_operator(site, "Boss", "admin", "boss-code")
    operators.save_operator(site, "Clerk", "payroll", "clerk-code")
    clerk = operators.sign_in(site, "clerk", "clerk-code")
    assert [clerk.may(role) for role in ("reception", "payroll", "admin")] == [False, True, False]
    with pytest.raises(KioskError, match="no admin"):
        operators.save_operator(site, "Boss", "payroll", "boss-code")
    for message in ("wrong;", "wrong;", "wrong;", "wait"):
        with pytest.raises(KioskError, match=message):
            operators.sign_in(site, "Boss", "guess")
    assert [(e.operator, e.action) for e in site.store.logs.audit(3)] == [("Boss", "failed passcode")] * 3
    assert site.store.access.operators()[0].digest.startswith("$argon2id$")


def test_on_a_disk_that_takes_no_writes_passcodes_still_work_and_guesses_are_still_slowed(site, clock):
    operators.save_operator(site, "Boss", "admin", "boss-code")
    site.store.db.rows("PRAGMA query_only=ON")
    for message in ("wrong;", "wrong;", "wrong;", "wait"):
        with pytest.raises(KioskError, match=message):
            operators.sign_in(site, "Boss", "guess")
    clock.now += 5
    assert operators.sign_in(site, "Boss", "boss-code").role == "admin"
