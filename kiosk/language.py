"""Marks text for translation without tying the caller to Qt; the window plugs Qt's translator in."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def translate_with(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def tr(text: str, **values: object) -> str:
    """The text in the current language, with its {placeholders} filled."""
    return _translate(text).format(**values)
