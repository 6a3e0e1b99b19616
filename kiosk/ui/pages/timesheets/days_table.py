"""The timecard's table: each day's times, hours and time line."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem

from kiosk.language import tr
from kiosk.ui.pages.timesheets.lines import CardLine
from kiosk.ui.pages.timesheets.pay_wording import KINDS_OF_HOURS, duration_if_any
from kiosk.ui.pages.timesheets.time_line import TimeScale
from kiosk.ui.shell.theme import colour, icon
from kiosk.ui.shell.wording import duration
from kiosk.ui.widgets.cells import PADDING, paint_ground, paint_two_lines, write
from kiosk.ui.widgets.table import Index, Row, TableView

DAY, TIMES, PAID = 0, 1, 2
TIME_LINE = PAID + 1 + len(KINDS_OF_HOURS)
NARROWEST_TIME_LINE = 190
SQUEEZED_TIME_LINE = 90  # it narrows this far so that no time is cut short
_LOCK = 16


class _Header(QHeaderView):
    def __init__(self, table: "DaysTable") -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._table = table
        self.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def paintSection(self, painter: QPainter, rect: QRect, index: int) -> None:
        if index != TIME_LINE:
            super().paintSection(painter, rect, index)
            return
        font = QFont(self.font())
        font.setPixelSize(12)
        painter.setFont(font)
        painter.setPen(colour("line"))
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        self._table.scale.paint_hours(painter, rect)


class _Painter(QStyledItemDelegate):
    def __init__(self, table: "DaysTable") -> None:
        super().__init__(table)
        self._table, self._lock = table, icon("lock-outline")

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        column, area = index.column(), option.rect
        line: CardLine = self._table.rows[index.row()].item
        painter.save()
        if line.day is None:
            painter.fillRect(area, colour("page"))
        paint_ground(painter, option)
        inner = area.adjusted(PADDING, 0, -2, 0)
        if column == TIME_LINE:
            self._table.scale.paint_bars(painter, area, line.bars)
        elif column == TIMES and line.times and line.remarks:
            paint_two_lines(painter, option, line.times, line.remarks, line.tone)
        elif column == TIMES:
            tone = line.tone if line.remarks or line.day is None else "text"
            write(painter, option, inner, line.times or line.remarks, tone)
        else:
            write(painter, option, inner, index.data(), "muted" if line.is_empty else "text", bold=line.day is None)
            if column == DAY and line.is_closed:
                self._lock.paint(painter, QRect(area.right() - _LOCK, area.center().y() - _LOCK // 2, _LOCK, _LOCK))
        painter.restore()


class DaysTable(TableView):
    """Each row's item is its CardLine. A kind of hours has a column if any were worked, and if there is room."""

    def __init__(self) -> None:
        headings = [tr("Day"), tr("In and out"), tr("Paid"), *map(tr, KINDS_OF_HOURS), tr("Time line")]
        super().__init__(tr("Days"), headings, tr("Choose a person."), wide=TIME_LINE)
        self.scale, self._headings = TimeScale.around(()), headings
        self.setHorizontalHeader(_Header(self))
        self.horizontalHeader().setSectionResizeMode(TIME_LINE, QHeaderView.ResizeMode.Stretch)
        self.setItemDelegate(_Painter(self))
        self.setVerticalScrollMode(TableView.ScrollMode.ScrollPerPixel)

    def show_lines(self, owner: str, lines: list[CardLine]) -> None:
        """`owner` is part of each row's key, so that the selection does not carry over to another person."""

        def cells(line: CardLine) -> tuple[str, ...]:
            paid = duration(line.hours.paid) if line.times or line.day is None else ""
            kinds = (duration_if_any(of(line.hours)) for of in KINDS_OF_HOURS.values())
            return line.title, "; ".join(filter(None, (line.times, line.remarks))), paid, *kinds, ""

        self.scale = TimeScale.around(bar for line in lines for bar in line.bars)
        self.show_rows([Row(f"{owner} {line.key}", line, cells(line)) for line in lines])
        for number, line in enumerate(lines):
            self.setRowHeight(number, 44 if line.times and line.remarks else 25 if line.is_empty else 32)
        self._fit_columns()
        self.horizontalHeader().viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()
        self.scrollTo(self.currentIndex())

    def bring_up(self, number: int) -> None:
        """Selects this line, and shows it with the days around it."""
        self.selectRow(number)
        self.updateGeometries()  # rows have only just got their heights
        self.scrollTo(self.currentIndex(), TableView.ScrollHint.PositionAtCenter)

    def _fit_columns(self) -> None:
        def width(column: int, texts: list[str]) -> int:
            longest = sorted({self._headings[column], *texts}, key=len)[-3:]
            return max(map(self.fontMetrics().horizontalAdvance, longest)) + 2 * PADDING + 4

        time_line = max(NARROWEST_TIME_LINE, self.width() // 3)
        room = self.width() - 16 - time_line  # 16 for the scroll bar
        lines: list[CardLine] = [row.item for row in self.rows]
        widths = {
            column: width(column, texts)
            for column in (DAY, *range(PAID, TIME_LINE))
            if any(texts := [row.cells[column] for row in self.rows]) or column <= PAID
        }
        widths[DAY] += _LOCK * any(line.is_closed for line in lines)
        room -= widths[DAY] + widths[PAID]
        wanted = width(TIMES, [text for line in lines for text in (line.times, line.remarks)])
        needed = min(width(TIMES, [line.times for line in lines]), room + time_line - SQUEEZED_TIME_LINE)
        widths[TIMES] = max(min(wanted, room), needed, 120)
        room -= widths[TIMES]
        for column in range(TIME_LINE):
            if column > PAID:
                room -= widths.get(column, 0)
                self.setColumnHidden(column, column not in widths or room < 0)
            self.setColumnWidth(column, widths.get(column, 0) or self.columnWidth(column))
