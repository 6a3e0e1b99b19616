"""Queries on people."""

import json
from collections.abc import Iterable
from itertools import repeat
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from kiosk.folding import fold
from kiosk.store.database import Database
from kiosk.store.queries.attendance import OF_PERSON
from kiosk.store.registry import Table
from kiosk.store.tables.people import Kind, Person

Order = Literal["id", "name", "kind", "department", "samples", "status"]

_LISTED = "NOT erased AND merged_into IS NULL"
_SAMPLE_COUNT = "(SELECT count(*) FROM samples WHERE person = people.uuid)"
_ORDERS: dict[Order, tuple[str, ...]] = {
    "id": ("length(id)", "id"),
    "name": ("folded_name",),
    "kind": ("kind",),
    "department": ("department", "folded_name"),
    "samples": (_SAMPLE_COUNT,),
    "status": ("blocked", "left_at IS NOT NULL"),
}


class ListedPerson(NamedTuple):
    id: str
    name: str
    kind: Kind
    active: bool
    blocked: bool
    payroll_id: str
    department: str
    samples: int


class People:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, person: Person) -> Person:
        person = person._replace(folded_name=fold(person.name))
        self._db.add(person)
        return person

    def save(self, old: Person, new: Person) -> Person:
        """Writes only what differs, so that edits to other fields, made elsewhere, survive."""
        new = new._replace(folded_name=fold(new.name))
        if changed := {
            field: value for field, was, value in zip(Person._fields, old, new, strict=True) if was != value
        }:
            self._db.update(old, **changed)
        return new

    def get(self, uuid: str) -> Person | None:
        return self._db.get(Person, uuid)

    def after_merge(self, uuid: str) -> Person | None:
        """The record that stands for this person now: the one they were merged into, or else their own."""
        found = self.get(uuid)
        return self.get(found.merged_into) if found and found.merged_into else found

    def many(self, uuids: Iterable[str]) -> dict[str, Person]:
        found = self._db.select(Person, "WHERE uuid IN (SELECT value FROM json_each(?))", json.dumps(list(uuids)))
        return {person.uuid: person for person in found}

    def not_working(self, uuids: Iterable[str]) -> dict[str, float]:
        """Those of them who have left, each with the time. A visitor never worked, and gets 0."""
        sql = """SELECT uuid, iif(kind = 'visitor', 0, left_at) AS since FROM people
                 WHERE uuid IN (SELECT value FROM json_each(?)) AND since IS NOT NULL"""
        return dict(self._db.rows(sql, json.dumps(list(uuids))))

    def with_id(self, person_id: str) -> list[Person]:
        """There is more than one only if two doors gave out the same ID while they were apart."""
        return self._db.select(Person, f"WHERE id = ? AND {_LISTED}", person_id)

    def merged_into(self, uuid: str) -> list[Person]:
        return self._db.select(Person, "WHERE merged_into = ?", uuid)

    def paid_as(self, payroll_id: str) -> list[Person]:
        """Those whom payroll files call by this ID."""
        clause = f"WHERE ((payroll_id = ?1 AND payroll_id != '') OR (id = ?1 AND payroll_id = '')) AND {_LISTED}"
        return self._db.select(Person, clause, payroll_id)

    def named(self, name: str) -> list[Person]:
        return self._db.select(Person, f"WHERE folded_name = ? AND {_LISTED}", fold(name))

    def highest_number(self, prefix: str) -> int:
        """The highest number among IDs that are this prefix and then up to nine digits."""
        sql = """SELECT max(CAST(number AS INTEGER)) FROM (
                     SELECT substr(id, length(?1) + 1) AS number FROM people WHERE id BETWEEN ?1 || '0' AND ?1 || ':')
                 WHERE length(number) < 10 AND number NOT GLOB '*[^0-9]*'"""
        return int(self._db.value(sql, prefix) or 0)

    def search(
        self,
        text: str = "",
        order: Order = "name",
        *,
        descending: bool = False,
        limit: int = -1,
        offset: int = 0,
        department: str = "",
    ) -> list[tuple[Person, int]]:
        """People whose name or ID holds every word of `text`, each with their number of samples."""
        where, words = _matching(text, department)
        keys = ", ".join(f"{key} {'DESC' if descending else 'ASC'}" for key in (*_ORDERS[order], "rowid"))
        page = f"SELECT rowid FROM people WHERE {where} ORDER BY {keys} LIMIT ? OFFSET ?"
        sql = f"SELECT *, {_SAMPLE_COUNT} FROM people WHERE rowid IN ({page}) ORDER BY {keys}"
        return [(Person._make(row[:-1]), row[-1]) for row in self._db.rows(sql, *words, limit, offset)]

    def listed(self, department: str = "") -> list[ListedPerson]:
        """Everyone, by ID. Each column comes as one JSON list, which is twice as fast as fetching row by row."""
        where, values = _matching("", department)
        shown = "id", "name", "kind", "left_at IS NULL", "blocked", "payroll_id", "department", _SAMPLE_COUNT
        lists = ", ".join(f"json_group_array({column})" for column in shown)
        [found] = self._db.rows(f"SELECT {lists} FROM people WHERE {where}", *values)
        ids, names, kinds, active, blocked, *rest = map(json.loads, found)
        rows = zip(ids, names, kinds, map(bool, active), map(bool, blocked), *rest, strict=True)
        by_id = sorted(map(tuple.__new__, repeat(ListedPerson), rows), key=itemgetter(0))
        return sorted(by_id, key=lambda person: len(person.id))

    def records_of(self, person: str, table: Table) -> list[Any]:
        """Their rows in any table, and those of records merged into them, oldest first."""
        where = OF_PERSON.replace("person IN", f"{table.about} IN")
        return self._db.select(
            table.kind, f"WHERE {where} ORDER BY {'at' if 'at' in table.columns else 'uuid'}", person
        )

    def with_hours(
        self,
        text: str,
        period: tuple[float, float],
        also: Iterable[str],
        among: Iterable[str] | None,
        page: tuple[int, int],
    ) -> list[str]:
        """Those with a punch in this time, and `also`, by name. Erased people are included, as their hours count."""
        where, words = _matching(text)
        punched = "EXISTS (SELECT 1 FROM punches WHERE person = {}.uuid AND at >= ?1 AND at < ?2)"
        merged = f"SELECT merged_into FROM people AS alias WHERE merged_into NOT NULL AND {punched.format('alias')}"
        sql = f"""SELECT uuid FROM people
                  WHERE ({punched.format("people")} OR uuid IN ({merged}) OR uuid IN (SELECT value FROM json_each(?3)))
                  AND (?4 IS NULL OR uuid IN (SELECT value FROM json_each(?4)))
                  AND {where if words else "merged_into IS NULL"} ORDER BY folded_name LIMIT ? OFFSET ?"""
        listed = json.dumps(list(also)), None if among is None else json.dumps(list(among))
        return [uuid for (uuid,) in self._db.rows(sql, *period, *listed, *words, *page)]

    def count(self, text: str = "") -> int:
        where, words = _matching(text)
        return int(self._db.value(f"SELECT count(*) FROM people WHERE {where}", *words))


def _matching(text: str, department: str = "") -> tuple[str, list[str]]:
    words = fold(text).split()
    where = " AND ".join([_LISTED, *["instr(folded_name || ' ' || lower(id), ?)"] * len(words)])
    return (f"{where} AND department != '' AND department = ?", [*words, department]) if department else (where, words)
