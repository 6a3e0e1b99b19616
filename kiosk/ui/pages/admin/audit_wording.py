"""An audit entry in the words of the window. The log and its exports keep column names and ISO dates."""

import re
from datetime import date, datetime
from typing import NamedTuple

from kiosk.desk.settings.declarations import SETTINGS
from kiosk.desk.types import AuditEntry
from kiosk.language import clock_time, tr
from kiosk.ui.shell.languages import short_date

# The columns whose own name, without its underscores, does not read well.
_COLUMNS = {
    "allowance_hours": "Hours a year", "at": "Entered", "cancelled_at": "Cancelled", "cycle_day": "Day of the rotation",
    "decided_at": "Decided", "different": "Two people", "direction": "Punch", "due_at": "Expected", "email": "E-mail",
    "exempt": "No head turn", "first_day": "From", "host_text": "Host", "id": "ID", "in_at": "Signed in",
    "last_day": "Until", "left_at": "Left", "out_at": "Signed out", "payroll_id": "Payroll ID", "punch_at": "Time",
    "revoked_at": "Revoked", "uuid": "Name",
}  # fmt: skip
_YES_OR_NO = ("accepted", "active", "blocked", "different", "erased", "exempt", "may_be_inside", "paid")
_CHOSEN = ("direction", "kind", "role")
_VALUE_LINE = re.compile(r"([a-z_]+): (.*)")
_DAY_OR_MOMENT = re.compile(r"(\bat )?\b(\d{4}-\d\d-\d\d)( \d\d:\d\d:\d\d[+-]\d\d:\d\d)?\b")
NOTHING = "(none)"
SHOWN_AS = (
    *((f"{column}: ", caption) for column, caption in _COLUMNS.items()),
    *((setting.name, setting.label) for setting in SETTINGS.values()),
)


class _Line(NamedTuple):
    caption: str  # empty if the line is no column's value
    value: str

    def __str__(self) -> str:
        return f"{self.caption}: {self.value}" if self.caption else self.value


def as_title(text: str) -> str:
    text = re.sub(r"\bpin$", "PIN", text)
    return text[:1].upper() + text[1:]


def _with_dates(text: str) -> str:
    def written(found: re.Match[str]) -> str:
        at, day, time = found.groups("")
        try:
            moment = datetime.fromisoformat(day + time)
        except ValueError:  # somebody's text that only looks like a date
            return found[0]
        if moment.date() == date.min:
            return tr("the start")
        return f"{'on ' * bool(at)}{short_date(moment)}{f' {clock_time(moment)}' * bool(time)}"

    return _DAY_OR_MOMENT.sub(written, text)


def _line(stored: str) -> _Line:
    if not (found := _VALUE_LINE.fullmatch(stored)):
        return _Line("", _with_dates(re.sub(r"^(in|out|punch)(?= at \d)", lambda way: as_title(way[0]), stored)))
    column, value = found.groups()
    if column in _YES_OR_NO and value:
        value = tr("Yes") if value in ("True", "1") else tr("No")
    elif column in _CHOSEN:
        value = as_title(value)
    elif column.rpartition("_")[2] in ("at", "day"):
        value = _with_dates(value)
    return _Line(tr(_COLUMNS.get(column) or as_title(column.replace("_", " "))), value or NOTHING)


def _lines(entry: AuditEntry, stored: str) -> list[_Line]:
    if entry.action != "setting":
        return list(map(_line, stored.splitlines()))
    setting = SETTINGS.get(entry.detail.partition(" ")[0])
    return [_Line("", as_title(stored) if setting and setting.choices else _with_dates(stored) or NOTHING)]


def values(entry: AuditEntry) -> tuple[str, str]:
    """The old and the new, each with a line for a value."""
    return "\n".join(map(str, _lines(entry, entry.old))), "\n".join(map(str, _lines(entry, entry.new)))


def detail(entry: AuditEntry) -> str:
    name, space, scope = entry.detail.partition(" ")
    if entry.action == "setting" and name in SETTINGS:
        return tr(SETTINGS[name].label) + space + _with_dates(scope)
    return as_title(entry.detail) if entry.action == "correction" else _with_dates(entry.detail)


def summary(entry: AuditEntry) -> str:
    """What the entry is about, what changed and why, on one line."""
    old, new = _lines(entry, entry.old), _lines(entry, entry.new)
    if [line.caption for line in old] == [line.caption for line in new]:
        change = ", ".join(f"{was} → {now.value}" for was, now in zip(old, new, strict=True) if was != now)
    else:
        before, after = (", ".join(map(str, lines)) for lines in (old, new))
        change = f"{before} → {after or NOTHING}" if before else after
    return " · ".join(filter(None, (detail(entry), change, entry.reason))).replace("\n", ", ")
