"""Colours, the style sheet and icons, in light and dark."""

from functools import cache
from pathlib import Path
from string import Template

import qtawesome
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from kiosk.folders import RESOURCES
from kiosk.process import garbage_left_alone

SUGGESTION_PX = 14  # the type of a field's pop-up suggestions, which the window's style sheet does not reach
# name: (light, dark)
_COLOURS = {
    "page": ("#f4f5f8", "#14171d"),
    "card": ("#ffffff", "#1e222b"),
    "line": ("#e2e5eb", "#2d333f"),
    "edge": ("#c5cbd6", "#475062"),
    "text": ("#1a2130", "#e9ecf2"),
    "muted": ("#596377", "#9ba5b7"),
    "accent": ("#2059d9", "#7aa7ff"),
    "on_accent": ("#ffffff", "#0d1526"),
    "accent_soft": ("#e4ecfd", "#22304d"),
    "good": ("#14733a", "#5fd38d"),
    "good_soft": ("#ddf4e5", "#183526"),
    "warn": ("#8f5400", "#f2b95c"),
    "warn_soft": ("#fdf0d5", "#3b2f17"),
    "bad": ("#bd261c", "#ff8d85"),
    "bad_soft": ("#fde5e3", "#432120"),
}
_ROLES = {
    "Window": "page", "Base": "card", "AlternateBase": "page", "Button": "card", "WindowText": "text", "Text": "text",
    "ButtonText": "text", "PlaceholderText": "muted", "Highlight": "accent", "HighlightedText": "on_accent",
    "Accent": "accent", "ToolTipBase": "card", "ToolTipText": "text",
}  # fmt: skip
_current = {name: shades[0] for name, shades in _COLOURS.items()}


def colour(name: str) -> QColor:
    return QColor(_current[name])


@cache
def _icon_font() -> qtawesome.IconicFont:
    """Left to itself, QtAwesome loads all of its fonts, and on Windows installs them in the user's account."""
    folder = Path(qtawesome.__file__).with_name("fonts")
    font, names = (next(folder.glob(f"materialdesignicons6-*.{ending}")).name for ending in ("ttf", "json"))
    return qtawesome.IconicFont(("mdi6", font, names, str(folder)))


def icon(name: str, tint: str = "muted") -> QIcon:
    """`name` is from Material Design Icons."""
    own = dict.fromkeys(("color", "color_active"), _current[tint])  # color_active is used while a button has the focus
    chosen = _current["accent" if tint == "muted" else tint]  # a warning keeps its colour on the chosen tab
    return QIcon(_icon_font().icon(f"mdi6.{name}", **own, color_on=chosen, color_disabled=_current["edge"]))


def style_sheet(name: str) -> str:
    return Template((RESOURCES / name).read_text("utf-8")).substitute(_current, resources=RESOURCES.as_posix())


def apply_theme(choice: str, window: QWidget) -> bool:
    """`choice` is system, light or dark. Returns whether the window's look changed.

    The style sheet goes on the window. With one on the application, Qt restyles a page's parts each time that they are
    put into a larger part, and a page takes over twice as long to build.
    """
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    dark = choice == "dark" or (choice == "system" and app.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    _current.update({name: shades[dark] for name, shades in _COLOURS.items()})
    sheet = style_sheet("style.qss")
    if sheet == window.styleSheet():
        return False
    palette = QPalette(colour("card"), colour("page"))
    for role, name in _ROLES.items():
        palette.setColor(QPalette.ColorRole[role], colour(name))
    # Qt works through a list of widgets here, and crashes if the garbage collector deletes one of them meanwhile.
    with garbage_left_alone():
        _choose_style(app)
        app.setPalette(palette)
        # The demo may be open beside the real window, and they share the palette.
        for each in {window, *(other for other in app.topLevelWidgets() if isinstance(other, QMainWindow))}:
            if each.styleSheet() != sheet:
                each.setStyleSheet(sheet)
    return True


@cache
def _choose_style(app: QApplication) -> None:
    """Only once, because a new style replaces the one that open windows are drawn with."""
    app.setStyle("Fusion")
    font = app.font()
    font.setPixelSize(SUGGESTION_PX)
    app.setFont(font, "QListView")  # type: ignore[arg-type]
