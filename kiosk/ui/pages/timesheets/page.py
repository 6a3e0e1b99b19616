"""The Timesheets page: everyone's totals for some dates, beside one person's timecard."""

from PySide6.QtWidgets import QCheckBox

from kiosk.desk.admin.kiosks import silent_doors
from kiosk.desk.admin.teams import employees
from kiosk.desk.attendance.pay.approvals import approvals_of
from kiosk.desk.attendance.pay.sheets import Timesheet
from kiosk.desk.attendance.punch_reports import day_of_report, waiting_reports
from kiosk.desk.attendance.timesheets import search_timesheets, timesheets
from kiosk.desk.people.records import display_name
from kiosk.desk.site import Site
from kiosk.language import tr
from kiosk.ui.pages.exports.dialog import ask_to_export
from kiosk.ui.pages.exports.punch_import import pick_punches
from kiosk.ui.pages.timesheets.timecard import Timecard
from kiosk.ui.shell.engine import Engine
from kiosk.ui.shell.page import Page
from kiosk.ui.shell.wording import duration
from kiosk.ui.widgets.banner import Banner
from kiosk.ui.widgets.layouts import Split, column, growing, holder, row
from kiosk.ui.widgets.parts import button, label
from kiosk.ui.widgets.pickers.departments import DepartmentFilter
from kiosk.ui.widgets.pickers.people import search_field
from kiosk.ui.widgets.pickers.periods import Dates, PeriodPicker
from kiosk.ui.widgets.table import PAGE, Row, TableView


def _rows(site: Site, dates: Dates, sheets: list[Timesheet]) -> list[Row]:
    """Each item is a timesheet with its dates, so that a card is never drawn against other dates than its own."""
    reports, approved = waiting_reports(site), approvals_of(site, *dates, sheets)

    def line(sheet: Timesheet) -> Row:
        uuid = sheet.person.uuid
        reported = {day_of_report(site, report, sheet.days) for report in reports.get(uuid, ())}
        reported -= {day.date for day in sheet.days if day.flags}
        faults = sheet.unresolved + sum(dates[0] <= day <= dates[1] for day in reported)
        state = f"⚠ {faults}" if faults else "✓" if uuid in approved else ""
        cells = display_name(sheet.person), duration(sheet.hours.paid), state
        return Row(uuid, (sheet, dates), cells, "warn" if faults else "")

    return list(map(line, sheets))


def _without_hours(site: Site, dates: Dates, text: str, department: str) -> list[Timesheet]:
    """A search also finds people who have nothing on these dates, so that something can be entered for them."""
    found = {person.uuid: person for person in employees(site, text, department, PAGE)}
    listed = {sheet.person.uuid for sheet in timesheets(site, *dates, found)}
    return [Timesheet(person, []) for uuid, person in found.items() if uuid not in listed]


class TimesheetsPage(Page):
    def __init__(self, site: Site, engine: Engine) -> None:
        super().__init__(site, engine)
        self.period, self.department = PeriodPicker(self, recent=True), DepartmentFilter(self)
        self.search, self.flagged = search_field(self._load), QCheckBox(tr("Flagged"))
        nobody = tr("No hours here. Try other dates, or search for someone by name.")
        self.table = TableView(tr("Totals"), [tr("Name"), tr("Paid"), ""], nobody)
        self.table.first_page = self.screen().size().height() // 24  # few, since each row costs a count
        self.timecard, self.doors = Timecard(self), Banner()
        self.table.chosen.connect(self._show_person)
        for changed in (self.period.changed, self.flagged.toggled):
            changed.connect(self._load)
        heading = row(label(tr("Timesheets"), "title", wrap=False), None, self.department, self.period)
        heading.addWidget(button(tr("Export…"), self._export))
        importer = button(tr("Import punches…"), lambda: pick_punches(self))
        filters = row(growing(self.search), self.flagged)
        filters.setContentsMargins(0, 0, 14, 0)  # or the tick's label would run into the timecard's heading
        totals = holder(column(filters, self.table, importer, spacing=6))
        totals.setMinimumWidth(290)  # so that names stay whole on the smallest screen
        importer.setVisible(site.may("payroll"))
        body = Split(totals, self.timecard, (2, 5), widest_first=340)
        self.setLayout(column(heading, self.doors, body, self.banner, margin=16))

    def refresh(self) -> None:
        self.period.load(self._load)
        self.department.load()
        self.run(lambda: silent_doors(self.site), lambda silent: self.doors.say(" ".join(silent), "warn"))

    def _load(self) -> None:
        if (dates := self.period.dates) is None:
            return
        site, text, department = self.site, self.search.text().strip(), self.department.chosen

        def fetch(limit: int, offset: int) -> list[Row]:
            sheets = search_timesheets(site, *dates, text, limit, offset, department)
            if text and not offset:
                listed = {sheet.person.uuid for sheet in sheets}
                sheets += [s for s in _without_hours(site, dates, text, department) if s.person.uuid not in listed]
            return _rows(site, dates, sheets)

        if self.flagged.isChecked():
            self.table.load_all(lambda: [entry for entry in fetch(-1, 0) if entry.tone])
        else:
            self.table.load(fetch)

    def _show_person(self) -> None:
        if self.table.selected:
            sheet, dates = self.table.selected
            self.timecard.show_sheet(sheet, dates, self.period.periods)
        elif self.table.rows:
            self.table.selectRow(0)
        else:
            self.timecard.show_nobody()

    def _export(self) -> None:
        if dates := self.period.dates:
            chosen = self.table.selected[0].person if self.table.selected else None
            ask_to_export(self, *dates, department=self.department.chosen, person=chosen)
