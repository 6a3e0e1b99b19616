"""Finds the header of a roster file as people save them, and reads the rows under it."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from kiosk.errors import KioskError
from kiosk.exchange.tables import readings_of
from kiosk.store.people import fold

HEADER_WITHIN_ROWS = 30
_COUNTER = "number|no|nr|#|code"  # may as well head the rows' numbers
_WHO = "(?:employee|emp|staff|worker|person|personnel|user|member)"
# Headings without case, accents or punctuation. Where several patterns fit columns of one file, the earlier wins.
HEADINGS = {
    "id": (f"{_WHO}(?:id|number|no|nr|num|code|#)|personalnummer|persnr|matricule", "id|idnumber|idno",
           "(?:badge|clock)(?:id|number|no)", _COUNTER),
    "name": (f"(?:{_WHO}|full|display)name|nombrecompleto|nomcomplet", "name", f"{_WHO}|nom|nombre"),
    "first": ("(?:first|given|fore)names?|first|vorname|prenom",),
    "middle": ("middlenames?",),
    "last": ("(?:last|family|sur)name|last|nachname|apellidos?",),
    "payroll_id": ("payroll(?:id|number|no|nr|code|#)?",),
    "company": ("company|organi[sz]ation",),
    "active": ("(?:is)?active", f"(?:{_WHO}|employment)?status"),
}  # fmt: skip


def _plain(heading: str) -> str:
    return re.sub(r"[^a-z#]", "", fold(heading[:100]))


def _columns(path: Path, row: list[str]) -> dict[str, int] | None:
    """Which column holds what, if this row is the header."""
    headings = [_plain(cell) for cell in row]
    found: dict[str, list[int]] = {}
    for field, patterns in HEADINGS.items():
        fitting = ([i for i, heading in enumerate(headings) if re.fullmatch(pattern, heading)] for pattern in patterns)
        if columns := next(filter(None, fitting), None):
            found[field] = columns
    who = [i for i, heading in enumerate(headings) if re.fullmatch(_WHO, heading)]
    if who and ({"first", "last"} <= set(found) or found["name"] != who):  # beside a name, “Employee” is the ID
        if found["name"] == who:
            del found["name"]
        if "id" not in found or re.fullmatch(_COUNTER, headings[found["id"][0]]):
            found["id"] = who
    if (
        "name" in found
        and len({"first", "last"} & set(found)) == 1
        and headings[found["name"][0]] in ("name", "nom", "nombre")
    ):
        found["last" if "first" in found else "first"] = found.pop("name")  # as in Vorname, Name
    if "id" not in found and "payroll_id" in found:
        found["id"] = found.pop("payroll_id")
    if "id" not in found or not ("name" in found or {"first", "last"} <= set(found)):
        return None
    for columns in found.values():
        if len(columns) > 1:
            raise KioskError(f"{path} has both “{row[columns[0]]}” and “{row[columns[1]]}”; remove or rename one.")
    return {field: columns[0] for field, columns in found.items()}


def read_roster(path: Path, encoding: str | None) -> Iterator[tuple[int, dict[str, str], str]]:
    """(row number, fields, what is wrong with the row's shape)."""
    tables = []
    for reading in readings_of(path, encoding):
        rows = enumerate(reading, 1)
        for _, header in islice(rows, HEADER_WITHIN_ROWS):
            if columns := _columns(path, header):
                tables.append((header, columns, rows))
                break
    if not tables:
        raise KioskError(f"{path} has no header row with an ID and a name; head the columns “ID” and “Name”.")
    if len(tables) > 1:
        raise KioskError(f"{path} has several sheets of people; save the one to import as a file of its own.")
    header, columns, rest = tables[0]
    filled = [(number, row) for number, row in rest if row != header and any(cell.strip() for cell in row)]
    ids = ["".join(row[columns["id"] :][:1]).strip() for _, row in filled]
    if re.fullmatch(_COUNTER, _plain(header[columns["id"]])) and ids == [str(n + 1) for n in range(len(ids))]:
        raise KioskError(f"{path}: “{header[columns['id']]}” may only count the rows; head the column of IDs “ID”.")
    for number, row in filled:
        fields = {field: row[column].strip() if column < len(row) else "" for field, column in columns.items()}
        if any(cell.strip() for cell in row[len(header) :]):
            yield number, fields, "It has more cells than the header; put quotation marks around a name with a comma."
        elif any("\n" in text and re.search(r"\n.*[,;\t|]", text) for text in fields.values()):
            yield number, fields, "A quotation mark is not closed, so the rows after it ran together; close it."
        else:
            yield number, fields, ""
