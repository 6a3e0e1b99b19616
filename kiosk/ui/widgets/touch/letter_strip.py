"""A row above the on-screen keyboard, with the letters and Chinese characters that the keyboard lacks."""

import re
import string
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from kiosk import pinyin
from kiosk.language import tr
from kiosk.ui.shell.tasks import in_background
from kiosk.ui.widgets.layouts import growing, row
from kiosk.ui.widgets.parts import button

SHOWN = 9
_COMMONEST = "éèêëáàâäãåíìîïóòôöõúùûüñçšžčćý"
_WITHOUT_ACCENT = {"a": "æ", "d": "đð", "e": "ə", "i": "ı", "l": "ł", "o": "øœ", "s": "ß", "t": "þ"}


@cache
def _variants() -> dict[str, str]:
    """For each small letter, its forms in the languages of Europe and in Vietnamese."""
    found = defaultdict(str, _WITHOUT_ACCENT)
    for letter in map(chr, (*range(0xE0, 0x180), 0x1A1, 0x1B0, 0x219, 0x21B, *range(0x1EA1, 0x1EFA))):
        if letter.islower() and (base := unicodedata.normalize("NFD", letter)[0]) in string.ascii_lowercase:
            found[base] += letter
    return {base: "".join(sorted(forms, key=(_COMMONEST + forms).index)) for base, forms in found.items()}


class LetterStrip(QWidget):
    """Offers other forms of what has just been typed into one of `fields`. Touching one puts it in that place."""

    def __init__(self, fields: Sequence[QLineEdit]) -> None:
        super().__init__()
        self._entry, self._offered, self._span, self._has_dictionary = fields[0], "", (0, 0), False
        self._keys = [button("", partial(self._choose, place), "offer") for place in range(SHOWN)]
        self._more = button("…", self._turn, "offer")
        self._more.setAccessibleName(tr("More"))
        self.chinese = button("拼音", self._switch, "key")
        self.chinese.setAccessibleName(tr("Chinese characters"))
        self.chinese.setCheckable(True)
        for key in (*self._keys, self._more, self.chinese):
            key.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            growing(key)
        self.setLayout(row(*self._keys, self._more, self.chinese, spacing=5))
        for entry in fields:
            entry.textChanged.connect(partial(self._follow, entry))
            entry.cursorPositionChanged.connect(partial(self._follow, entry))
        self.chinese.setChecked(QLocale().language() == QLocale.Language.Chinese)
        self._switch()

    def _switch(self) -> None:
        def loaded(_: object) -> None:
            self._has_dictionary = True
            self._follow(self._entry)

        if self.chinese.isChecked() and not self._has_dictionary:  # without it, the Latin letters still work
            in_background(self, pinyin.characters_by_syllable, loaded, lambda _: None)
        self._follow(self._entry)

    def _follow(self, entry: QLineEdit, *_: object) -> None:
        before, self._entry = entry.text()[: entry.cursorPosition()], entry
        if self.chinese.isChecked() and self._has_dictionary:
            letters = re.split("[^A-Za-zü]", before)[-1]
            length, self._offered = pinyin.candidates(letters)
            self._span = len(before) - len(letters), length
        else:
            forms = _variants().get(before[-1:].lower(), "")
            capitals = "".join(form.upper() for form in forms if len(form.upper()) == 1)
            self._offered, self._span = capitals if before[-1:].isupper() else forms, (len(before) - 1, 1)
        self._relabel()

    def _relabel(self) -> None:
        for place, key in enumerate(self._keys):
            key.setText(self._offered[place : place + 1])
            key.setEnabled(place < len(self._offered))
        self._more.setEnabled(len(self._offered) > SHOWN)
        self._more.setText("…" if self._more.isEnabled() else "")

    def _turn(self) -> None:
        self._offered = self._offered[SHOWN:] + self._offered[:SHOWN]
        self._relabel()

    def _choose(self, place: int) -> None:
        entry, (start, length) = self._entry, self._span
        behind = len(entry.text()) - entry.cursorPosition()
        chosen = self._offered[place]
        entry.setText(entry.text()[:start] + chosen + entry.text()[start + length :])
        entry.setCursorPosition(len(entry.text()) - behind)
        entry.setFocus()
