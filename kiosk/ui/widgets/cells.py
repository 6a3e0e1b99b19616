"""Paints the cells of lists that show more than one line of plain text."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from kiosk.ui.shell.theme import colour
from kiosk.ui.widgets.table import Index, TableView

PADDING = 8


def paint_ground(painter: QPainter, option: QStyleOptionViewItem) -> None:
    if option.state & QStyle.StateFlag.State_Selected:
        painter.fillRect(option.rect, colour("accent_soft"))
    painter.setPen(colour("line"))
    painter.drawLine(option.rect.bottomLeft(), option.rect.bottomRight())


def write(
    painter: QPainter,
    option: QStyleOptionViewItem,
    area: QRect,
    text: str,
    tone: str,
    *,
    bold: bool = False,
    small: bool = False,
    centred: bool = False,
) -> None:
    """One line. If it does not fit, its middle is left out, since a surname or a time often comes last."""
    font = QFont(option.font)
    font.setBold(bold)
    if small:
        font.setPixelSize(13)
    painter.setFont(font)
    painter.setPen(colour(tone))
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, area.width())
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter if centred else Qt.AlignmentFlag.AlignVCenter, fitted)


def paint_two_lines(painter: QPainter, option: QStyleOptionViewItem, first: str, second: str, tone: str) -> None:
    """The second line is smaller, and has the tone."""
    area, half = option.rect.adjusted(PADDING, 0, -2, 0), option.rect.height() // 2
    write(painter, option, area.adjusted(0, 3, 0, -half), first, "text")
    write(painter, option, area.adjusted(0, half, 0, -3), second, tone, small=True)


class TwoLineCells(QStyledItemDelegate):
    """For a column whose texts have two lines."""

    def __init__(self, table: TableView) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._table.rows[index.row()]
        first, _, second = row.cells[index.column()].partition("\n")
        painter.save()
        paint_ground(painter, option)
        paint_two_lines(painter, option, first, second, row.tone or "muted")
        painter.restore()
