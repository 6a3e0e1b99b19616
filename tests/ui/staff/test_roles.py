"""Each role does its own work in the window, with no more rights than it has."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QComboBox

from kiosk.desk.admin.operators import operators, remove_operator, save_operator
from kiosk.desk.attendance.punches import record_punch
from kiosk.desk.people.records import add_person, draft_person
from kiosk.desk.reception.visits import sign_in_visitor, sign_out_visitor
from kiosk.desk.reception.wardens import appoint_warden
from kiosk.errors import KioskError, NotAllowedError
from kiosk.store.tables.local import Alert
from kiosk.store.uuids import new_uuid
from kiosk.ui.pages.sign_in.page import SignInPage
from kiosk.ui.widgets.parts import button
from tests.ui.conftest import PASSCODE


@pytest.fixture(autouse=True)
def nothing_is_refused(monkeypatch):
    """Also catches a refusal that only a background task would see."""
    refusals = []
    monkeypatch.setattr(NotAllowedError, "__init__", lambda *text: refusals.append(text))
    yield
    assert not refusals


@pytest.fixture
def work_as(user, site):
    def work_as(role):
        save_operator(site, "Admin", "admin", PASSCODE)
        save_operator(site, "Robin", role, PASSCODE)
        user.open(site)
        user.sign_in("Robin")

    return work_as


def test_reception_enrolls_receives_visitors_and_takes_a_roll_call(user, work_as, site, enrolled, photos):
    record_punch(site, enrolled("s05", "Ada"), "in", "face", at=site.clock() - 3 * 86400)
    earlier = sign_in_visitor(site, draft_person("V1", "Regular", "visitor", "Acme"), "Ada", "Audit")[0]
    sign_out_visitor(site, earlier)
    work_as("reception")
    assert user.window.view.current == "today"
    user.go("Live")
    user.camera.subject = "s05"
    user.wait(lambda: user.window.view.pages["live"].name.text() == "Ada")
    user.camera.subject = None
    user.go("Enroll")
    for name, subject, answer in (("Bo", "s10", "Save"), ("Again", "s05", "Add to that person")):
        user.fill(Name=name)
        user.click("Next", "I agree", "Use photos…")
        user.choose_file(photos(subject, 5)[0])
        user.click(answer)

    today = user.go("Today")
    user.click("Sign in a visitor…")
    form = user.top
    form.activateWindow()
    user.wait(form.name.hasFocus)
    user.qtbot.keyClicks(form.name, "reg")
    user.wait(QApplication.activePopupWidget)
    user.qtbot.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Down)
    user.qtbot.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    user.wait(lambda: (form.name.text(), form.host.text()) == ("Regular", "Ada"))
    user.click("Sign in", "Close", "Sign in a visitor…")
    user.fill(Name="Guest")
    user.top.with_face.setChecked(True)
    user.click("Sign in", "Close", "I agree", "Use photos…")
    user.choose_file(photos("s34", 1)[0])
    user.click("Save", "Today", "Roll call", "Finish…", "Finish the roll call", "Sign out the doubtful…", "Sign out")
    user.wait(lambda: today.count.text() == "Staff: 0   Visitors: 2")
    today.visitors.table.selectRow(0)
    user.click("Sign out")
    today.tabs.setCurrentWidget(today.roll_calls)
    user.wait()
    today.tabs.currentWidget().table.selectRow(0)
    user.click("Open…")
    assert user.top.count.text() == "0 of 3 accounted for"
    people = [(person.name, samples) for person, samples in site.store.people.search()]
    assert people == [("Ada", 4), ("Bo", 1), ("Guest", 1), ("Regular", 0)]


def test_payroll_corrects_and_makes_every_export(user, work_as, site, clock, tmp_path):
    ada = add_person(site, draft_person("7", "Ada"))
    for way, at in (("in", "22 05:00"), ("out", "22 23:00"), ("in", "24 09:00")):
        record_punch(site, ada, way, "pin", at=clock.at(f"2027-02-{at}"))
    sign_in_visitor(site, draft_person("V1", "Guest", "visitor"), "Ada", "Audit")
    work_as("payroll")
    sheets = user.go("Timesheets")
    card = sheets.timecard

    def correct(action, **entries):
        user.click(action)
        user.fill(Reason="Checked", **entries)
        user.click("Save")

    correct("Accept shift…")
    card.days.choose(f"{ada.uuid} 2027-02-24")
    user.wait()
    correct("Add punch…", Time="17:00")
    card.punches.selectRow(1)
    correct("Move…", Time="16:00")
    card.punches.selectRow(0)
    correct("Void…")
    correct("Add punch…", Time="08:00")
    assert [row.cells[1] for row in card.punches.rows] == ["In", "Voided", "Out", "Voided"]
    assert [row.cells for row in sheets.table.rows] == [("Ada", "26:00", "")]
    for index in range(7):
        user.click("Export…")
        user.find(QComboBox, "What").setCurrentIndex(index)
        user.click("Export")
        user.choose_file(tmp_path / f"export{index}")
        assert sheets.banner.text().startswith("Wrote")
    user.click("Time clock", "Roll call")
    user.sign_in("Robin")
    user.click("Finish…", "Finish the roll call")
    assert site.store.logs.audit(1)[0][2:4] == ("Robin", "finish roll call")


def test_a_warden_ticks_and_finishes_a_roll_call_with_a_visitor(user, site):
    save_operator(site, "Admin", "admin", PASSCODE)
    add_person(site, draft_person("7", "Ada"))
    appoint_warden(site, "7", "0012345")
    sign_in_visitor(site, draft_person("V1", "Guest", "visitor"), "Ada", "Audit")
    user.open(site, locked=True)
    user.click("Roll call")
    user.enter("Name", "0012345")
    user.wait(lambda: [row.cells[1:3] for row in user.top.table.rows] == [("Guest", "Visitor of Ada")])
    user.top.table.clicked.emit(user.top.table.currentIndex())
    user.click("Finish…", "Finish the roll call")
    assert site.store.logs.audit(1)[0][2:6] == ("fire warden", "finish roll call", None, "1 of 1 accounted for")


def test_the_alert_strip_names_people_only_to_reception(user, work_as, site):
    mallory = add_person(site, draft_person("7", "Mallory"))
    site.alert(Alert(new_uuid(), "blocked", mallory.uuid, site.clock()))
    work_as("reception")
    window = user.window
    assert window.alert.text().endswith("came to the door: Mallory")
    window.alert.refresh()  # its result arrives after the lock
    window.lock()
    assert window.alert.text() == ""
    user.wait()
    assert (window.alert.text().endswith("came to the door"), window.alert.dismiss.isVisible()) == (True, False)
    window.report(KioskError("Mallory is blocked."))
    user.wait(lambda: "Something went wrong" in window.alert.text())
    assert "Mallory" not in window.alert.text()
    user.sign_in("Robin")
    user.click("Dismiss")
    assert (window.alert.text(), site.store.logs.audit(1)[0][2:4]) == ("", ("Robin", "dismiss alerts"))


def test_an_operator_who_is_removed_is_locked_out(user, work_as, site):
    work_as("payroll")
    remove_operator(site, operators(site)[1])
    user.wait(lambda: isinstance(user.window.view, SignInPage))
    assert user.window.view.name.text() == "Admin"


def test_a_query_on_the_gui_thread_is_caught(qtbot, site, queries_on_the_gui_thread):
    button("Count", site.store.people.count).click()
    assert "parts.py" in queries_on_the_gui_thread.pop()
