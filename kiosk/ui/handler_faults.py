"""Keeps an exception in a paint, resize or other Qt handler from crashing the program.

PySide lets Qt carry on while such an exception is still pending, and the next handler that Qt calls may then crash
with a segmentation fault. So no exception may leave a handler: it goes to `sys.excepthook` instead.
"""

import functools
import math
import sys
import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QSize

QUIET_S = 60  # a faulty paint handler fails on every frame, which would soon fill the log
# The methods that Qt calls, besides those whose name ends in “Event”, each with the answer that Qt gets after a fault.
ANSWERS: dict[str, object] = {
    "eventFilter": False,
    "sizeHint": QSize(),
    "paint": None,
    "paintSection": None,
    "rowCount": 0,
    "columnCount": 0,
    "data": None,
    "headerData": None,
}


def _guarded(handler: Callable[..., object], answer: object) -> Callable[..., object]:
    reported_at = -math.inf

    @functools.wraps(handler)
    def guarded(*arguments: object) -> object:
        nonlocal reported_at
        try:
            return handler(*arguments)
        except Exception as error:
            if time.monotonic() - reported_at > QUIET_S:
                reported_at = time.monotonic()
                sys.excepthook(type(error), error, error.__traceback__)
            return answer

    return guarded


def _guard_class(kind: type) -> None:
    if kind.__module__.startswith("kiosk."):
        for name, method in list(vars(kind).items()):
            if callable(method) and (name.endswith("Event") or name in ANSWERS):
                setattr(kind, name, _guarded(method, ANSWERS.get(name)))


def guard_handlers() -> None:
    """Guards the handlers of every Qt class that this program defines from now on."""
    QObject.__init_subclass__ = classmethod(_guard_class)  # type: ignore[assignment,method-assign]
