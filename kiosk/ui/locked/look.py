"""The locked kiosk's own style, which grows with the window."""

import re

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon

from kiosk.ui.shell.theme import icon, style_sheet

SMALLEST = QSize(1024, 600)


def scale_for(size: QSize) -> float:
    longer, shorter = max(size.width(), size.height()), min(size.width(), size.height())
    return max(round(min(longer / SMALLEST.width(), shorter / SMALLEST.height()) - 0.05, 1), 1)


def scaled_style(scale: float) -> str:
    return re.sub(r"(\d+)px", lambda length: f"{round(int(length[1]) * scale)}px", style_sheet("locked.qss"))


def plain_icon(name: str, tint: str) -> QIcon:
    """It keeps its colour on a checked button too, and is wider than its sign, like the style sheet's icon sizes."""
    return QIcon(icon(name, tint).pixmap(192, 128))
