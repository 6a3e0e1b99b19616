"""Fields for a date, written in the site's way."""

from datetime import date
from typing import cast

from PySide6.QtCore import QDate, Qt
from PySide6.QtGui import QTextCharFormat
from PySide6.QtWidgets import QDateEdit, QWidget

from kiosk.language import tr
from kiosk.ui.shell.languages import date_format, figures_locale
from kiosk.ui.widgets.layouts import growing, row
from kiosk.ui.widgets.parts import choice


class DateField(QDateEdit):
    def __init__(self, name: str, day: date) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setDisplayFormat(date_format())
        self.setDateRange(QDate(1971, 1, 1), QDate(2999, 12, 31))
        self.setCalendarPopup(True)
        calendar = self.calendarWidget()
        calendar.setFirstDayOfWeek(figures_locale().firstDayOfWeek())
        for weekday in Qt.DayOfWeek:  # Qt writes weekends in a red that is hard to read in the dark theme
            calendar.setWeekdayTextFormat(weekday, QTextCharFormat())
        self.setMinimumWidth(132)
        self.show_day(day)

    def show_day(self, day: date) -> None:
        self.setDate(QDate(day.year, day.month, day.day))

    def answer(self) -> date:
        return cast(date, self.date().toPython())


def from_and_to(first: date, last: date) -> tuple[DateField, DateField]:
    """The end follows the start while they are the same day, and whenever the start passes it."""
    start, end, before = DateField(tr("From"), first), DateField(tr("To"), last), [first]

    def follow() -> None:
        if end.answer() == before[0] or end.answer() < start.answer():
            end.show_day(start.answer())
        before[0] = start.answer()

    start.dateChanged.connect(follow)
    return start, end


class SinceField(QWidget):
    """From when a change applies: a date, or None for what `otherwise` describes."""

    def __init__(self, otherwise: str, day: date) -> None:
        super().__init__()
        self.setAccessibleName(tr("Applies"))
        self._kind = choice(tr("Applies"), {"": otherwise, "date": tr("From a date")})
        self._day = DateField(tr("From"), day)
        self._day.hide()
        self._kind.currentIndexChanged.connect(lambda index: self._day.setVisible(bool(index)))
        self.setLayout(row(growing(self._kind), self._day))

    def answer(self) -> date | None:
        return self._day.answer() if self._kind.currentData() else None
