"""Queries on the audit log and the alerts."""

import json
import re
from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple

from kiosk.folding import fold
from kiosk.store.database import Database
from kiosk.store.queries.attendance import OF_PEOPLE
from kiosk.store.tables.audit import AuditEntry
from kiosk.store.tables.local import Alert

_SEARCHED = ("detail", "old", "new", "reason")
_NAMED = "person IN (SELECT uuid FROM people WHERE instr(folded_name || ' ' || lower(id), ?))"


class AuditFilter(NamedTuple):
    """An empty field lets every entry through."""

    text: str = ""  # each word must be in the entry, or in the name or ID of its person
    operator: str = ""
    action: str = ""
    start: float | None = None
    end: float | None = None
    people: Collection[str] | None = None
    shown_as: Collection[tuple[str, str]] = ()  # stored texts, each with the words that the reader sees in its place


_ALL = AuditFilter()


class Logs:
    def __init__(self, database: Database) -> None:
        self._db = database

    def audit(self, limit: int, offset: int = 0, wanted: AuditFilter = _ALL) -> list[AuditEntry]:
        """Latest first."""
        where, values = self._where(wanted)
        clause = f"WHERE {where} ORDER BY at DESC, uuid DESC LIMIT ? OFFSET ?"
        return self._db.select(AuditEntry, clause, *values, limit, offset)

    def whole_audit(self, wanted: AuditFilter) -> Iterator[AuditEntry]:
        """Earliest first."""
        where, values = self._where(wanted)
        rows = self._db.stream(f"SELECT * FROM audit WHERE {where} ORDER BY at, uuid", *values)
        return map(partial(tuple.__new__, AuditEntry), rows)

    def _where(self, wanted: AuditFilter) -> tuple[str, list[object]]:
        tests = {
            OF_PEOPLE: None if wanted.people is None else json.dumps(list(wanted.people)),  # first: it says ?1
            "operator = ?": wanted.operator or None,
            "action = ?": wanted.action or None,
            "at >= ?": wanted.start,
            "at < ?": wanted.end,
        }
        clauses = [test for test, value in tests.items() if value is not None]
        values: list[object] = [value for value in tests.values() if value is not None]
        for word in wanted.text.split():
            places = self._places_for(word, wanted.shown_as)
            clauses.append(f"({' OR '.join(test for test, _ in places)})")
            values += [value for _, value in places]
        return " AND ".join(clauses) or "1", values

    def _places_for(self, word: str, shown_as: Collection[tuple[str, str]]) -> list[tuple[str, str]]:
        """Each test that finds the word somewhere in an entry, with its value."""
        # LIKE ignores case only in ASCII, so other letters are also tried small, and as they begin a sentence.
        forms = {word} if word.isascii() else {word, word.lower(), word.capitalize()}
        forms |= {stored for stored, shown in shown_as if fold(word) in fold(shown).split()}
        patterns = ["%" + re.sub(r"[%_\\]", r"\\\g<0>", form) + "%" for form in forms]
        places = [(f"{column} LIKE ? ESCAPE '\\'", pattern) for column in _SEARCHED for pattern in patterns]
        for column in ("operator", "action"):
            places += [(f"+{column} = ?", name) for name in self.distinct(column) if fold(word) in fold(name)]
        return [*places, (_NAMED, fold(word))]

    def distinct(self, column: str) -> list[str]:
        """Operators or actions. It hops along their index, so the log's length does not matter."""
        sql = f"""WITH RECURSIVE found (name) AS (
                      SELECT '' UNION ALL
                      SELECT (SELECT min({column}) FROM audit WHERE {column} > name) FROM found WHERE name NOT NULL)
                  SELECT name FROM found WHERE name > '' ORDER BY name COLLATE NOCASE"""
        return [name for (name,) in self._db.rows(sql)]

    def audit_of(self, person: str) -> list[AuditEntry]:
        return self._db.select(AuditEntry, "WHERE person = ? ORDER BY at, uuid", person)

    def alerts(self, limit: int, offset: int = 0) -> list[Alert]:
        """Latest first."""
        return self._db.select(Alert, "ORDER BY at DESC LIMIT ? OFFSET ?", limit, offset)

    def unseen_alerts(self) -> list[Alert]:
        return self._db.select(Alert, "WHERE seen_at IS NULL ORDER BY at DESC")
