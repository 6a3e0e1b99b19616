"""A pattern pays for public holidays, so it must not run on while someone is not employed."""

import pytest

from kiosk.desk.admin.retention import apply_retention
from kiosk.desk.attendance.pay.closing import close_period
from kiosk.desk.attendance.pay.review import review
from kiosk.desk.attendance.schedule.holidays import set_holiday
from kiosk.desk.attendance.schedule.leave import book_leave
from kiosk.desk.attendance.schedule.patterns import change_day, give_pattern, save_pattern
from kiosk.desk.people.records import add_person, draft_person, require_person
from kiosk.desk.people.status import edit_with_status, scheduled_last_day, suggested_last_day
from kiosk.desk.types import AuditEntry
from kiosk.errors import KioskError
from kiosk.exchange.rosters.plan import import_roster, plan_roster
from tests.desk.pay.conftest import march


@pytest.fixture(autouse=True)
def holidays(site, ada, work):
    """She works up to 4 March. The 3rd, the 10th and 7 April are holidays."""
    give_pattern(site, [ada], save_pattern(site, "Office", "mon-fri 9-17").name, march(1))
    for day in (3, 10, 38):
        set_holiday(site, march(day), "Feast")
    for day in (1, 2, 4):
        work(day, "09:00", "17:00")


@pytest.fixture
def load(site, tmp_path):
    def load(text):
        (tmp_path / "staff.csv").write_text(text, "utf-8")
        return import_roster(site, plan_roster(site, tmp_path / "staff.csv"))

    return load


@pytest.mark.parametrize(
    "roster",
    [
        "ID,Name,Termination date\n007,Ada,2027-03-04\n",
        "ID,Name,Termination date\n007,Ada,2026-03-04\n",  # a mistyped year
        "ID,Name,Status,Termination date,Payroll ID\n007,Ada,Resigned,4 March 2027,1.2E+11\n",  # a faulty row
        "ID,Name,Status\n007,Ada,Resigned\n",  # no date, so it is that of her last shift
    ],
)
def test_a_leaver_is_paid_no_holiday_after_the_rosters_last_day(roster, load, sheet):
    load(roster)
    assert [day.date.day for day in sheet(1, 60).days] == [1, 2, 3, 4]
    assert sheet(1, 60).hours.leave == 8 * 3600


def test_holidays_that_were_paid_after_the_last_day_are_taken_back(site, load, sheet):
    for first in (1, 8, 29, 50):
        close_period(site, march(first), march(first + (6 if first == 1 else 20)))
    load("ID,Name,Termination date\n007,Ada,2027-03-04\n")
    assert [(entry.date, entry.hours.leave / 3600) for entry in sheet(71, 77).adjustments] == [
        (march(10), -8),
        (march(38), -8),
    ]


def test_someone_who_comes_back_is_paid_no_holiday_for_their_time_away(site, ada, clock, sheet):
    clock.set("2027-03-04 18:00")
    edit_with_status(site, ada, ada, "left")
    clock.set("2027-04-06 08:00")
    close_period(site, march(1), march(14))
    left = require_person(site, "007")
    edit_with_status(site, left, left, "active")
    assert (sheet(15, 38).adjustments, [day.date for day in sheet(15, 38).days]) == ([], [march(37), march(38)])


def test_a_holiday_between_absences_is_pointed_out(site):
    assert [entry.day for entry in review(site, march(1), march(14)).attention if entry.topic == "holiday"] == [
        march(10)
    ]


@pytest.fixture
def paid_leave(sheet):
    """The days of March and April that pay a holiday or leave."""
    return lambda: [(day.date - march(0)).days for day in sheet(1, 60).days if day.hours.leave]


@pytest.mark.parametrize(("last_day", "paid"), [(None, [3]), (march(9), [3]), (march(10), [3, 10])])
def test_someone_who_is_marked_as_left_late_is_paid_no_holiday_between(last_day, paid, site, ada, paid_leave):
    edit_with_status(site, ada, ada, "left", last_day)
    assert paid_leave() == paid


@pytest.mark.parametrize(("last_day", "paid"), [(None, [3, 10, 11]), (march(4), [3])])
def test_leave_shows_that_they_were_employed_unless_a_last_day_is_given(last_day, paid, site, ada, paid_leave):
    book_leave(site, ada, "vacation", march(11), march(11))
    edit_with_status(site, ada, ada, "left", last_day)
    assert paid_leave() == paid


def test_leave_without_a_pattern_ends_with_the_last_day_too(site, ada, paid_leave):
    give_pattern(site, [ada], "", march(5))
    book_leave(site, ada, "vacation", march(5), march(8), 8)
    edit_with_status(site, ada, ada, "left", march(5))
    assert paid_leave() == [3, 5]


def test_a_last_night_that_ends_on_a_holiday_does_not_earn_it(site, ada, work, paid_leave):
    work(9, "22:00", "06:00")
    edit_with_status(site, ada, ada, "left")
    assert paid_leave() == [3]


def test_someone_who_never_came_is_paid_no_holiday(site, clock, sheet):
    clock.set("2027-03-01 12:00")
    give_pattern(site, [bo := add_person(site, draft_person("8", "Bo"))], "Office", march(2))
    clock.set("2027-03-12 12:00")
    edit_with_status(site, bo, bo, "left")
    assert sheet(1, 60, bo) is None


def test_marking_the_wrong_person_as_left_can_be_undone_that_day(site, ada, clock, sheet):
    change_day(site, ada, march(10), "9-13")
    before = sheet(1, 60).days
    clock.set("2027-06-01 13:00")
    left = edit_with_status(site, ada, ada, "left")
    edit_with_status(site, left, left, "active")
    assert sheet(1, 60).days == before


