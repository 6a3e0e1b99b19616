"""The frame around the steps of the visitors' form. It goes back, and hides and closes a form that was abandoned."""

import math
import time
from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QFrame, QWidget

from kiosk.desk.site import Site
from kiosk.desk.visitors.at_kiosk.form_watch import FormView, FormWatch, Task
from kiosk.desk.visitors.at_kiosk.patience import hidden_for, is_left_alone, seconds_left
from kiosk.desk.visitors.invitations import is_invitation
from kiosk.language import tr
from kiosk.runtime.activities import Hosting
from kiosk.ui.locked.visitors.card_reader import CardReader
from kiosk.ui.locked.visitors.steps import NameStep, Veil
from kiosk.ui.shell.engine import Engine, Update
from kiosk.ui.shell.languages import language_picker
from kiosk.ui.widgets.banner import Banner, Mood
from kiosk.ui.widgets.layouts import column, growing, row
from kiosk.ui.widgets.parts import NameLabel, button, click_on_enter, label
from kiosk.ui.widgets.preview import Preview
from kiosk.ui.widgets.touch.signing import SigningPanel

Show = Callable[[], object]
WARNING_S, ASIDE_S = 10, 4
FORM_S, READING_S, MESSAGE_S, NAMED_S = 45, 180, 8, 25  # how long each kind of step waits for a touch
_INPUT = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel, QEvent.Type.TouchBegin)


def _someone_elses() -> tuple[str, str, str]:
    return tr("Someone else began this sign-in"), tr("If it is yours, look at the camera."), tr("Start again")


def _still_there() -> tuple[str, str, str]:
    return tr("Are you still there?"), tr("Touch the screen to go on."), tr("Continue")


