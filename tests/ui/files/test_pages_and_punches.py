import subprocess
import sys
from datetime import date

import pytest
from PySide6.QtWidgets import QComboBox

from kiosk.desk.attendance.pay.closing import close_period
from kiosk.desk.attendance.punches import record_punch
from kiosk.desk.people.records import add_person, draft_person
from kiosk.store.tables.punches import Punch
from kiosk.ui.pages.admin.audit import AuditPanel
from tests.ui.staff.test_admin import open_tab

NAMES = ("Zoë <b>Łukasz</b>", "Иван Петров", "Νίκη")


@pytest.fixture
def nights(site, clock):
    for number, name in enumerate(NAMES):
        person = add_person(site, draft_person(str(number), name))
        record_punch(site, person, "in", "face", at=clock.at("2026-03-02 22:00"))
        record_punch(site, person, "out", "manual", at=clock.at("2026-03-03 06:30"))
    close_period(site, date(2026, 3, 2), date(2026, 3, 8))


def test_timecards_have_a_page_each_and_the_same_bytes_in_every_run(nights, read_pdf, tmp_path):
    files = tmp_path / "first.pdf", tmp_path / "second.pdf"
    for path in files:
        dates = "--from", "2026-03-02", "--to", "2026-03-08"
        subprocess.run([sys.executable, "-m", "kiosk", "export", "timecard", *dates, "-o", path], check=True)
    assert files[0].read_bytes() == files[1].read_bytes()
    assert b"Date" not in read_pdf("pdfinfo", "-meta", files[0]) + read_pdf("pdfinfo", files[0])
    pages = read_pdf("pdftotext", "-layout", files[0], "-").decode().split("\f")[:-1]
    assert sorted(page.splitlines()[0].strip() for page in pages) == sorted(NAMES)
    for words in ("Mon 2026-03-02 22:00–06:30* (+1) 8:30 8:30", "Total 8:30 8:30", "signature", "is closed"):
        assert words in " ".join(pages[0].split())


def test_an_attlog_is_previewed_and_imported(nights, admin, site, tmp_path):
    days = "2026-03-04", "2026-04-01"
    lines = [f"{who}\t{day} {time}\n" for who in (1, 77) for day in days for time in ("09:00\t1\t0", "17:00\t1\t1")]
    (tmp_path / "1_attlog.dat").write_text("".join(lines))
    page = admin.go("Timesheets")
    admin.click("Import punches…")
    admin.choose_file(tmp_path / "1_attlog.dat")
    assert admin.top.report.summary.text().endswith("2 new, 0 here already, 6 left out.")
    assert admin.unnamed_controls() == []
    admin.click("Import")
    assert page.banner.text() == "Punches imported: 2."
    assert len(site.store.db.select(Punch, "WHERE method = 'imported'")) == 2


def test_the_audit_log_is_filtered_and_exported(nights, admin, read_pdf, tmp_path):
    panel = open_tab(admin, "Audit").findChild(AuditPanel)
    admin.find(QComboBox, "Action").setCurrentText("Punch")
    admin.fill(Search="иван")
    admin.wait(lambda: [row.cells[3:5] for row in panel.table.rows] == [("Punch", "Иван Петров")])
    admin.click("Export…")
    admin.find(QComboBox, "Format").setCurrentText("PDF")
    admin.click("Export")
    admin.choose_file(tmp_path / "audit.pdf")
    text = read_pdf("pdftotext", tmp_path / "audit.pdf", "-").decode()
    assert "Иван" in text and "Νίκη" not in text and "Entries: 1." in text
