from PySide6.QtCore import Qt

from kiosk.desk.admin.operators import save_operator
from kiosk.desk.attendance.pay.closing import close_period
from kiosk.desk.attendance.punch_reports import report_forgotten_punch
from kiosk.desk.attendance.schedule.patterns import give_pattern, save_pattern
from kiosk.store.uuids import new_uuid
from kiosk.ui.shell.languages import figures_locale
from kiosk.ui.widgets.table import TableView
from tests.ui.conftest import PASSCODE
from tests.ui.office.conftest import february


def steps(page):
    return [page.steps.tabText(index) for index in range(4)]


def test_each_fault_opens_its_own_remedy_and_the_next_one_follows(clerk, site, clock, hire, work):
    ada, bo, cy = map(hire, ("Ada", "Bo", "Cy"))
    save_pattern(site, "Tuesdays", "tue 9-17")
    give_pattern(site, [cy], "Tuesdays", february(22))
    work(ada, 16, "09:00")
    work(bo, 17, "23:00")
    report_forgotten_punch(site, bo, clock.at("2027-02-18 05:00"), "out")
    page = clerk.go("Pay run")
    assert clerk.cells(page.faults.table) == [
        ("Bo\n⚠ Wed 17 Feb: reports a forgotten out at 05:00",),
        ("Ada\n⚠ Tue 16 Feb: missing out",),
        ("Cy\nTue 23 Feb: absent, with no leave",),
    ]
    assert steps(page)[0] == "1  Resolve (2)"
    page.faults.table.setFocus()
    clerk.press("Return")
    assert "paid 0:00 → 6:00" in clerk.said()
    clerk.click("Save")
    clerk.press("Return")
    clerk.enter("Time", "5.30 pm")
    assert clerk.window.focusWidget().text() == "Next: approve"
    page.faults.table.setFocus()
    clerk.press("Return")
    assert "1 day, 8:00 hours" in clerk.said()
    clerk.click("Book")
    assert clerk.cells(page.faults.table) == []
    clerk.tab("Close")
    assert [row[:3] + row[6:7] for row in clerk.cells(page.totals.table)] == [
        ("Ada", "ADA", "8:30", ""),
        ("Bo", "BO", "6:00", ""),
        ("Cy", "CY", "0:00", "8:00"),
    ]
    page.totals.table.horizontalHeader().setSortIndicator(6, Qt.SortOrder.AscendingOrder)
    clerk.tap(page.totals.table, "Cy")
    assert page.totals.table.currentIndex().row() == 0
    clerk.press("Return")
    assert (page.approvals.isVisible(), page.approvals.timecard.name.text()) == (True, "Cy")


def test_a_declined_report_adds_no_punch(clerk, site, clock, hire):
    report_forgotten_punch(site, ada := hire("Ada"), clock.at("2027-02-17 15:00"), "in")
    page = clerk.go("Pay run")
    clerk.click("Decline…", "Decline")
    assert (clerk.cells(page.faults.table), site.store.punches.of(ada.uuid, 0, 2e9)) == ([], [])


def test_a_flag_is_carried_forward_only_knowingly_and_is_paid_once_mended(clerk, site, hire, work):
    work(hire("Ada"), 16, "09:00")
    page = clerk.go("Pay run")
    clerk.tab("Close")
    assert page.totals.close_period.property("kind") != "primary"
    clerk.click("Close period…", "Close period")
    assert "tick the box" in clerk.said()
    assert site.store.periods.closed() == []
    clerk.tick("Carry these forward")
    clerk.click("Close period")
    clerk.pick(Period="1 Mar")
    clerk.tap(page.faults.table, "missing out (in a closed period)")
    clerk.click("Add punch…")
    clerk.fill(Time="17:00")
    assert "adjustment in the next one" in clerk.said()
    clerk.click("Save")
    clerk.tab("Adjustments")
    assert clerk.cells(page.adjustments.table) == [("Ada\nfor Tue 16 Feb", "+8:00", "")]


def test_only_an_admin_reopens_only_the_last_period_and_with_a_reason(clerk, site, hire, work):
    work(hire("Ada"), 16, "09:00", "17:00")
    for first in (1, 15):
        close_period(site, february(first), february(first + 13))
    save_operator(site, "Pat", "payroll", PASSCODE)
    page = clerk.switch_to("Pat")
    clerk.pick(Period="15 Feb")
    assert (page.totals.export.isVisible(), page.totals.reopen.isVisible()) == (True, False)
    clerk.switch_to("Admin")
    page = clerk.go("Pay run")
    clerk.tab("Past periods")
    clerk.tap(page.past.table, "1 Feb – 14 Feb")
    clerk.click("Show")
    assert (page.totals.export.isVisible(), page.totals.reopen.isVisible()) == (True, False)
    clerk.pick(Period="15 Feb")
    clerk.click("Reopen…", "Reopen")
    assert len(site.store.periods.closed()) == 2
    clerk.enter("Reason", "Closed too early")
    assert len(site.store.periods.closed()) == 1
    assert page.totals.close_period.isVisible()


