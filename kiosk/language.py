"""Marks text for translation without tying the caller to Qt; the window plugs in Qt's translator and locale."""

from collections.abc import Callable
from datetime import datetime

_translate: Callable[[str], str] = str
_format_time: Callable[[datetime], str] = "{:%H:%M}".format


def use_language(translate: Callable[[str], str], format_time: Callable[[datetime], str]) -> None:
    global _translate, _format_time
    _translate, _format_time = translate, format_time


def tr(text: str, **values: object) -> str:
    """The text in the current language, with its {placeholders} filled."""
    return _translate(text).format(**values)


def clock_time(moment: datetime) -> str:
    return _format_time(moment)
