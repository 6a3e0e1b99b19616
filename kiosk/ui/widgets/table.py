"""A read-only list that loads a page at a time, off the GUI thread."""

import html
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QScroller, QTableView, QWidget

from kiosk.ui.shell.tasks import describe, in_background
from kiosk.ui.shell.theme import colour
from kiosk.ui.widgets.layouts import growing

PAGE = 100
WIDE_PX = 220  # the least width of the wide column, while there is room
YIELDS_TO_PX = 150  # while room is short, the wide column narrows to this before any other does
NARROWEST_PX = 84  # rather than cut a column further, the list scrolls sideways
AIR_PX = 36  # the most that a column gains from spare room
_HOURS = re.compile(r"[−+]?\d+:\d\d")
_FIGURE_SPACE = "\u2007"  # as wide as a digit
Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole


class Row(NamedTuple):
    key: str  # keeps the selection across reloads
    item: Any
    cells: Sequence[str]
    tone: str = ""  # a theme colour, or "bold"


class _Model(QAbstractTableModel):
    def __init__(self, headings: Sequence[str]) -> None:
        super().__init__()
        self.headings, self.rows = headings, list[Row]()
        self.figures: dict[int, int] = {}  # for each column of hours, the length of its longest

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        return self.headings[section] if role == 0 and orientation == Qt.Orientation.Horizontal else None

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if role == 0:  # DisplayRole. Qt calls this very often, and comparing with a number is faster
            column = index.column()  # hours are padded on the left, so that their colons line up
            return self.rows[index.row()].cells[column].rjust(self.figures.get(column, 0), _FIGURE_SPACE)
        if role == _ROLE.ToolTipRole and len(text := self.rows[index.row()].cells[index.column()]) > 12:
            return f"<p>{html.escape(text)}</p>"  # the cell may be cut short
        if role in (_ROLE.FontRole, _ROLE.ForegroundRole) and (tone := self.rows[index.row()].tone):
            if role == _ROLE.ForegroundRole:
                return None if tone == "bold" else colour(tone)
            font = QFont()
            font.setBold(tone == "bold")
            return font
        return None


