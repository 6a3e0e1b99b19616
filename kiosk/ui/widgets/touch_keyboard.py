"""A keyboard on the screen, for a kiosk that has none."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from PySide6.QtCore import QCoreApplication, QEvent, QLocale, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton, QSizePolicy, QWidget

from kiosk.language import tr
from kiosk.ui.widgets.layouts import column, growing, row
from kiosk.ui.widgets.parts import button

# Each page has four rows of eleven keys.
_QWERTY = "1234567890-", "qwertyuiop@", "asdfghjkl'_", "zxcvbnm,.?!"
_LETTERS = {
    QLocale.Language.Spanish: ("1234567890-", "qwertyuiop@", "asdfghjklñ'", "zxcvbnm,.?!"),
    QLocale.Language.French: ("1234567890-", "azertyuiopé", "qsdfghjklmè", "wxcvbn',.àç"),
    QLocale.Language.German: ("1234567890ß", "qwertzuiopü", "asdfghjklöä", "yxcvbnm,.-@"),
}
_SYMBOLS = "!\"#$%&'()*+", ",-./:;<=>?@", "[\\]^_`{|}~€", "£¥§°¿¡«»²µ´"
_ACCENTS = "àáâãäåæąçćč", "èéêëęěìíîïł", "ñńòóôõöøœřś", "šßùúûüýÿźżž"


class TouchKeyboard(QWidget):
    """Types into whichever of `fields` has the focus. The keys are laid out as is usual for the current language.

    `for_names` turns on capitals at the start of each word.
    """

    def __init__(self, fields: Sequence[QLineEdit], *, for_names: bool = False) -> None:
        super().__init__()
        self._fields, self._page = fields, _LETTERS.get(QLocale().language(), _QWERTY)
        self._letters = self._page
        self._keys = [
            [button("", partial(self._type, line, place), "key") for place in range(len(characters))]
            for line, characters in enumerate(self._page)
        ]
        self._shift = _named(tr("Capitals"), button("", self._relabel, "key", "apple-keyboard-shift"))
        self._pages = {
            _SYMBOLS: _named(tr("Symbols"), button("#+=", partial(self._turn_to, _SYMBOLS), "key")),
            _ACCENTS: _named(tr("Accents"), button("àéü", partial(self._turn_to, _ACCENTS), "key")),
        }
        space = _named(tr("Space"), button("", partial(self._send, Qt.Key.Key_Space, " "), "key", "keyboard-space"))
        delete = _named(tr("Delete"), button("", partial(self._send, Qt.Key.Key_Backspace), "key", "backspace-outline"))
        enter = _named(tr("Next"), button("", partial(self._send, Qt.Key.Key_Return), "key", "keyboard-return"))
        delete.setAutoRepeat(True)
        for switch in (self._shift, *self._pages.values()):
            switch.setCheckable(True)
        lines = [*self._keys, [self._shift, *self._pages.values(), space, delete, enter]]
        for key in (key for line in lines for key in line):
            key.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            key.setIconSize(QSize(24, 24))
            growing(key, 3 if key is space else 1)
        self.setLayout(column(*(row(*line, spacing=5) for line in lines), spacing=5))
        self._for_names = for_names
        if for_names:
            for entry in fields:
                entry.textChanged.connect(self._expect_next)
            cast(QApplication, QApplication.instance()).focusChanged.connect(self._expect_next)
        self._expect_next()

    def _target(self) -> QLineEdit:
        # Touching a key may give the focus to the page behind, so this asks which neighbour had it last.
        focused = (self.parentWidget() or self).focusWidget()
        return next((entry for entry in self._fields if entry is focused), self._fields[0])

    def _expect_next(self) -> None:
        self._shift.setChecked(self._for_names and self._target().text()[-1:] in ("", " ", "-"))
        self._relabel()

    def _character(self, line: int, place: int) -> str:
        character = self._page[line][place]
        return character.upper() if self._shift.isChecked() and len(character.upper()) == 1 else character

    def _relabel(self) -> None:
        for line, keys in enumerate(self._keys):
            for place, key in enumerate(keys):
                key.setText(self._character(line, place).replace("&", "&&"))

    def _turn_to(self, page: tuple[str, str, str, str]) -> None:
        self._page = self._letters if page == self._page else page
        for own, switch in self._pages.items():
            switch.setChecked(own == self._page)
        self._relabel()

    def _type(self, line: int, place: int) -> None:
        self._send(Qt.Key.Key_unknown, self._character(line, place))
        self._expect_next()

    def _send(self, key: Qt.Key, text: str = "") -> None:
        (target := self._target()).setFocus()
        QCoreApplication.sendEvent(target, QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text))


def _named(name: str, key: QPushButton) -> QPushButton:
    key.setAccessibleName(name)
    return key
