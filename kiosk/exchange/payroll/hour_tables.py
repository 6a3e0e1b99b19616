"""The exports of hours: totals, the timesheet, and the adjustments alone."""

from collections.abc import Iterable
from datetime import date
from functools import cache

from kiosk.desk.attendance.pay.hours import decimal_hours, in_decimals
from kiosk.desk.attendance.pay.sheets import Adjustment, Day, LeaveTaken, Timesheet
from kiosk.desk.times import clock_hours
from kiosk.exchange.payroll.request import STILL_OPEN, Export, Request, printable, summary_of, who
from kiosk.exchange.spreadsheets import Cell

# Release 1.0 had the first group, and then its flags. The second comes after those, so that no column has moved.
FIRST_HOURS = ("hours", "rounding", "meal", "paid_hours", "overtime")
LATER_HOURS = ("regular_hours", "double_time", "night_hours", "holiday_hours", "leave_hours", "unpaid_leave")
_CUT = len(FIRST_HOURS)  # where the flags stand among the figures of DecimalHours
WHO = ("id", "name", "payroll_id")
ADJUSTMENT = "adjustment"


def leave_in_words(leave: Iterable[LeaveTaken]) -> list[str]:
    return [f"{kind} {clock_hours(seconds)}" for kind, _, seconds in leave]


def flags_of(day: Day) -> str:
    return "; ".join([*day.flags, STILL_OPEN] if day.is_open else day.flags)


def notes_of(day: Day) -> str:
    marks = day.attendance
    if not (day.clock_change_s or day.holiday or day.leave or marks.late_s or marks.early_s or marks.absent):
        return ""
    notes = [day.clock_change, day.holiday, *leave_in_words(day.leave)]
    if marks.late_s:
        notes.append(f"late {clock_hours(marks.late_s)}")
    if marks.early_s:
        notes.append(f"left early {clock_hours(marks.early_s)}")
    if marks.absent:
        notes.append("absent")
    return "; ".join(filter(None, notes))


def eventful_days(sheet: Timesheet) -> list[Day]:
    """Without those that are merely planned."""
    return [day for day in sheet.days if day.shifts or day.leave or day.attendance.absent or day.flags]


def _day_row(person: tuple[str, ...], department: str, part: Day | Adjustment, flags: str, notes: str) -> list[Cell]:
    hours = in_decimals(part.hours)
    return [*person, _iso(part.date), *hours[:_CUT], flags, notes, *hours[_CUT:], department]


_iso = cache(date.isoformat)
_BY_DAY = (*WHO, "date", *FIRST_HOURS, "flags", "notes", *LATER_HOURS, "department")


def _adjustment_rows(sheet: Timesheet) -> list[list[Cell]]:
    """Each has the date of the closed day that it adjusts."""
    person, department = who(sheet.person), sheet.person.department
    return [
        _day_row(person, department, entry, "", "; ".join([ADJUSTMENT, *leave_in_words(entry.leave)]))
        for entry in sheet.adjustments
    ]


def timesheet(request: Request) -> Export:
    rows = []
    for sheet in request.sheets:
        person, department = who(sheet.person), sheet.person.department
        rows += _adjustment_rows(sheet)
        is_final = sheet.is_final
        rows += [
            _day_row(person, department, day, "" if is_final else flags_of(day), notes_of(day))
            for day in eventful_days(sheet)
        ]
    return printable("Timesheet", request, _BY_DAY, rows)


def adjustments(request: Request) -> Export:
    sheets = [Timesheet(sheet.person, [], sheet.adjustments) for sheet in request.sheets if sheet.adjustments]
    request.summary = summary_of(sheets)
    rows = [row for sheet in sheets for row in _adjustment_rows(sheet)]
    return printable("Adjustments", request, _BY_DAY, rows)


def adjusted_days(sheet: Timesheet) -> str:
    return " ".join(sorted({str(entry.date) for entry in sheet.adjustments}))


def totals(request: Request) -> Export:
    rows: list[tuple[Cell, ...]] = []
    for sheet in request.sheets:
        hours = in_decimals(sheet.hours)
        adjusted = decimal_hours(sum(entry.hours.paid for entry in sheet.adjustments)), adjusted_days(sheet)
        unresolved = sheet.unresolved + sheet.still_open
        rows.append((*who(sheet.person), *hours[:_CUT], unresolved, *hours[_CUT:], sheet.person.department, *adjusted))
    header = (*WHO, *FIRST_HOURS, "unresolved_flags", *LATER_HOURS, "department", "adjustment_hours", "adjusted_days")
    return printable("Totals", request, header, rows)
