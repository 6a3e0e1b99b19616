"""Admin's audit log: its filters, a line for each entry, and the chosen entry's values in full."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QPlainTextEdit

from kiosk.desk.admin.audit import AuditFilter, audit_choices, audit_entries
from kiosk.desk.admin.kiosks import door_labels
from kiosk.desk.attendance.timesheets import period
from kiosk.desk.people.records import display_name, people_by_uuid
from kiosk.desk.site import Site
from kiosk.desk.types import AuditEntry
from kiosk.exchange.payroll.exports import export
from kiosk.exchange.payroll.request import ALL_DATES
from kiosk.language import tr
from kiosk.ui.pages.admin.audit_wording import SHOWN_AS, as_title, detail, summary, values
from kiosk.ui.pages.exports.pdf import draw_pdf
from kiosk.ui.shell import wording
from kiosk.ui.shell.engine import Engine
from kiosk.ui.shell.page import Page
from kiosk.ui.widgets.dialogs import ask, pick_target, when_edited
from kiosk.ui.widgets.layouts import column, growing, holder, row
from kiosk.ui.widgets.parts import button, choice, field, label
from kiosk.ui.widgets.pickers.dates import from_and_to
from kiosk.ui.widgets.table import Row, TableView

DOOR_COLUMN = 1


def _text_box(name: str) -> QPlainTextEdit:
    box = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    box.setAccessibleName(name)
    box.setFixedHeight(80)
    box.setProperty("kind", "field")
    return box


def _filter(name: str, everything: str) -> QComboBox:
    box = choice(name, {"": everything})
    box.setMinimumWidth(110)
    box.setMaxVisibleItems(20)
    return box


def _offer(box: QComboBox, names: list[str], written: Callable[[str], str] = str) -> None:
    """The log only grows, so names are only added, and the chosen one stays chosen."""
    box.blockSignals(True)
    for place, name in enumerate(names, 1):
        if box.findData(name) < 0:
            box.insertItem(place, written(name), name)
    box.blockSignals(False)
    box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 40)


class AuditPanel(Page):
    def __init__(self, site: Site, engine: Engine) -> None:
        super().__init__(site, engine)
        headings = [tr("Time"), tr("Door"), tr("Operator"), tr("Action"), tr("Person"), tr("Detail")]
        self.table = TableView(tr("Audit"), headings, "", wide=5)
        self.table.chosen.connect(self._show_entry)
        self._heading = label("", "heading")
        self._boxes = [_text_box(name) for name in (tr("Old value"), tr("New value"), tr("Reason"))]
        boxes = [growing(holder(column(label(box.accessibleName(), "muted"), box, spacing=2))) for box in self._boxes]
        self._search = field(tr("Search"), hint=tr("Name, ID or any word"))
        self._operator, self._action = _filter(tr("Operator"), tr("Anyone")), _filter(tr("Action"), tr("Any action"))
        self._when = choice(tr("Dates"), {"": tr("Any date"), "chosen": tr("From… to…")})
        self._days = from_and_to(site.today() - timedelta(30), site.today())
        self._days_row = holder(
            row(label(tr("From"), wrap=False), self._days[0], label(tr("to"), wrap=False), self._days[1], None)
        )
        self._days_row.hide()
        self._when.currentIndexChanged.connect(lambda index: self._days_row.setVisible(bool(index)))
        for part in (self._search, self._operator, self._action, self._when, *self._days):
            when_edited(part, self._load)
        exporter = button(tr("Export…"), self._export, icon_name="file-export")
        filters = row(
            growing(self._search, 3), growing(self._operator, 2), growing(self._action, 2), self._when, exporter
        )
        parts = filters, self._days_row, self.banner, self.table, self._heading, row(*boxes)
        self.setLayout(column(*parts, spacing=4, margin=4))

    @property
    def _wanted(self) -> AuditFilter:
        operator, action = self._operator.currentData(), self._action.currentData()
        return AuditFilter(self._search.text(), operator, action, shown_as=SHOWN_AS)

    @property
    def _dates(self) -> tuple[date, date]:
        return (self._days[0].answer(), self._days[1].answer()) if self._when.currentData() else ALL_DATES

    def refresh(self) -> None:
        def offer(choices: tuple[list[str], list[str]]) -> None:
            _offer(self._operator, choices[0])
            _offer(self._action, choices[1], as_title)

        self._load()
        self.run(lambda: audit_choices(self.site), offer)

    def _load(self) -> None:
        is_filtered = self._wanted != AuditFilter(shown_as=SHOWN_AS) or self._when.currentData()
        self.table.empty = (
            tr("No entry fits. Try other words or dates.") if is_filtered else tr("Nothing has been done yet.")
        )
        self.table.load(partial(self._rows, self._wanted, self._dates))

    def _export(self) -> None:
        site, wanted, dates = self.site, self._wanted, self._dates

        def write(path: Path) -> None:
            self.banner.say(tr("Exporting…"), "neutral")
            self.run(
                lambda: len(export(site, "audit", *dates, path, draw_pdf=draw_pdf, audit=wanted).rows),
                lambda count: self.banner.say(tr("Wrote {count} rows to {file}.", count=count, file=path), "good"),
            )

        formats = choice(tr("Format"), {"csv": "CSV", "xlsx": tr("Excel workbook"), "pdf": "PDF", "json": "JSON"})
        ask(
            self,
            tr("Export"),
            [formats],
            lambda ending: f"audit-{site.today()}.{ending}",
            lambda name: pick_target(self, tr("Export"), name, write),
            note=tr("Every entry that fits the search and the filters."),
        )

    def _rows(self, wanted: AuditFilter, dates: tuple[date, date], limit: int, offset: int) -> list[Row]:
        site, (start, end) = self.site, period(self.site, *dates)
        entries = audit_entries(site, limit, offset, wanted._replace(start=start, end=end))
        people = people_by_uuid(site, [entry.person for entry in entries if entry.person])
        doors = door_labels(site, {entry.kiosk for entry in entries})

        def cells(entry: AuditEntry) -> tuple[str, ...]:
            time, door = wording.moment(site, entry.at), doors.get(entry.kiosk, "")
            name = display_name(people.get(entry.person)) if entry.person else ""
            return time, door, entry.operator, as_title(entry.action), name, summary(entry)

        return [Row(entry.uuid, entry, cells(entry)) for entry in entries]

    def _show_entry(self) -> None:
        if (entry := self.table.selected) is None and self.table.rows:
            self.table.selectRow(0)
            return
        # A kiosk that has always been alone would say “This kiosk” on every line, and take room from the detail.
        is_alone = all(line.cells[DOOR_COLUMN] == tr("This kiosk") for line in self.table.rows)
        self.table.setColumnHidden(DOOR_COLUMN, is_alone)
        self._heading.setText(" · ".join(filter(None, (as_title(entry.action), detail(entry)))) if entry else "")
        for box, text in zip(self._boxes, (*values(entry), entry.reason) if entry else ("", "", ""), strict=True):
            if box.toPlainText() != text:  # setting the same text again would scroll it back to the top
                box.setPlainText(text)
