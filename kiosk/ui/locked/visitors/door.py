"""Opens and closes the visitors' form over the locked kiosk."""

import time

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from kiosk.desk.attendance.time_clock import TimeClockView
from kiosk.desk.visitors.arrivals import Arrival
from kiosk.desk.visitors.hosts import HostSearch
from kiosk.language import tr
from kiosk.runtime.activities import Serving
from kiosk.ui.locked.visitors.form import SignInForm
from kiosk.ui.shell.page import Page
from kiosk.ui.shell.theme import icon
from kiosk.ui.widgets.parts import button


class VisitorDoor(QObject):
    """The page places `button`. `serving` is the page's own activity, which the form interrupts."""

    card_served = Signal(object)  # the time clock's view, after a card that was read while the form was open

    def __init__(self, page: Page, serving: Serving, language: QComboBox) -> None:
        super().__init__(page)
        self._page, self._serving, self._language = page, serving, language
        self._hosts = HostSearch(page.site)
        self._covered: list[QWidget] = []
        self.form: SignInForm | None = None
        self.button = button("", self.open, "main")
        self.button.setIcon(icon("account-plus", "on_accent"))
        self.card_served.connect(self._answer_card)
        page.installEventFilter(self)

    def refresh(self) -> None:
        serves = self._page.site.settings["serves"]
        self.button.setText(tr("Visitor sign-in"))
        self.button.setVisible(serves != "staff")
        self.button.setProperty("large", serves == "visitors")
        self.button.style().polish(self.button)

    def open(self, arrival: Arrival | None = None) -> None:
        page = self._page
        if self.form:
            return
        page.engine.call(self._serving.time_clock.pause)
        self._covered = [
            own for own in page.children() if isinstance(own, QWidget) and not isinstance(own, QDialog | SignInForm)
        ]
        for widget in self._covered:  # so that Tab cannot reach them
            widget.setEnabled(False)
        self.form = SignInForm(page.site, page.engine, self._hosts, self._language)
        self.form.ended.connect(self._close)
        self.form.card_read.connect(self._serve_card)
        self.form.setParent(page)
        self.form.setGeometry(page.rect())
        self.form.show()
        self.form.begin(arrival)
        page.engine.activity = self.form.activity

    def close(self) -> None:
        if self.form:
            self.form.end()

    def _serve_card(self, code: str) -> None:
        time_clock = self._serving.time_clock
        self._page.engine.call(lambda: self.card_served.emit(time_clock.enter_code_during_form(time.monotonic(), code)))

    def _answer_card(self, view: TimeClockView) -> None:
        if self.form and (notice := view.notice):
            self.form.say_aside(" · ".join([notice.title, *notice.detail.splitlines()[:1]]), notice.mood)

    def _close(self, code: str) -> None:
        assert self.form
        page, form, time_clock, self.form = self._page, self.form, self._serving.time_clock, None
        form.hide()
        form.deleteLater()
        for widget in self._covered:
            widget.setEnabled(True)
        page.setFocus()
        seen, person = form.activity.guest, form.person
        page.engine.call(lambda: time_clock.resume_after_form(time.monotonic(), seen, person, code))
        if not code:  # the next person starts in the kiosk's own language
            self._language.setCurrentIndex(self._language.findData(page.site.settings["language"]))
        page.engine.activity = self._serving

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.form:
            self.form.setGeometry(self._page.rect())
        return False
