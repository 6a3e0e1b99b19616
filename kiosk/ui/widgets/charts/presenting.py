"""Full screen and zoom, for showing a page to a room."""

import re

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from kiosk.language import tr
from kiosk.ui.shell.theme import style_sheet
from kiosk.ui.widgets.parts import button

ZOOM_STEP, ICON_SIZE = 1.15, QSize(18, 18)
SMALLEST_PAGE = 900, 590  # zoom stops where less than this would be left, so that everything still fits
PRESENTED_PAGE = 1280, 720  # in full screen, a page is enlarged until it is as roomy as this


class Presenter(QObject):
    """F11 fills the screen with the page, and Ctrl with +, - and 0 zooms it. Place `button` on the page."""

    ended = Signal()  # full screen has been left, and the side bar is back

    def __init__(self, page: QWidget) -> None:
        super().__init__(page)
        self.zoom = 1.0
        self._page, self._chosen_zoom = page, 1.0
        self._state_before: Qt.WindowState | None = None  # None unless it is presenting
        self.button = button("", self.toggle, "", "presentation")
        self.button.setAccessibleName(tr("Present"))
        self.button.setToolTip(tr("Full screen (F11). Ctrl with + and - zooms."))
        self._escape = QShortcut(QKeySequence("Esc"), page, self.toggle, enabled=False)
        QShortcut(QKeySequence("F11"), page, self.toggle)
        for keys, factor in (("Ctrl++", ZOOM_STEP), ("Ctrl+=", ZOOM_STEP), ("Ctrl+-", 1 / ZOOM_STEP), ("Ctrl+0", 0)):
            QShortcut(QKeySequence(keys), page, lambda factor=factor: self._zoom_by(factor))
        page.installEventFilter(self)

    @property
    def is_presenting(self) -> bool:
        return self._state_before is not None

    def toggle(self) -> None:
        window, before = self._page.window(), self._state_before
        self._state_before, self._chosen_zoom = window.windowState() if before is None else None, 1
        self._escape.setEnabled(before is None)
        for frame in window.findChildren(QFrame):
            if frame.property("kind") == "sidebar":
                frame.setHidden(before is None)
        window.setWindowState(Qt.WindowState.WindowFullScreen if before is None else before)
        self._apply_zoom()
        if before is not None and self._page.isVisible():
            self.ended.emit()

    def _fit(self, size: tuple[int, int]) -> float:
        """The zoom at which the window is as roomy as this size."""
        window = self._page.window()
        return max(min(self._page.width() / size[0], window.height() / size[1]), 1)

    def _usual_zoom(self) -> float:
        return self._fit(PRESENTED_PAGE) if self.is_presenting else 1

    def _zoom_by(self, factor: float) -> None:
        """A factor of 0 goes back to the usual size."""
        self._chosen_zoom = self.zoom * factor / self._usual_zoom() if factor else 1
        self._apply_zoom()

    def _apply_zoom(self) -> None:
        """Gives the page a copy of the style sheet with every size multiplied. Charts follow the size of its type."""
        zoom = round(min(max(self._usual_zoom() * self._chosen_zoom, 1), self._fit(SMALLEST_PAGE)), 2)
        if zoom != self.zoom:
            self.zoom = zoom
            enlarged = re.sub(r"(\d+)px", lambda size: f"{round(int(size[1]) * zoom)}px", style_sheet("style.qss"))
            self._page.setStyleSheet(enlarged if zoom > 1 else "")
            for each in self._page.findChildren(QPushButton):
                each.setIconSize(ICON_SIZE * zoom)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._apply_zoom()
        elif event.type() == QEvent.Type.Hide and not event.spontaneous() and self.is_presenting:
            self.toggle()  # the window has locked, and the next view has no way out of full screen
        return False
