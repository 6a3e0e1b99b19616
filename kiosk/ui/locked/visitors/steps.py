"""The steps of the form in which a visitor says who they are and whom they have come to see."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QSizePolicy, QStackedWidget, QWidget

from kiosk.desk.reception.visits import Host, name_of
from kiosk.desk.text import LONGEST_NAME
from kiosk.desk.visitors.arrivals import Arrival
from kiosk.desk.visitors.hosts import FEWEST_LETTERS, MOST_OFFERED, HostOffer, HostSearch
from kiosk.desk.visitors.kinds import kind_in_words
from kiosk.language import tr
from kiosk.ui.shell.newest_job import NewestJob
from kiosk.ui.shell.theme import icon
from kiosk.ui.widgets.layouts import card, column, growing, holder, row
from kiosk.ui.widgets.parts import NameLabel, button, field, label
from kiosk.ui.widgets.touch.letter_strip import LetterStrip
from kiosk.ui.widgets.touch_keyboard import TouchKeyboard

_KIND_ICONS = {
    "Meeting": "account-group-outline",
    "Interview": "account-tie-outline",
    "Delivery": "package-variant-closed",
    "Contractor": "account-hard-hat-outline",
}


def _entry(name: str, hint: str, text: str) -> QLineEdit:
    made = field(name, text, hint=hint)
    made.setProperty("kind", "answer")
    made.setMaxLength(LONGEST_NAME // 2)
    made.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # its Paste would show what staff last copied
    return made


def _wide(made: QPushButton, share: int = 1) -> QWidget:
    """A long name or translation must not widen the window."""
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return growing(made, share)


def _keys(*entries: QLineEdit) -> tuple[LetterStrip, TouchKeyboard]:
    return LetterStrip(entries), TouchKeyboard(entries, for_names=True)


class NameStep(QWidget):
    def __init__(self, arrival: Arrival, done: Callable[[str, str], object]) -> None:
        super().__init__()
        self.name = _entry(tr("Name"), tr("Your full name"), arrival.name)
        self.company = _entry(tr("Company"), tr("Company (optional)"), arrival.company)
        proceed = button(tr("Continue"), lambda: done(self.name.text(), self.company.text()), "main")
        self.name.textChanged.connect(lambda: proceed.setEnabled(any(map(str.isalpha, self.name.text()))))
        self.name.textChanged.emit("")
        self.name.returnPressed.connect(self.company.setFocus)
        self.company.returnPressed.connect(lambda: proceed.click() if proceed.isEnabled() else self.name.setFocus())
        hint = label(tr("Been here before? Look at the camera. Invited? Show it your QR code."), "detail")
        entries = row(growing(self.name, 3), growing(self.company, 2))
        actions = row(growing(hint, 3), _wide(proceed, 2))
        self.setLayout(column(None, entries, actions, None, *_keys(self.name, self.company), spacing=6))
        self.setFocusProxy(self.name)


class HostStep(QWidget):
    def __init__(self, search: HostSearch, done: Callable[[Host], object]) -> None:
        super().__init__()
        self._offers: list[HostOffer] = []
        self.entry = _entry(tr("Host"), tr("Type the first letters of their name"), "")
        self._choices = [button("", partial(self._choose, place), "main") for place in range(MOST_OFFERED)]
        self._hint, self._done = label("", "detail", wrap=False), done
        self._as_typed = button(tr("Continue with this name"), lambda: done(self.entry.text()), "second")
        job = NewestJob(self, lambda _: self._offer([]))

        def look_up(text: str) -> None:
            job.run(lambda: search.find(text), self._offer)

        self.entry.textChanged.connect(look_up)
        self.entry.returnPressed.connect(lambda: self._choose(0) if len(self._offers) == 1 else None)
        nobody = button(tr("I don't know"), lambda: done(""), "second")
        self._found = QStackedWidget()
        self._found.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._found.addWidget(holder(row(growing(self._hint), self._as_typed)))
        self._found.addWidget(holder(row(*map(_wide, self._choices))))
        strip, keyboard = _keys(self.entry)
        self.setLayout(column(None, row(growing(self.entry), nobody), self._found, None, strip, keyboard, spacing=6))
        self.setFocusProxy(self.entry)
        self._offer([])

    def _offer(self, offers: list[HostOffer]) -> None:
        self._offers, is_enough = offers, len(self.entry.text().strip()) >= FEWEST_LETTERS
        for place, made in enumerate(self._choices):
            made.setText(offers[place].caption.replace("&", "&&") if place < len(offers) else "")
            made.setVisible(place < len(offers))
        self._hint.setText(tr("Keep typing: their first and last name.") if is_enough else "")
        self._as_typed.setVisible(is_enough)
        self._found.setCurrentIndex(bool(offers))

    def _choose(self, place: int) -> None:
        self._done(self._offers[place].person)


class KindStep(QWidget):
    def __init__(self, kinds: Sequence[str], done: Callable[[str], object]) -> None:
        super().__init__()
        grid, across = QGridLayout(), 2 if len(kinds) <= 8 else 4
        grid.setSpacing(12)
        for place, kind in enumerate(kinds):
            tile = button(f" {kind_in_words(kind)}", partial(done, kind), "tile")
            tile.setAccessibleName(kind_in_words(kind))
            tile.setIcon(icon(_KIND_ICONS.get(kind, "account-outline"), "accent"))
            is_alone = place == len(kinds) - 1 and place % across == 0
            grid.addWidget(_wide(tile), *divmod(place, across), 1, across if is_alone else 1)
        self.setLayout(column(None, grid, None))


class WelcomeStep(QWidget):
    """For someone whom the kiosk knows by their face or their invitation."""

    def __init__(
        self,
        arrival: Arrival,
        confirm: Callable[[], object],
        change: Callable[[], object],
        not_me: Callable[[], object],
    ) -> None:
        super().__init__()
        self.greeting = NameLabel(tr("Hello, {name}", name=arrival.name), "welcome", 400, centred=True)
        host = tr("You are here to see {host}.", host=name) if (name := name_of(arrival.host)) else ""
        self.details = label(host, "answer", centred=True)
        about = label(" · ".join(filter(None, (arrival.company, kind_in_words(arrival.kind)))), "detail", centred=True)
        sign_in = button(tr("Sign me in"), confirm, "main")
        sign_in.setProperty("large", True)
        others = button(tr("Not me"), not_me, "second"), button(tr("Another host or purpose"), change, "second")
        summary = card(None, self.greeting, self.details, about, None)
        self.setLayout(column(growing(summary), sign_in, row(*map(_wide, others))))
        self.details.setVisible(bool(host))
        self.setFocusProxy(sign_in)


class Veil(QWidget):
    """It stands in for a step that must not be read. `words` gives its title, its detail and its button's text."""

    def __init__(self, words: Callable[[], tuple[str, str, str]], pressed: Callable[[], object]) -> None:
        super().__init__()
        self._words = words
        self._title, self._detail = label("", "welcome", centred=True), label("", "answer", centred=True)
        self._button = button("", pressed, "main")
        self._button.setProperty("large", True)
        self.setLayout(column(growing(card(None, self._title, self._detail, None)), self._button))
        self.setFocusProxy(self._button)

    def showEvent(self, event: QShowEvent) -> None:
        title, detail, action = self._words()
        self._title.setText(title)
        self._detail.setText(detail)
        self._button.setText(action)
