"""Imports staff from a roster file: first a plan to look at, then the import itself."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

from kiosk.desk.people import add_person, edit_person, person_with_id, require_free_ids, tidied
from kiosk.desk.site import Site
from kiosk.errors import KioskError
from kiosk.exchange.roster_files import read_roster
from kiosk.store.people import fold
from kiosk.store.records import Person, new_uuid
from kiosk.store.traces import finish_erasures

BATCH = 500  # rows to a transaction, so that the door never waits long for the lock
MANGLED = re.compile(r"\d+[.,]0+|\d(?:[.,]\d+)?[eE]\+\d+|\d{4}-\d\d-\d\d(?: 00:00:00)?|#[A-Z/0]+[!?]?|#+")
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


def _planned(site: Site, number: int, fields: dict[str, str], fault: str) -> Line:
    person_id = fields["id"]
    name = fields.get("name") or fields.get("first", "")
    for part in () if fields.get("name") else (fields.get("middle"), fields.get("last")):
        name = f"{name} {part}" if part and not name.endswith(f" {part}") else name
    try:
        if fault:
            raise KioskError(fault)
        if mangled := next(filter(MANGLED.fullmatch, (person_id, fields.get("payroll_id", ""))), None):
            raise KioskError(f"A spreadsheet has turned an ID into {mangled}; format the column as text.")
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
            if old:
                _require_same_person(site, old, new)
            require_free_ids(site, new)
    except KioskError as error:
        return Line(number, person_id[:80], name[:80], "refused", str(error))
    why = f"Was {old.name}. " if old and old.name != new.name else ""
    why = (why + "Leaves: their face will be erased." * bool(old and old.active and not new.active)).strip()
    return Line(number, new.id, new.name, "unchanged" if new == old else "update" if old else "add", why, old, new)


def _require_same_person(site: Site, old: Person, new: Person) -> None:
    if old.payroll_id != new.payroll_id and old.payroll_id.lstrip("0") == new.payroll_id:
        raise KioskError(f"The payroll ID was {old.payroll_id}; format the column as text to keep leading zeros.")
    unnamed = old.name == old.id.replace("_", " ")  # as a folder of photos leaves them
    related = set(re.findall(r"\w+", fold(old.name))) & set(re.findall(r"\w+", fold(new.name)))
    store = site.store
    if not (unnamed or related) and (
        store.samples.uuids(old.uuid) or store.access.credentials(old.uuid) or store.punches.of(old.uuid, 0, math.inf)
    ):
        raise KioskError(
            f"The ID belongs to {old.name}, whose face or hours would go with it; edit them on People first."
        )


def _same_but_for_zeros(site: Site, person_id: str, name: str) -> Person | None:
    return next((p for p in site.store.people.named(name) if p.id.lstrip("0") == person_id.lstrip("0")), None)


def plan_roster(site: Site, path: Path, encoding: str | None = None) -> list[Line]:
    """Changes nothing. Whoever is absent from the roster is left alone."""
    by_id = defaultdict(list)
    for line in (_planned(site, *entry) for entry in read_roster(path, encoding)):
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
