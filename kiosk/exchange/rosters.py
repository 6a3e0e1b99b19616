"""Imports staff from a roster file: first a plan to look at, then the import itself."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

from kiosk.desk.people import add_person, edit_person, person_with_id, require_free_ids, tidied
from kiosk.desk.site import Site
from kiosk.errors import KioskError
from kiosk.exchange.tables import readings_of
from kiosk.store.erasure import finish_erasures
from kiosk.store.people import fold
from kiosk.store.records import Person, new_uuid

HEADER_WITHIN_ROWS = 30
BATCH = 500  # rows to a transaction, so that the door never waits long for the lock
_WHO = "(?:employee|emp|staff|worker|person|personnel|user|member)"
# Headings without case, accents or punctuation. Where several patterns fit columns of one file, the earlier wins.
HEADINGS = {
    "id": (f"{_WHO}(?:id|number|no|nr|num|code|#)|personalnummer|matricule", "id|idnumber|idno",
           "(?:badge|clock)(?:id|number|no)", "number|no|nr|#|code"),
    "name": (f"(?:{_WHO}|full|display)name|nombrecompleto|nomcomplet", "name", f"{_WHO}|nom|nombre"),
    "first": ("(?:first|given|fore)names?|first|vorname|prenom",),
    "middle": ("middlenames?",),
    "last": ("(?:last|family|sur)name|last|nachname|apellidos?",),
    "payroll_id": ("payroll(?:id|number|no|nr|code|#)?",),
    "company": ("company|organi[sz]ation",),
    "active": ("(?:is)?active", f"(?:{_WHO}|employment)?status"),
}  # fmt: skip
ACTIVE = dict.fromkeys(("yes", "y", "true", "1", "active", "current", "employed", "on leave"), True)
ACTIVE |= dict.fromkeys(("no", "n", "false", "0", "inactive", "left", "leaver", "terminated"), False)


@dataclass(frozen=True)
class Line:
    row: int
    id: str
    name: str
    action: Literal["add", "update", "unchanged", "refused"]
    why: str = ""
    old: Person | None = None
    new: Person | None = None


def _columns(path: Path, row: list[str]) -> dict[str, int] | None:
    """Which column holds what, if this row is the header."""
    headings = [re.sub(r"[^a-z#]", "", fold(cell[:100])) for cell in row]
    found: dict[str, list[int]] = {}
    for field, patterns in HEADINGS.items():
        fitting = ([i for i, heading in enumerate(headings) if re.fullmatch(pattern, heading)] for pattern in patterns)
        if columns := next(filter(None, fitting), None):
            found[field] = columns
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


def _entries(path: Path, encoding: str | None) -> Iterator[tuple[int, dict[str, str], str]]:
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
    header, columns, rows = tables[0]
    for number, row in rows:
        if row == header or not any(cell.strip() for cell in row):
            continue
        fields = {field: row[column].strip() if column < len(row) else "" for field, column in columns.items()}
        if any(cell.strip() for cell in row[len(header) :]):
            yield number, fields, "It has more cells than the header; put quotation marks around a name with a comma."
        elif any("\n" in text and re.search(r"\n.*[,;\t|]", text) for text in fields.values()):
            yield number, fields, "A quotation mark is not closed, so the rows after it ran together; close it."
        else:
            yield number, fields, ""


def _planned(site: Site, number: int, fields: dict[str, str], fault: str) -> Line:
    person_id = fields["id"]
    name = fields.get("name") or " ".join(filter(None, map(fields.get, ("first", "middle", "last"))))
    try:
        if fault:
            raise KioskError(fault)
        if re.fullmatch(r"\d+[.,]0+|\d(?:[.,]\d+)?[eE]\+\d+|\d{4}-\d\d-\d\d 00:00:00", person_id):
            raise KioskError("A spreadsheet has turned the ID into a number or date; format the column as text.")
        old = person_with_id(site, person_id)
        if old is None and (twin := _same_but_for_zeros(site, person_id, name)):
            raise KioskError(f"{twin.name} has the ID {twin.id}; format the column as text to keep leading zeros.")
        if old and old.kind == "visitor":
            raise KioskError(f"The ID belongs to the visitor {old.name}; give them another on the People page.")
        new = (old or Person(new_uuid(), person_id, name))._replace(name=name)
        new = new._replace(
            payroll_id=fields.get("payroll_id") or new.payroll_id, company=fields.get("company") or new.company
        )
        if status := fold(fields.get("active", "")).rstrip("."):
            if status not in ACTIVE:
                raise KioskError(f"The status “{status[:40]}” is not known; write active or inactive.")
            new = new._replace(left_at=None if ACTIVE[status] else new.left_at or site.clock())
        if (new := tidied(new)) != old:
            require_free_ids(site, new)
    except KioskError as error:
        return Line(number, person_id[:80], name[:80], "refused", str(error))
    why = "Leaves: their face will be erased." if old and old.active and not new.active else ""
    return Line(number, new.id, new.name, "unchanged" if new == old else "update" if old else "add", why, old, new)


def _same_but_for_zeros(site: Site, person_id: str, name: str) -> Person | None:
    return next((p for p in site.store.people.named(name) if p.id.lstrip("0") == person_id.lstrip("0")), None)


def plan_roster(site: Site, path: Path, encoding: str | None = None) -> list[Line]:
    """Changes nothing. Whoever is absent from the roster is left alone."""
    by_id = defaultdict(list)
    for line in (_planned(site, *entry) for entry in _entries(path, encoding)):
        by_id[line.id].append(line)
    plan = []
    for lines in by_id.values():
        if len({line.new._replace(uuid="", left_at=line.new.active) for line in lines if line.new}) > 1:
            why = f"Rows {lines[0].row} and {lines[1].row} give this ID to different entries; keep one."
            plan += [Line(line.row, line.id, line.name, "refused", why) for line in lines]
        else:
            plan += [line for line in lines if not line.new] + [line for line in lines if line.new][:1]
    return sorted(plan, key=lambda line: line.row)


def import_roster(site: Site, plan: Iterable[Line]) -> list[Line]:
    """The plan as it turned out: each row is taken whole or refused."""
    site.require("admin")
    done, remaining = [], iter(plan)
    while batch := list(islice(remaining, BATCH)):
        with site.store.db.write():
            done += [_applied(site, line) for line in batch]
    finish_erasures(site.store.db)
    return done


def _applied(site: Site, line: Line) -> Line:
    if line.new is None or line.action == "unchanged":
        return line
    try:
        require_free_ids(site, line.new)  # an earlier row may have taken the payroll ID
    except KioskError as error:
        return Line(line.row, line.id, line.name, "refused", str(error))
    if line.old:
        edit_person(site, line.old, line.new)
    else:
        add_person(site, line.new)
    return line
