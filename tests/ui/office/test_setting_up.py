from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDateEdit, QLabel, QToolButton

from kiosk.desk.admin.operators import save_operator, sign_in
from kiosk.desk.attendance.pay.rules import pay_rules
from kiosk.desk.attendance.schedule.holidays import set_holiday
from kiosk.desk.attendance.schedule.patterns import give_pattern, save_pattern
from kiosk.desk.attendance.timesheets import timesheets
from kiosk.desk.people.records import require_person
from kiosk.desk.people.status import edit_with_status, scheduled_last_day
from kiosk.ui.widgets.table import TableView
from tests.ui.conftest import PASSCODE


def test_a_rule_has_a_date_and_a_department(clerk, site, hire):
    hire("Ada", "Stores")
    clerk.go("Admin")
    clerk.tab("Payroll")
    table = clerk.tab("Pay rules").table
    clerk.tap(table, "Meal deduction")
    clerk.click("Change…")
    clerk.enter("Minutes", "300")
    assert "from 0 to 180" in clerk.said()
    clerk.fill(Minutes="30")
    clerk.pick(Applies="From a date")
    clerk.set_date("From", date(2027, 4, 1))
    clerk.click("Save")
    assert clerk.cells(table)[1] == ("Meal deduction", "None", "30 minutes from 1 Apr 2027")
    clerk.pick(Department="Stores")
    clerk.click("Overtime preset…")
    clerk.pick(Preset="California")
    clerk.click("Use it")
    clerk.tap(table, "Double time limit")
    clerk.click("Follow the site…", "Save")
    names, book = ("daily_overtime_hours", "double_time_hours"), pay_rules(site)
    assert [book.value(name, site.today(), own) for own in ("", "Stores") for name in names] == ["0", "0", "8", "0"]


def test_people_get_a_department_a_manager_and_an_address_by_hand(clerk, site, hire):
    boss, *_ = map(hire, ("Ada", "Bo", "Cy"))
    page = clerk.go("People")
    clerk.tap(page.table, "Ada")
    clerk.tap(page.table, "Bo", modifier=Qt.KeyboardModifier.ShiftModifier)
    clerk.click("Department…")
    clerk.qtbot.keyClicks(clerk.top.focusWidget(), "Sales")
    clerk.click("Save", "Manager…")
    clerk.enter("Reports to", "Nobody")
    assert "No employee matches “Nobody”" in clerk.said()
    clerk.enter("Reports to", "ada")
    clerk.pick(Department="Sales")
    assert [row[1] for row in clerk.cells(page.table)] == ["Ada", "Bo"]
    clerk.tap(page.table, "Bo")
    clerk.click("Edit…")
    clerk.enter("E-mail", "bo@example.com")
    for fact in ("Department: Sales", "Manager: Ada", "Notifications: bo@example.com"):
        assert clerk.find(QLabel, fact)
    assert [require_person(site, key).manager for key in ("ADA", "BO", "CY")] == [None, boss.uuid, None]
    clerk.go("Admin")
    clerk.tab("Payroll")
    table = clerk.tab("Departments").table
    clerk.tap(table, "Sales")
    clerk.click("Rename…")
    clerk.enter("Name", "Trade")
    assert clerk.cells(table) == [("Trade", "2", "")]


def test_an_operator_becomes_a_manager_and_keeps_their_passcode(clerk, site, hire):
    hire("Robin Hill", "Sales")
    save_operator(site, "Robin", "reception", PASSCODE)
    clerk.go("Admin")
    table = clerk.tab("Operators").findChild(TableView)
    clerk.tap(table, "Robin")
    clerk.click("Change…")
    clerk.pick(Role="Manager")
    clerk.click("Save")
    assert "Say which employee Robin is" in clerk.said()
    clerk.fill(Their_own_record="hill")
    clerk.tick("Sales")
    clerk.click("Save")
    assert clerk.cells(table)[1][2] == "Sales"
    assert sign_in(site, "Robin", PASSCODE).role == "manager"
    clerk.click("Add operator…")
    clerk.enter("Name", "Robin")
    assert "A passcode has" in clerk.said()


def test_dates_and_the_clock_follow_the_sites_locale(clerk, hire, work):
    work(hire("Ada"), 16, "09:00", "17:30")
    workspace = clerk.window.view
    clerk.go("Admin")
    clerk.tab("Site")
    clerk.pick(Dates_and_times="English (United States)")
    clerk.wait(lambda: clerk.window.view is not workspace)
    days = clerk.go("Timesheets").timecard.days
    assert " ".join(" ".join(clerk.cells(days)[0][:2]).split()) == "Tue Feb 16 9:00 AM–5:30 PM"


def test_every_tool_of_the_side_bar_fits_a_small_screen(clerk):
    clerk.window.resize(1024, 600)
    clerk.wait()
    tools = clerk.window.view.findChildren(QToolButton)
    assert len(tools := [tool for tool in tools if tool.text()]) > 10
    assert [tool.text() for tool in tools if tool.height() < tool.sizeHint().height()] == []


def test_a_fortnights_start_is_chosen_from_a_list_that_shows_the_stored_one(clerk, site):
    site.settings.set("fortnight_start", "2026-11-16")
    clerk.wait(lambda: clerk.window.site.settings["fortnight_start"] == "2026-11-16")
    clerk.go("Admin")
    clerk.tab("Payroll")
    assert clerk.tab("Pay periods").editors["fortnight_start"].currentText() == "Mon 16 Nov 2026"
    clerk.pick(**{"A fortnight starts on": "Mon 1 Mar"})
    assert site.settings["fortnight_start"] == "2027-03-01"


def test_a_leaver_has_a_last_day_which_may_be_still_to_come(clerk, site, hire, work):
    work(ada := hire("Ada"), 17, "09:00", "17:00")
    clerk.tap(clerk.go("People").table, "Ada")
    clerk.click("Edit…")
    clerk.pick(Status="Left")
    assert clerk.find(QDateEdit, "Last day").answer() == date(2027, 2, 17)
    clerk.set_date("Last day", date(2027, 3, 31))
    clerk.click("Save")
    assert "Active  ·  Last day: 31" in clerk.said()
    clerk.click("Edit…", "Save")
    assert (require_person(site, "ADA").active, scheduled_last_day(site, ada)) == (True, date(2027, 3, 31))
    clerk.click("Edit…")
    clerk.pick(Status="Active")
    clerk.click("Save")
    assert scheduled_last_day(site, ada) is None


def test_the_pay_run_names_a_leavers_unpaid_holiday_and_people_corrects_their_last_day(clerk, site, hire, work):
    give_pattern(site, [ada := hire("Ada")], save_pattern(site, "Office", "mon-fri 9-17").name, date(2027, 2, 15))
    set_holiday(site, date(2027, 2, 17), "Feast")
    work(ada, 15, "09:00", "17:00")
    edit_with_status(site, ada, ada, "left")
    clerk.click("Pay run")
    page = clerk.window.view.pages[clerk.window.view.current]
    clerk.wait(lambda: page.shown)
    clerk.tab("Resolve")
    assert "not paid: a holiday or leave" in clerk.cells(page.faults.table)[0][0]
    clerk.tap(clerk.go("People").table, "Ada")
    clerk.click("Edit…")
    assert clerk.find(QDateEdit, "Last day").answer() == date(2027, 2, 15)
    clerk.set_date("Last day", date(2027, 2, 19))
    clerk.click("Save")
    assert timesheets(site, date(2027, 2, 15), date(2027, 2, 28))[0].hours.leave == 8 * 3600
