import pytest
from PySide6.QtWidgets import QPlainTextEdit

from kiosk.desk.admin import backups
from kiosk.desk.admin.job_status import note_job_result
from kiosk.desk.admin.operators import operators, save_operator
from kiosk.desk.attendance.corrections import add_punch
from kiosk.desk.attendance.punches import record_punch
from kiosk.desk.people.records import add_person, draft_person, edit_person
from kiosk.store.replication.kiosks import Kiosks, Position
from kiosk.store.tables.audit import AuditEntry
from kiosk.store.tables.local import KioskStatus
from kiosk.store.tables.people import Operator
from kiosk.store.uuids import new_uuid
from kiosk.ui.pages.admin.audit import AuditPanel
from kiosk.ui.pages.admin.audit_wording import summary
from kiosk.ui.pages.admin.operators import OperatorsPanel
from kiosk.ui.pages.sign_in.first_start import FirstStartPage
from kiosk.ui.shell.languages import speak, use_locale
from tests.ui.conftest import PASSCODE


def open_tab(admin, title):
    tabs = admin.go("Admin").tabs
    tabs.setCurrentIndex([tabs.tabText(index) for index in range(tabs.count())].index(title))
    admin.qtbot.wait(1)
    admin.wait()
    return tabs.currentWidget()


def test_audit_shows_the_door_the_values_and_the_reason_on_a_small_screen(admin, site, clock):
    def later():
        clock.now += 1
        return clock.now

    Kiosks(site.store.db).save(KioskStatus("gate", "Gate", 0, 0, False, 0, None, None))
    ada = add_person(site, draft_person("7", "Ada"))
    later()
    edit_person(site, ada, ada._replace(name="<b>Ada</b>", company="Acme"))
    for door in ("gone-123456", "gate"):
        site.store.db.add(AuditEntry(new_uuid(), later(), "Bo", "backup", None, "", kiosk=door))
    add_punch(site, ada, later() - 3600, "in", "Queue", instead_of=record_punch(site, ada, "in", "pin").punch)
    admin.window.resize(1024, 600)
    table = open_tab(admin, "Audit").findChild(AuditPanel).table

    def values():
        return [admin.find(QPlainTextEdit, name).toPlainText() for name in ("Old value", "New value", "Reason")]

    assert [row.cells[1] for row in table.rows[:3]] == ["This kiosk", "Gate", "Door 123456"]
    assert values() == ["In on 01/03/2027 08:00", "In on 01/03/2027 07:00", "Queue"]
    table.selectRow(3)
    assert values() == ["Name: Ada\nCompany: (none)", "Name: <b>Ada</b>\nCompany: Acme", ""]
    assert (admin.window.size().toTuple(), admin.unnamed_controls()) == ((1024, 600), [])


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        (("setting", "rounding_minutes for A from 2027-03-08", "0", "5"), "Rounding for A from 08/03/2027 · 0 → 5"),
        (("setting", "liveness", "on", "quick"), "Liveness check · On → Quick"),
        (("setting", "site_name", "", "paid: True"), "Organisation · (none) → paid: True"),
        (("close period", "2027-02-01 to 2027-02-14", "", ""), "01/02/2027 to 14/02/2027"),
        (("correction", "void", "out at 2027-03-01 17:05:00+01:00", ""), "Void · Out on 01/03/2027 17:05 → (none)"),
        (("edit person", "", "blocked: False\nid: 7", "blocked: True\nid: 7"), "Blocked: No → Yes"),
        (("add person", "", "", "id: 2027-03-01\nname: True"), "ID: 2027-03-01, Name: True"),
        (("save pattern", "", "", "first_day: 0001-01-01"), "From: the start"),
        (("sign in visitor", "", "", "in_at: 2027-03-01 09:30:00+01:00"), "Signed in: 01/03/2027 09:30"),
        (("save document", "Rule 2027-99-99, version 1", "", ""), "Rule 2027-99-99, version 1"),
    ],
)  # fmt: skip
def test_audit_entries_read_in_the_windows_words_and_leave_peoples_own_text_alone(qapp, stored, shown):
    use_locale("en_GB")
    speak("en")
    assert summary(AuditEntry("", 0, "Bo", stored[0], None, *stored[1:])) == shown


def test_the_audit_search_finds_a_setting_by_the_words_that_are_shown(admin, site):
    site.settings.set("linger_seconds", "10")
    table = open_tab(admin, "Audit").findChild(AuditPanel).table
    admin.fill(Search="stranger alert")
    admin.wait(lambda: [row.cells[-1] for row in table.rows] == ["Stranger alert · 30 → 10"])


def test_admin_shows_backlogs_and_the_failures_that_the_strip_does_not(admin, site):
    warnings = admin.go("Admin").warnings
    admin.window.jobs.problems["Own"] = "Own failed."
    note_job_result(site, "Own", "Own failed.")
    note_job_result(site, "Other", "Other failed.")  # as `face-kiosk run` does
    admin.wait(lambda: admin.window.status.text() == "Own failed." and "Other failed." in warnings.jobs.text())
    assert "Own" not in warnings.jobs.text()
    note_job_result(site, "Other", "")
    site.store.events.subscribe("webhook")
    record_punch(site, add_person(site, draft_person("7", "Ada")), "in", "pin")
    admin.wait(lambda: warnings.jobs.text().startswith("Events for the webhook: 1 waiting."))


def test_operators_are_said_to_be_shared_and_namesakes_can_become_one(admin, site):
    panel = open_tab(admin, "Operators").findChild(OperatorsPanel)
    assert (panel.shared.isVisible(), panel.same_name.text()) == (False, "")
    Kiosks(site.store.db).move_to(Position("site", site.store.db.kiosk))
    for role in ("reception", "payroll"):
        site.store.db.add(Operator(new_uuid(), "Robin", role, "digest"))
    admin.wait(lambda: panel.shared.isVisible() and "called “Robin”," in panel.same_name.text())
    panel.table.selectRow(1)
    admin.click("Change…")
    admin.fill(Passcode=PASSCODE)
    admin.click("Save")
    assert ([known.name for known in operators(site)], panel.same_name.text()) == (["Admin", "Robin"], "")


def test_restoring_a_backup_without_operators_leads_to_the_first_start(user, site, tmp_path):
    backups.back_up(site, tmp_path / "empty.backup", PASSCODE)
    save_operator(site, "Admin", "admin", PASSCODE)
    window = user.open(site)
    user.sign_in()
    backups.restore_over(site, tmp_path / "empty.backup", PASSCODE)
    user.wait(lambda: isinstance(window.view, FirstStartPage))
    user.fill(Admin_passcode=PASSCODE, Once_more="a typo")
    user.click("Start")
    assert ("differ" in window.view.banner.text(), operators(site)) == (True, [])