class StepFrame(QFrame):
    """A subclass says which steps there are. It shows each with `_put`, from a method that it passes to `_go`."""

    card_read = Signal(str)  # someone has reached past the visitor to the card reader
    ended = Signal(str)  # with any code that the time clock should now deal with
    seen = Signal(object, object)  # the camera's FormView, and the one before it

    def __init__(self, site: Site, engine: Engine, language: QComboBox) -> None:
        super().__init__()
        self._language, self._trail = language, list[Show]()
        self.activity = Hosting(FormWatch(site))
        self._view: FormView | None = None
        self._touched_at, self._wait_s, self._greets_by_face = time.monotonic(), FORM_S, False
        self.step, self.title = QWidget(self), NameLabel("", "question", 200)
        self._front, self._title_text = self.step, ""
        self._preview, self._warning = Preview(), label("", "closing", wrap=False)
        self._back, self._cancel = (
            button("", self._go_back, "footer", "arrow-left"),
            button("", self.end, "footer", "close"),
        )
        self._picker = language_picker(language.currentData(), self._switch_language)
        self._picker.setProperty("kind", "footer")
        heading = row(self._back, growing(self.title), self._warning, self._picker, self._cancel, spacing=12)
        self._type_instead = button("", self.activity.watch.stop_greeting, "second", "keyboard-outline")
        self._reader, self._aside = CardReader(self._take_code), Banner()
        self._veil, self._pause = Veil(_someone_elses, self.end), Veil(_still_there, self._arrange)
        veils = growing(self._veil), growing(self._pause)
        self._column = column(heading, growing(self._preview), self._type_instead, *veils, margin=14, spacing=8)
        self.setLayout(self._column)
        self._aside.setParent(self)
        self._aside_timer = QTimer(self, interval=ASIDE_S * 1000, singleShot=True)
        self._aside_timer.timeout.connect(self._aside.hide)
        self.setProperty("kind", "cover")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._timer = QTimer(self, interval=250)
        self._timer.timeout.connect(self._tick)
        engine.updated.connect(self._follow_camera)

    def _start(self, first: Show) -> None:
        self._go(first, back_to_here=False)
        self._timer.start()
        if window := self.window().windowHandle():
            window.installEventFilter(self)

    def end(self, code: str = "") -> None:
        if self._timer.isActive():
            self._timer.stop()
            self.ended.emit(code)

    def say_aside(self, text: str, mood: Mood) -> None:
        """Covers the title for a moment, with the answer to a card."""
        self._aside.say(text, mood)
        place = self.title.geometry()
        place.setHeight(max(place.height(), self._aside.heightForWidth(place.width())))
        self._aside.setGeometry(place)
        self._aside.raise_()
        self._aside_timer.start()

    def _take_code(self, code: str) -> None:
        if not is_invitation(code):
            self.card_read.emit(code)
        elif self.activity.watch.task == "greeting":
            self.end(code)

    def _go(self, show: Show, *, back_to_here: bool = True) -> None:
        self._trail = [*self._trail, show] if back_to_here else [show]
        show()

    def _go_back(self) -> None:
        self._trail.pop()
        self._trail[-1]()

    def _put(
        self, title: str, step: QWidget, wait_s: int = FORM_S, task: Task = "watching", *, by_face: bool = False
    ) -> None:
        """`by_face` says that the step names someone who has only shown their face."""
        self._aside.hide()
        self.step.hide()
        self.step.deleteLater()
        self.step, self._wait_s, self._touched_at, self.activity.watch.task = step, wait_s, time.monotonic(), task
        self._column.addWidget(step, 1)
        self._title_text, self._greets_by_face = title, by_face
        self._arrange()
        self._back.setEnabled(True)
        self._picker.setEnabled(True)
        self._back.setAccessibleName(tr("Back"))
        self._cancel.setText(tr("Close") if self.activity.has_signed_in else tr("Cancel"))
        self._picker.setAccessibleName(tr("Language"))
        self._preview.setAccessibleName(tr("Camera"))

    def _in_front(self) -> QWidget:
        view = self._view
        if hidden_for(view, greets_by_face=self._greets_by_face) is not None:
            return self._veil
        holds_details = bool(self._trail) and self.activity.watch.task == "watching"
        if holds_details and is_left_alone(view, self._untouched_s, is_reading=isinstance(self.step, SigningPanel)):
            return self._pause
        is_recognising = view and view.recognising and isinstance(self.step, NameStep)
        return self._preview if is_recognising or self.activity.watch.task == "capturing" else self.step

    def _arrange(self) -> None:
        front = self._front = self._in_front()
        is_veiled = isinstance(front, Veil)
        self.setFocus()  # or hiding a field would tab on to the next, and select its text for the next key to replace
        for part in (self.step, self._preview, self._veil, self._pause):
            part.setVisible(part is front)
        if isinstance(front, NameStep) and self.height() > self.width():  # there is room to help them aim a QR code
            self._preview.show()
        # After a veil they go on typing in the same field.
        (front.focusWidget() or front.focusProxy() or self).setFocus()
        self.title.setText("" if is_veiled else self._title_text)  # the next person is not “signed in”
        self._type_instead.setText(tr("Type my name instead"))
        self._type_instead.setVisible(front is self._preview and isinstance(self.step, NameStep))
        self._back.setVisible(len(self._trail) > 1 and not is_veiled)
        self._picker.setVisible(bool(self._trail) and not is_veiled)

    def _follow_camera(self, update: Update) -> None:
        if update.activity is not self.activity or not self._timer.isActive():
            return
        view = update.result if isinstance(update.result, FormView) else None
        earlier, self._view = self._view, view
        if self._in_front() is not self._front:
            self._arrange()
        if self._preview.isVisible():
            self._preview.show_update(update.for_the_public(), guide=view.guide if view else None)
        if view:
            self.seen.emit(view, earlier)

    @property
    def _untouched_s(self) -> float:
        return time.monotonic() - self._touched_at

    def _tick(self) -> None:
        left = seconds_left(self._view, self._untouched_s, self._wait_s, greets_by_face=self._greets_by_face)
        is_warning = left <= WARNING_S and bool(self._trail)
        self._warning.setText(tr("Closing in {seconds} s", seconds=math.ceil(left)) if is_warning else "")
        if left <= 0:
            self.end()

    def _switch_language(self) -> None:
        self._language.setCurrentIndex(self._picker.currentIndex())
        if self._trail:
            self._trail[-1]()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT:
            self._touched_at = time.monotonic()
        is_key = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._timer.isActive()
        return is_key and self._reader.takes(cast(QKeyEvent, event), self.focusWidget())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No key goes on to the time clock behind the form."""
        if event.key() == Qt.Key.Key_Escape:
            self.end()
        else:
            click_on_enter(self, event)
