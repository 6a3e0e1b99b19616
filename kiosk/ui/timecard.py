"""One person's days and weeks, the punches of one day, and their corrections."""

from collections.abc import Callable
from datetime import date, timedelta
from itertools import groupby

from PySide6.QtCore import QDate, QLocale
from PySide6.QtWidgets import QWidget

from kiosk.desk import punching
from kiosk.desk.people import display_name, require_person
from kiosk.desk.shifts import Flag, Shift
from kiosk.desk.timesheets import Day, Hours, Timesheet, total
from kiosk.language import clock_time, tr
from kiosk.store.records import Direction, Punch
from kiosk.ui.dialogs import ask
from kiosk.ui.page import Page
from kiosk.ui.table import Row, Table
from kiosk.ui.widgets import NameLabel, button, choice, column, field, growing, row
from kiosk.ui.wording import duration

_OPTIONAL_COLUMNS = {2: "rounding_minutes", 3: "meal_minutes", 4: "overtime_hours"}


def _flag_text(flag: Flag) -> str:
    return {
        Flag.MISSING_OUT: tr("missing out"), Flag.MISSING_IN: tr("missing in"), Flag.DOUBLE_IN: tr("double in"),
        Flag.TOO_LONG: tr("too long"), Flag.CLOCK_JUMPED: tr("clock jumped back"),
    }[flag]  # fmt: skip


def _cells(hours: Hours) -> list[str]:
    return [duration(seconds) for seconds in (hours.worked, hours.rounding, -hours.meal, hours.overtime, hours.paid)]


def _day_name(day: date) -> str:
    return QLocale().toString(QDate(day.year, day.month, day.day), "ddd d MMM")


def _directions() -> dict[str, str]:
    return {"in": tr("In"), "out": tr("Out")}


