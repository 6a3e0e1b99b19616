"""What reaches the screen and the paper, read back from the pixels."""

import gc
from datetime import date

import cv2
import numpy as np
import pytest
from PySide6.QtCore import QDate, QMarginsF, QPoint, QSizeF, Qt
from PySide6.QtGui import QIcon, QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QAbstractItemView, QApplication, QCompleter, QDateEdit, QWidget

from kiosk.ui.shell.theme import apply_theme, colour
from kiosk.ui.widgets.layouts import column, holder
from kiosk.ui.widgets.parts import button, choice, field
from kiosk.ui.widgets.pickers.dates import DateField
from kiosk.ui.widgets.printing import draw_badge
from kiosk.ui.widgets.table import Row, TableView
from kiosk.vision.badges import read_codes
from tests.ui.conftest import pixels_of

CODE = "FK-ABCDEFGHIJKLMNOPQRSTUV23"


@pytest.mark.parametrize(
    "millimetres", [(54, 101), (62, 100), (101, 54), (62, 62), (62, 29), (29, 90), (86, 54), (210, 297)]
)
def test_the_badge_can_be_read_from_any_page(millimetres, qapp, tmp_path, read_pdf):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "label.pdf"))
    printer.setPageSize(
        QPageSize(QSizeF(*millimetres), QPageSize.Unit.Millimeter, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    printer.setPageMargins(QMarginsF(2, 3, 2, 3), QPageLayout.Unit.Millimeter)
    draw_badge(printer, "VISITOR", "Sample Alpha", ["Acme", "Host: Ada"], CODE)
    dots = read_pdf("pdftoppm", "-mono", "-r", "203", tmp_path / "label.pdf")  # the lowest resolution of label printers
    assert read_codes(cv2.imdecode(np.frombuffer(dots, np.uint8), cv2.IMREAD_GRAYSCALE)) == [CODE]


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("kind", ["drop-down", "editable", "suggestions", "calendar"])
def test_the_highlighted_row_of_a_pop_up_stands_out_and_can_be_read(theme, kind, qtbot):
    picker, entry, day = (
        choice("Role", {"a": "Admin", "b": "Payroll"}, "b"),
        field("Name"),
        QDateEdit(QDate(2027, 1, 13)),
    )
    picker.setEditable(kind == "editable")
    entry.setCompleter(QCompleter(["Ada", "Abe"], entry))
    day.setCalendarPopup(True)
    qtbot.addWidget(window := holder(column(picker, entry, day)))
    apply_theme(theme, window)
    window.show()
    if kind == "calendar":
        qtbot.mouseClick(day, Qt.MouseButton.LeftButton, pos=QPoint(day.width() - 10, 15))
    elif kind == "suggestions":
        entry.completer().complete()
        qtbot.keyClick(entry.completer().popup(), Qt.Key.Key_Down)
    else:
        picker.showPopup()
    popup = QApplication.activePopupWidget()
    view = popup if isinstance(popup, QAbstractItemView) else popup.findChild(QAbstractItemView)
    whole = pixels_of(popup.grab().toImage()).astype(int)
    place = view.visualRect(view.currentIndex()).translated(view.viewport().mapTo(popup, QPoint()))
    popup.close()
    row = whole[place.top() + 2 : place.bottom() - 2, place.left() + 2 : place.right() - 2]
    plain = whole.max() if theme == "light" else whole.min()
    assert abs(np.median(row) - plain) > 90  # the row stands out from the other rows
    assert np.abs(row - np.median(row)).max() > 90  # its text stands out from its background


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_calendar_shows_every_day_whole_and_none_in_red(theme, qtbot):
    qtbot.addWidget(window := holder(column(day := DateField("Day", date(2027, 1, 13)))))
    apply_theme(theme, window)
    window.show()
    qtbot.mouseClick(day, Qt.MouseButton.LeftButton, pos=QPoint(day.width() - 10, 15))
    popup = QApplication.activePopupWidget()
    view = popup.findChild(QAbstractItemView)
    last = view.visualRect(view.model().index(view.model().rowCount() - 1, view.model().columnCount() - 1))
    picture = popup.grab().toImage()
    popup.close()
    assert view.viewport().rect().contains(last)
    colours = (picture.pixelColor(x, y) for x in range(picture.width()) for y in range(0, picture.height(), 2))
    assert max(each.red() - each.green() for each in colours) < 150


def test_another_window_keeps_the_style_and_no_widget_is_collected_while_qt_goes_through_them(qapp, qtbot):
    class Watcher(QWidget):
        def changeEvent(self, event):
            may_collect.append(gc.isenabled())

    may_collect = []
    for window in (first := Watcher(), second := Watcher()):
        qtbot.addWidget(window)
    apply_theme("light", first)
    qapp.style().setProperty("was here", True)
    apply_theme("dark", second)
    assert (qapp.style().property("was here"), set(may_collect), gc.isenabled()) == (True, {False}, True)


@pytest.mark.parametrize("width", [300, 700, 1800])
def test_a_list_fills_its_width_and_keeps_a_name_close_to_its_time(width, qtbot):
    qtbot.addWidget(table := TableView("Staff", ["Name", "Department", "Since"], ""))
    table.show_rows([Row("1", None, ("Ada Augusta King, Countess of Lovelace", "", "08:30"))])
    table.resize(width, 300)
    table.show()
    for is_hidden in (False, True):
        table.setColumnHidden(1, is_hidden)
        assert table.horizontalHeader().length() == table.viewport().width()
        assert table.columnViewportPosition(2) < 500


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_primary_button_keeps_its_icon_while_it_has_the_focus(theme, qapp):
    apply_theme(theme, QWidget())
    picture = button("Approve", print, "primary", "check-circle").icon().pixmap(32, QIcon.Mode.Active).toImage()
    assert picture.pixelColor(16, 8) == colour("on_accent")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_text_colour_has_the_contrast_of_wcag_aa_on_its_grounds(theme, qapp):
    def luminance(name):
        shares = np.array(colour(name).getRgbF()[:3])
        return np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4) @ [0.2126, 0.7152, 0.0722]

    apply_theme(theme, QWidget())
    tones = ("accent", "good", "warn", "bad")
    pairs = [(ink, ground) for ink in ("text", "muted", *tones) for ground in ("page", "card", "accent_soft")]
    pairs += [(ink, f"{tone}_soft") for tone in tones for ink in ("text", "muted", tone)] + [("on_accent", "accent")]
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


def test_a_narrow_list_cuts_its_longest_columns_and_not_the_name_alone(qtbot):
    qtbot.addWidget(table := TableView("Visitors", ["Name", "Company", "Status", ""], ""))
    table.show_rows([Row("1", None, ("Ada Lovelace", "Analytical Engines " * 3, "Expected today " * 3, ""))])
    table.resize(420, 300)
    table.show()
    assert table.horizontalHeader().length() == table.viewport().width()
    assert table.columnWidth(0) >= table.fontMetrics().horizontalAdvance("Ada Lovelace") + 16


def test_hours_line_up_on_their_colons_and_other_texts_are_left_alone(qtbot):
    qtbot.addWidget(table := TableView("Totals", ["Name", "Paid"], ""))
    table.show_rows([Row(name, None, (name, hours)) for name, hours in (("1:00", "8:15"), ("Ada King", "160:00"))])
    shown = [[table.model().index(line, column).data() for line in (0, 1)] for column in (0, 1)]
    assert shown == [["1:00", "Ada King"], ["\u2007\u20078:15", "160:00"]]