def test_a_manager_has_only_their_own_people_on_every_page(clerk, site, hire, work):
    people = hire("Ada", "Sales"), hire("Bo", "Sales"), hire("Cy", "Stores"), hire("Max", "Sales")
    for person in people:
        work(person, 16, "09:00", "17:00")
    save_operator(site, "Max", "manager", PASSCODE, departments=["Sales"])
    page = clerk.switch_to("Max")
    assert [tool.text() for tool in clerk.window.view.tools.values()] == ["Timesheets", "Schedule", "Approvals"]
    clerk.click("Approve")
    assert [row[0] for row in clerk.cells(page.approvals.table)] == [
        "Bo\nto approve",
        "Ada\n✓ approved by Max",
    ]
    assert page.approvals.timecard.name.text() == "Bo"
    clerk.tab("Totals")
    assert not page.totals.close_period.isVisible()
    sheets = clerk.go("Timesheets")
    assert [row[0] for row in clerk.cells(sheets.table)] == ["Ada", "Bo"]
    clerk.fill(Search="Max")
    assert clerk.cells(sheets.table) == []
    clerk.go("Schedule")
    for title in ("Rota", "Leave"):
        assert [row[0] for row in clerk.cells(clerk.tab(title).table)] == ["Ada", "Bo"]
    for title in ("Patterns", "Holidays", "Not here"):
        clerk.tab(title)
    clerk.click("Roll call", "Finish…", "Finish the roll call")
    assert site.store.logs.audit(1)[0][2:4] == ("Max", "finish roll call")


def test_a_correction_undoes_an_approval(clerk, site, hire, work):
    ada, _ = hire("Ada", "Sales"), hire("Max")
    work(ada, 16, "09:00", "17:00")
    save_operator(site, "Max", "manager", PASSCODE, departments=["Sales"])
    page = clerk.go("Pay run")
    clerk.click("Approve all (1)…", "Approve")
    assert steps(page)[1] == "2  Approve"
    clerk.tap(page.approvals.timecard.punches, "17:00")
    clerk.click("Move…")
    clerk.fill(Time="18:00", Reason="Stayed")
    clerk.click("Save")
    assert steps(page)[1] == "2  Approve (1)"


def test_an_approver_gets_the_exceptions_first_and_nobody_is_at_fault_for_being_at_work(clerk, site, hire, work):
    ada, bo, _ = hire("Ada", "Sales"), hire("Bo", "Sales"), hire("Max")
    save_pattern(site, "Mondays", "mon 7-17")
    give_pattern(site, [ada, bo], "Mondays", february(22))
    work(ada, 22, "07:00", "17:00")
    work(bo, 22, "07:30", "16:00")
    for person in (ada, bo):
        work(person, 29, "07:00")
    save_operator(site, "Max", "manager", PASSCODE, departments=["Sales"])
    page = clerk.switch_to("Max")
    assert [row[0] for row in clerk.cells(page.approvals.table)] == ["Bo\nlate 1, left early 1", "Ada\nto approve"]
    clerk.pick(Period="1 Mar")
    assert (page.faults.isVisible(), clerk.cells(page.faults.table), steps(page)[1]) == (True, [], "2  Approve")


def test_a_shared_id_bars_closing_and_leads_to_where_it_is_mended(clerk, site, hire, work):
    work(ada := hire("Ada"), 16, "09:00", "17:00")
    site.store.people.add(ada._replace(uuid=new_uuid(), name="Bo"))  # as sync delivers it from another door
    page = clerk.go("Pay run")
    assert "share the ID ADA" in page.of_the_site.text()
    clerk.tab("Close")
    clerk.click("Close period…")
    assert page.banner.text().startswith("It cannot be closed yet.")
    clerk.tab("Resolve")
    clerk.click("Open Admin")
    tables = [table for table in clerk.window.findChildren(TableView) if table.isVisible()]
    assert any("Bo" in " ".join(row) for table in tables for row in clerk.cells(table))


def test_the_providers_file_is_checked_before_closing_and_not_written(clerk, site, hire, work):
    work(hire("Ada"), 16, "09:00", "17:00")
    clerk.go("Pay run")
    clerk.click("Check the file…")
    clerk.pick(What="Gusto")
    assert "IDs that gusto refuses" in clerk.said()
    clerk.click("Done")
    assert not any(entry.action == "export" for entry in site.store.logs.audit(50))


def test_a_first_closing_that_skips_earlier_hours_says_so_and_needs_no_tick(clerk, site, hire, work):
    ada = hire("Ada")
    for day in (9, 16):
        work(ada, day, "09:00", "17:00")
    clerk.go("Pay run")
    clerk.click("Close period…")
    assert "Earlier days have hours too" in clerk.said()
    clerk.click("Close period")
    assert len(site.store.periods.closed()) == 1


def test_a_list_with_an_empty_column_does_not_scroll_sideways(clerk, hire, work):
    work(hire("Ada"), 26, "09:00", "17:00")
    table = clerk.go("Timesheets").table
    for width in range(280, 345, 8):
        table.setFixedWidth(width)
        assert table.horizontalHeader().length() <= table.viewport().width()


def test_a_long_name_and_twelve_hour_times_are_whole_on_the_smallest_screen(clerk, site, hire, work):
    def fits(table, column, text):
        return table.columnWidth(column) >= table.fontMetrics().horizontalAdvance(text) + 10

    site.settings.set("locale", "en_US")
    clerk.wait(lambda: figures_locale().name() == "en_US")
    work(hire("Alexandra Hernandez"), 16, "08:00", "12:15", "12:45", "17:00")
    clerk.window.resize(1024, 600)
    sheets = clerk.go("Timesheets")
    days = sheets.timecard.days
    clerk.wait(lambda: days.selected)
    assert days.selected.times.count("PM") == 3
    assert (fits(sheets.table, 0, "Alexandra Hernandez"), fits(days, 1, days.selected.times)) == (True, True)
    approvals = clerk.go("Pay run").approvals.table
    clerk.tab("Approve")
    assert fits(approvals, 0, "Alexandra Hernandez")


def test_a_period_without_hours_does_not_invite_closing(clerk):
    totals = clerk.go("Pay run").totals
    clerk.wait(lambda: totals.state.text().startswith("There are no hours to pay"))
    assert totals.close_period.property("kind") != "primary"