class Timecard(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._site = page, page.site
        self._sheet: Timesheet | None = None
        self._name = NameLabel("", "heading", 36)
        self._name.setMinimumHeight(36)  # level with the search field beside it
        headings = [tr("Day"), tr("Hours"), tr("Rounding"), tr("Meal"), tr("Overtime"), tr("Paid"), tr("Flags")]
        self.days = Table(tr("Days"), headings, tr("Choose a person."), wide=6)
        self.punches = Table(
            tr("Punches"),
            [tr("Time"), tr("Punch"), tr("By"), tr("Note")],
            tr("Choose a day to see and correct its punches."),
            wide=3,
        )
        self.add = button(tr("Add punch…"), lambda: self._ask_time(None))
        self.move_punch = button(tr("Move…"), lambda: self._ask_time(self.punches.selected))
        self.void, self.accept = button(tr("Void…"), self._void), button(tr("Accept shift…"), self._accept)
        self.days.chosen.connect(self._show_day)
        self.punches.chosen.connect(self._enable)
        actions = row(self.add, self.move_punch, self.void, self.accept, None)
        self.setLayout(column(self._name, growing(self.days, 5), growing(self.punches, 4), actions, spacing=10))
        self.show_sheet(None, (date.min, date.min))

    def show_sheet(self, sheet: Timesheet | None, dates: tuple[date, date]) -> None:
        self._sheet, self._dates, rows = sheet, dates, list[Row]()
        self._name.setText(f"{display_name(sheet.person)}  ·  {sheet.person.id}" if sheet else "")
        for index, setting in _OPTIONAL_COLUMNS.items():
            self.days.setColumnHidden(index, not self._site.settings.number(setting))
        owner = sheet.person.uuid if sheet else ""  # in the keys, so that the next person opens on their own flag
        for week, group in groupby(sheet.days if sheet else (), lambda day: day.week):
            days = list(group)
            for day in days:
                flags = ", ".join(f"⚠ {_flag_text(flag)}" for flag in day.flags)
                cells = _day_name(day.date), *_cells(day.hours), flags
                rows.append(Row(f"{owner} {day.date}", day, cells, "warn" if flags else ""))
            rows.append(
                Row(f"{owner} week {week}", None, (tr("Week"), *_cells(total(day.hours for day in days)), ""), "bold")
            )
        self.days.show_rows(rows)
        if self.days.selected is None and (
            flagged := [number for number, line in enumerate(rows) if line.tone == "warn"]
        ):
            self.days.selectRow(flagged[0])

    def _show_day(self) -> None:
        site, sheet, day = self._site, self._sheet, self.days.selected
        if sheet is None or (day is None and sheet.days):
            self.punches.load_all(list)
            return
        first, last = (day.date, day.date) if day else self._dates
        start, end = site.start_of(first), site.start_of(last + timedelta(1))
        paired = {punch.uuid: (way, own) for own in sheet.days for shift in own.shifts for punch, way in shift.punches}
        end = max([end, *(shift.end + 1 for shift in day.shifts)]) if day else end
        methods = {"face": tr("Face"), "pin": tr("PIN"), "badge": tr("Badge"), "card": tr("Card"), "manual": tr("Hand")}

        def fetch() -> list[Row]:
            corrections = site.store.punches.corrections(sheet.person.uuid)
            voided = {c.voided: c for c in corrections}
            explained, rows = {c.punch: c for c in corrections} | voided, []
            for punch in site.store.punches.of(sheet.person.uuid, start, end, voided_too=True):
                way, own_day = paired.get(punch.uuid, (None, day))
                if own_day is day:
                    state = _directions()[way] if way else tr("Voided") if punch.uuid in voided else tr("Not counted")
                    note = f"{c.reason} ({c.operator})" if (c := explained.get(punch.uuid)) else ""
                    local = site.local(punch.at)
                    time = (
                        clock_time(local)
                        if local.date() == first == last
                        else f"{_day_name(local)} {clock_time(local)}"
                    )
                    rows.append(
                        Row(
                            punch.uuid,
                            None if punch.uuid in voided else punch,
                            (time, state, methods[punch.method], note),
                            "" if way else "muted",
                        )
                    )
            return rows

        self.punches.load_all(fetch)

    def _acceptable(self) -> Shift | None:
        day: Day | None = self.days.selected
        return (
            next((s for s in day.shifts if s.flags and all(flag.can_be_accepted for flag in s.flags)), None)
            if day
            else None
        )

    def _enable(self) -> None:
        for action in (self.move_punch, self.void):
            action.setEnabled(self.punches.selected is not None)
        self.accept.setVisible(self._acceptable() is not None)

    def _ask(self, title: str, fields: list[QWidget], work: Callable[..., object], note: str) -> None:
        ask(
            self._page,
            title,
            [*fields, field(tr("Reason"))],
            work,
            lambda _: self._page.refresh(),
            note=note,
            verb=tr("Save"),
        )

    def _ask_time(self, old: Punch | None) -> None:
        site, sheet, day = self._site, self._sheet, self.days.selected

        def save(person_id: str, typed: str, direction: Direction | None, reason: str) -> None:
            person = sheet.person if old and sheet else require_person(site, person_id)
            punching.add_punch(
                site, person, punching.parse_time(site, typed), direction or None, reason, instead_of=old
            )

        who = field(tr("ID"), sheet.person.id if sheet else "")
        who.setEnabled(old is None)
        when = f"{site.local(old.at):%Y-%m-%d %H:%M}" if old else f"{day.date if day else site.today()} "
        missing = "out" if day and {Flag.MISSING_OUT, Flag.DOUBLE_IN} & set(day.flags) else "in"
        way = choice(
            tr("Punch"), _directions() | {"": tr("Whichever comes next")}, (old.direction or "") if old else missing
        )
        time = field(tr("Date and time"), when)
        self._ask(
            tr("Move punch") if old else tr("Add punch"),
            [who, time, way],
            save,
            tr("Write the time like 2027-01-31 17:30."),
        )
        time.setFocus()

    def _void(self) -> None:
        punch = self.punches.selected
        self._ask(
            tr("Void punch"),
            [],
            lambda reason: punching.void_punch(self._site, punch, reason),
            tr("It stays on record, and no longer counts."),
        )

    def _accept(self) -> None:
        if shift := self._acceptable():
            note = tr("The shift will be paid as it was clocked: {hours}.", hours=duration(shift.clocked_s))
            self._ask(tr("Accept shift"), [], lambda reason: punching.accept_shift(self._site, shift, reason), note)