def _fitted(wanted: dict[int, int], room: int, wide: int, widest: int) -> dict[int, int]:
    """Spare room goes to the last column, so that on a wide screen a name stays close to its figures."""
    widths = dict(wanted)
    if wide in widths:
        rest = room - sum(widths.values()) + widths[wide]
        widths[wide] = max(min(rest, widest), min(widths[wide], YIELDS_TO_PX))
    longest = max(widths.values())
    while sum(widths.values()) > room and longest > NARROWEST_PX:
        longest -= 2
        widths = {column: min(width, longest) for column, width in widths.items()}
    if (spare := room - sum(widths.values())) > 0:
        widths = {column: width + min(spare // len(widths), AIR_PX) for column, width in widths.items()}
        widths[max(widths)] += room - sum(widths.values())
    return widths


class TableView(QTableView):
    chosen = Signal()  # the selection, or the selected row's contents, changed

    def __init__(self, name: str, headings: Sequence[str], empty: str, wide: int = 0) -> None:
        """`empty` says what to do while there are no rows; column `wide` gives way first when room is short."""
        super().__init__()
        self.empty, self._message, self._wide = empty, "", wide
        self.first_page = PAGE  # how many rows to load at first; they must more than fill the list
        self._model = _Model(headings)
        self._wanted_widths, self._widest = list[int](), WIDE_PX
        self._fetch: Callable[[int, int], list[Row]] = lambda limit, offset: []
        self._loading, self._reload, self._next_offset = False, False, 0
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setProperty("kind", "list")
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(36)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setMinimumSectionSize(24)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.selectionModel().selectionChanged.connect(self.chosen)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self._measure_columns()
        growing(self)

    def enlarge_for_touch(self) -> None:
        self.setProperty("touch", True)
        self.verticalHeader().setDefaultSectionSize(56)
        self.setWordWrap(True)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        QScroller.grabGesture(self.viewport())

    @property
    def rows(self) -> list[Row]:
        return self._model.rows

    @property
    def selected(self) -> Any:
        """The selected row's item, or None."""
        indexes = self.selectionModel().selectedRows()
        return self.rows[indexes[0].row()].item if indexes else None

    @property
    def all_selected(self) -> list[Any]:
        """The items of a table that allows several rows to be selected."""
        ranges = self.selectionModel().selection()
        numbers = {number for part in ranges.toList() for number in range(part.top(), part.bottom() + 1)}
        return [self.rows[number].item for number in sorted(numbers)]

    def enables(self, *actions: QWidget) -> None:
        """These can be used only while a row is selected."""
        for action in actions:
            action.setEnabled(False)
            self.chosen.connect(lambda action=action: action.setEnabled(self.selected is not None))

    def say(self, text: str) -> None:
        """Shows this instead of any rows, until rows are shown again."""
        self.show_rows([])
        self._message = text

    def show_headings(self, headings: Sequence[str]) -> None:
        """As many as before."""
        self._model.headings = headings
        self._model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(headings) - 1)

    def choose(self, key: str) -> bool:
        """Selects the row that has this key. Returns whether there is one."""
        if (number := next((number for number, row in enumerate(self.rows) if row.key == key), None)) is not None:
            self.selectRow(number)
            self.scrollTo(self.currentIndex())
        return number is not None

    def show_rows(self, rows: list[Row]) -> None:
        key = next((self.rows[index.row()].key for index in self.selectionModel().selectedRows()), None)
        scrolled, self._message = self.verticalScrollBar().value(), self.empty
        if same_rows := bool(rows) and [row.key for row in rows] == [row.key for row in self.rows]:
            self._model.rows = rows  # no reset, because a reset would cancel a tap that has begun
            self._model.dataChanged.emit(
                self._model.index(0, 0), self._model.index(len(rows) - 1, len(rows[0].cells) - 1)
            )
            self.chosen.emit()
        else:
            self._model.beginResetModel()
            self._model.rows = rows
            self._model.endResetModel()
        self._measure_columns()
        self._share_room()
        self.verticalScrollBar().setValue(scrolled)
        if not same_rows and (key is None or not self.choose(key)):
            self.chosen.emit()
        elif not same_rows:
            self.verticalScrollBar().setValue(scrolled)  # selecting a row scrolls to it

    def _measure_columns(self) -> None:
        metrics, sample = self.fontMetrics(), self.rows[:PAGE] + self.rows[-PAGE:]
        least, self._wanted_widths = self.horizontalHeader().minimumSectionSize(), []
        for column, heading in enumerate(self._model.headings):
            lines = {line for row in sample for line in row.cells[column].splitlines()}
            is_hours = all(map(_HOURS.fullmatch, lines))
            self._model.figures[column] = max(map(len, lines), default=0) if is_hours else 0
            longest = max(map(metrics.horizontalAdvance, [heading, *sorted(lines, key=len)[-3:]]))
            self._wanted_widths.append(max(longest + 24, least))
        self._widest = max(self._widest, self._wanted_widths[self._wide])  # or each search would jolt the columns

    def _share_room(self) -> None:
        widths = {
            column: wanted if column == self._wide else min(wanted, self.width() // 3)
            for column, wanted in enumerate(self._wanted_widths)
            if not self.isColumnHidden(column)
        }
        if self._stretches_columns():
            widths.pop(self._wide, None)
        else:
            widths = _fitted(widths, self.viewport().width(), self._wide, self._widest)
        for column, width in widths.items():
            self.setColumnWidth(column, width)

    def _stretches_columns(self) -> bool:
        """Such a list, as the rota and the timecard are, shares out its room in its own way."""
        header = self.horizontalHeader()
        return QHeaderView.ResizeMode.Stretch in map(header.sectionResizeMode, range(header.count()))

    def setColumnHidden(self, column: int, hide: bool) -> None:
        super().setColumnHidden(column, hide)
        if not self._stretches_columns():
            self._share_room()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if not self._stretches_columns():
            self._share_room()

    def load(self, fetch: Callable[[int, int], list[Row]]) -> None:
        """`fetch(limit, offset)` runs off the GUI thread, and again as the user scrolls to the end."""
        self._fetch, self._reload = fetch, self._loading
        if not self._loading:
            self._request(max(self.first_page, min(len(self.rows), 5 * PAGE)), 0)

    def load_all(self, fetch: Callable[[], list[Row]]) -> None:
        self.load(lambda limit, offset: [] if offset else fetch())

    def _scrolled(self, value: int) -> None:
        if self._next_offset and not self._loading and value >= self.verticalScrollBar().maximum() - 20:
            self._request(PAGE, self._next_offset)

    def _request(self, limit: int, offset: int) -> None:
        def arrived(rows: list[Row]) -> None:
            self._next_offset = offset + limit if rows else 0
            self.show_rows(self.rows + rows if offset else rows)
            self._loading = False
            if self._reload:
                self.load(self._fetch)

        def failed(error: BaseException) -> None:
            arrived([])
            self._message = describe(error)

        self._loading, fetch = True, self._fetch
        in_background(self, lambda: fetch(limit, offset), arrived, failed)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("muted"))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(24, 0, -24, 0), flags, self._message)