@pytest.fixture
def given_notice(load, clock):
    clock.set("2027-03-05 12:00")
    [line] = load("ID,Name,Last day\n007,Ada,2027-03-11\n")
    assert (line.action, line.why) == ("update", "Leaves after 2027-03-11, and their face is erased then.")


@pytest.fixture
def is_active_at(site, clock):
    def is_active_at(moment):
        clock.set(moment)
        apply_retention(site)
        return require_person(site, "007").active

    return is_active_at


def test_a_last_day_to_come_ends_pay_even_if_nothing_runs_on_it(site, ada, clock, load, paid_leave):
    clock.set("2027-03-05 12:00")
    book_leave(site, ada, "vacation", march(11), march(12), 8)
    load("ID,Name,Last day\n007,Ada,2027-03-11\n")
    give_pattern(site, [ada], "Office", march(8))
    with pytest.raises(KioskError, match="last day of Ada is 2027-03-11"):
        book_leave(site, ada, "sick", march(15), march(15), 8)
    assert load("ID,Name,Last day\n007,Ada,2027-03-11\n")[0].action == "unchanged"
    clock.set("2027-06-01 12:00")
    assert paid_leave() == [3, 10, 11]


@pytest.mark.usefixtures("given_notice")
def test_they_leave_when_their_last_day_is_over_and_can_come_back(site, is_active_at, clock, paid_leave):
    assert [is_active_at(moment) for moment in ("2027-03-11 22:00", "2027-03-12 00:30")] == [True, False]
    clock.set("2027-03-15 12:00")
    edit_with_status(site, left := require_person(site, "007"), left, "active")
    assert is_active_at("2027-03-16 12:00")
    assert paid_leave() == [3, 10, 38]


@pytest.mark.usefixtures("given_notice")
def test_they_can_clock_out_of_their_last_night(is_active_at, work):
    work(11, "22:00")
    assert is_active_at("2027-03-12 05:00")
    work(12, "06:00", first="out")
    assert not is_active_at("2027-03-12 10:00")


@pytest.mark.usefixtures("given_notice")
def test_a_clock_that_leaps_ahead_makes_nobody_leave(is_active_at):
    assert is_active_at("2027-03-05 13:00")
    assert is_active_at("2031-01-01 12:00")


@pytest.mark.usefixtures("given_notice")
@pytest.mark.parametrize(
    ("roster", "last_day"),
    [
        ("ID,Name,Last day\n007,Ada,\n", march(11)),
        ("ID,Name,Last day\n007,Ada,2027-04-07\n", march(38)),
        ("ID,Name,Last day\n007,Ada,07/04/2027\n", march(126)),  # the later of its two meanings
        ("ID,Name,Status\n007,Ada,Active\n", march(11)),
    ],
)
def test_a_later_roster_moves_the_last_day_and_never_withdraws_it(roster, last_day, site, ada, load, paid_leave):
    assert ("Still leaves after 2027-03-11" in load(roster)[0].why) == roster.endswith(",\n")
    assert scheduled_last_day(site, ada) == last_day
    assert (38 in paid_leave()) == (last_day != march(11))


@pytest.mark.usefixtures("given_notice")
def test_the_audit_log_gives_each_planned_last_day_as_a_date(site, ada, load, is_active_at):
    edit_with_status(site, ada, ada, "active")
    edit_with_status(site, ada, ada, "left", march(10))
    load("ID,Name,Last day\n007,Ada,2027-03-11\n")
    assert [is_active_at(f"2027-03-{day} 12:00") for day in (10, 12)] == [True, False]
    entries = site.store.db.select(AuditEntry, "WHERE person = ? ORDER BY rowid", ada.uuid)
    assert [(entry.old, entry.new, entry.reason) for entry in entries if entry.action == "planned last day"] == [
        ("", "2027-03-11", ""),
        ("2027-03-11", "", ""),
        ("", "2027-03-10", ""),
        ("2027-03-10", "2027-03-11", ""),
        ("2027-03-11", "", "They have left."),
    ]
    assert not [entry for entry in entries if "cycle_day: 0" in entry.new or "9999-" in entry.new]
    assert [entry.action for entry in entries if "left_at: 2027-03-12" in entry.new] == ["edit person"]


def test_someone_whose_second_post_goes_on_does_not_leave(site, ada, load):
    load("ID,Name,Last day\n007,Ada,2027-08-11\n007,Ada,\n")
    assert scheduled_last_day(site, ada) is None


def test_what_a_guessed_last_day_leaves_unpaid_is_named_and_can_be_put_right(site, load, sheet):
    def named():
        return [entry.day for entry in review(site, march(15), march(60)).attention if "not paid" in entry.text]

    close_period(site, march(1), march(14))
    [line] = load("ID,Name,Status\n007,Ada,Resigned\n")
    assert line.needs_a_look
    assert "taken to be 2027-03-04, so the holiday or leave of 2027-03-10, 2027-04-07 is not paid" in line.why
    assert (named(), sheet(15, 60).hours.leave) == ([march(10), march(38)], -8 * 3600)
    left = require_person(site, "007")
    for last_day, unpaid, hours in ((march(12), [march(38)], 0), (march(40), [], 8), (march(12), [march(38)], 0)):
        edit_with_status(site, left, left, "left", last_day)
        paid = sum(found.hours.leave for found in [sheet(15, 60)] if found) / 3600
        assert (suggested_last_day(site, left), named(), paid) == (last_day, unpaid, hours)
    with pytest.raises(KioskError, match="marked as left on 2027-06-01"):
        edit_with_status(site, left, left, "left", march(200))
