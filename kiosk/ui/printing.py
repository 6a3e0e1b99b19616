"""Badges and roll calls, on paper or as PDF. Everything is drawn as plain text."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from kiosk.language import tr
from kiosk.store.files import whole_file
from kiosk.ui.dialogs import Dialog, pick_target
from kiosk.ui.tasks import describe
from kiosk.ui.widgets import button, image_of, label, row
from kiosk.vision.badges import draw_code

Drawing = Callable[[QPagedPaintDevice], None]
BADGE_MM = QSizeF(86, 54)
_UNITS_PER_MM = 10  # fonts take whole sizes, so drawing is in tenths of a millimetre


def _in_units(device: QPagedPaintDevice) -> QPainter:
    painter = QPainter(device)
    if not painter.isActive():
        raise OSError(5, tr("it cannot be written to"), tr("The printer or file"))
    scale = device.logicalDpiX() / 25.4 / _UNITS_PER_MM
    painter.scale(scale, scale)
    return painter


def _write(painter: QPainter, place: QRectF, text: str, size: int, *, bold: bool = False) -> None:
    """In smaller type until it fits."""
    font, flags = QFont(), int(Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap)
    font.setBold(bold)
    for pixels in range(size, 15, -4):
        font.setPixelSize(pixels)
        painter.setFont(font)
        if place.contains(painter.boundingRect(place, flags, text)):
            break
    else:
        flags |= Qt.TextFlag.TextWrapAnywhere
    painter.drawText(place, flags, text)


def _paint_badge(painter: QPainter, heading: str, name: str, lines: Sequence[str], code: str) -> None:
    painter.setPen(QColor("black"))
    _write(painter, QRectF(40, 25, 780, 70), heading, 38, bold=True)
    painter.drawLine(40, 105, 820, 105)
    _write(painter, QRectF(40, 120, 440, 200), name, 64, bold=True)
    _write(painter, QRectF(40, 325, 440, 190), "\n".join(filter(None, lines)), 32)
    # Enlarged here, since a PDF viewer would blur a tiny picture.
    painter.drawImage(QRectF(490, 135, 350, 350), image_of(draw_code(code).repeat(12, 0).repeat(12, 1)))


def show_badge(parent: QWidget, heading: str, name: str, lines: Sequence[str], code: str) -> Dialog:
    def draw(device: QPagedPaintDevice) -> None:
        if isinstance(device, QPdfWriter):
            device.setPageSize(QPageSize(BADGE_MM, QPageSize.Unit.Millimeter))
            device.setPageMargins(QMarginsF())
        with _in_units(device) as painter:
            _paint_badge(painter, heading, name, lines, code)

    image = QImage((BADGE_MM * _UNITS_PER_MM).toSize(), QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        _paint_badge(painter, heading, name, lines, code)
    image.setDevicePixelRatio(2)
    dialog, picture = Dialog(parent, tr("Badge")), QLabel()
    picture.setPixmap(QPixmap.fromImage(image))
    picture.setAccessibleName(tr("Badge"))
    note = label(tr("Print it now: its code is not kept, so it cannot be shown again."), "muted")
    dialog.present(row(None, picture, None), note, dialog.banner, row(*paper_buttons(dialog, "badge.pdf", draw)))
    return dialog


def draw_list(device: QPagedPaintDevice, heading: str, notes: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Rows of three cells, each behind a box to tick."""
    width, height = device.widthMM() * _UNITS_PER_MM - 200, device.heightMM() * _UNITS_PER_MM - 200
    with _in_units(device) as painter:
        painter.translate(100, 100)
        _write(painter, QRectF(0, 0, width, 90), heading, 56, bold=True)
        top = 100
        for note in notes:
            _write(painter, QRectF(0, top, width, 70), note, 36)
            top += 70
        for cells in rows:
            if top + 80 > height:
                device.newPage()
                top = 0
            painter.drawRect(0, top + 18, 44, 44)
            for text, (left, share) in zip(cells, ((0.04, 0.42), (0.48, 0.32), (0.82, 0.18)), strict=True):
                _write(painter, QRectF(left * width, top, share * width, 80), text, 36)
            top += 80


def paper_buttons(dialog: Dialog, file_name: str, draw: Drawing, *, saving: bool = True) -> list[QWidget | None]:
    def attempt(output: Callable[[], object], success: str) -> None:
        try:
            output()
            dialog.banner.say(success, "good")
        except OSError as error:
            dialog.banner.say(describe(error))

    def write_pdf(path: Path) -> None:
        with whole_file(path) as scratch:
            draw(QPdfWriter(str(scratch)))

    def save() -> None:
        pick_target(
            dialog,
            tr("Save as PDF"),
            file_name,
            lambda path: attempt(lambda: write_pdf(path), tr("Saved {file}.", file=path)),
        )

    def print_out() -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        chooser = QPrintDialog(printer, dialog)
        if chooser.exec():
            attempt(lambda: draw(printer), tr("Sent to the printer."))

    return [
        button(tr("Close"), dialog.accept),
        None,
        *([button(tr("Save as PDF…"), save)] if saving else []),
        button(tr("Print…"), print_out, "primary", "printer"),
    ]
