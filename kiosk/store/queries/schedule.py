"""Queries on departments, patterns and leave. A merged person's rows count for the one they were merged into."""

import json
from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from typing import Any

from kiosk.store.database import Database, Stored
from kiosk.store.queries.attendance import OF_PEOPLE
from kiosk.store.tables.payroll import LEAVES, Assignment, ChangedDay, LeaveDay


class Schedule:
    def __init__(self, database: Database) -> None:
        self._db = database

    def by_person(
        self, kind: type[Stored], people: Collection[str] | None, order: str, where: str = "1", *values: object
    ) -> dict[str, list[Stored]]:
        """Rows of these people, or of everyone. `where` numbers its values from ?2."""
        chosen = "?1 IS NULL" if people is None else OF_PEOPLE
        listed = None if people is None else json.dumps(list(people))
        rows: list[Any] = self._db.select(kind, f"WHERE {chosen} AND {where} ORDER BY {order}, uuid", listed, *values)
        aliases, grouped = self.aliases() if rows else {}, defaultdict(list)
        for row in rows:
            grouped[aliases.get(row.person, row.person)].append(row)
        return dict(grouped)

    def aliases(self) -> dict[str, str]:
        return dict(self._db.rows("SELECT uuid, merged_into FROM people WHERE merged_into IS NOT NULL"))

    def day_changes(self, first: date, last: date, people: Collection[str] | None) -> dict[str, list[ChangedDay]]:
        return self.by_person(ChangedDay, people, "at", "day BETWEEN ?2 AND ?3", str(first), str(last))

    def leave(self, first: date, last: date, people: Collection[str] | None) -> dict[str, list[LeaveDay]]:
        """The days that stand: the latest entry for each day and kind, unless it cancels."""
        found = self.by_person(LeaveDay, people, "day, at", "day BETWEEN ?2 AND ?3", str(first), str(last))
        latest = {person: {(row.day, row.kind): row for row in rows} for person, rows in found.items()}
        standing = {person: [row for row in rows.values() if row.hours != 0] for person, rows in latest.items()}
        return {person: rows for person, rows in standing.items() if rows}

    def leavings(self, people: Collection[str] | None) -> dict[str, list[Assignment]]:
        """The scheduled ones. One that is withdrawn or carried out has been moved to the end of time."""
        return self.by_person(Assignment, people, "at", "cycle_day = ?2 AND first_day < ?3", LEAVES, str(date.max))

    def last_days(self, people: Collection[str] | None) -> dict[str, date]:
        """Of those whose leaving is scheduled."""
        found = self.leavings(people).items()
        return {person: date.fromisoformat(rows[-1].first_day) - timedelta(1) for person, rows in found}

    def after(self, table: str) -> float:
        """A time for a new row that is later than every row here, even if this kiosk's clock is slow."""
        return max(self._db.clock(), float(self._db.value(f"SELECT coalesce(max(at), 0) FROM {table}")) + 0.001)

    def departments(self) -> dict[str, int]:
        """Each with its number of people, by name."""
        sql = """SELECT department, sum(left_at IS NULL) FROM people WHERE department != '' AND merged_into IS NULL
                 GROUP BY department ORDER BY department COLLATE NOCASE"""
        return dict(self._db.rows(sql))

    def has_members(self, department: str) -> bool:
        return bool(
            self._db.value("SELECT 1 FROM people WHERE department = ? AND department != '' LIMIT 1", department)
        )

    def department_names(self) -> list[str]:
        """Also of those that only rules, managers or the past know."""
        sql = """SELECT department FROM people WHERE department != ''
                 UNION SELECT department FROM transfers UNION SELECT department FROM pay_rules WHERE NOT withdrawn"""
        return [name for (name,) in self._db.rows(sql) if name]

    def ever_in(self, department: str) -> set[str]:
        sql = """SELECT uuid FROM people WHERE department = ?1 AND department != ''
                 UNION SELECT person FROM transfers WHERE department = ?1"""
        aliases = self.aliases()
        return {aliases.get(uuid, uuid) for (uuid,) in self._db.rows(sql, department)}

    def team_of(self, manager: str, departments: Collection[str]) -> set[str]:
        """Those who report to this person or work in these departments, without the person themself."""
        own = "(SELECT uuid FROM people WHERE uuid = ?1 OR merged_into = ?1)"
        sql = f"""SELECT uuid FROM people WHERE merged_into IS NULL AND uuid != ?1 AND kind = 'employee' AND (
                      manager IN {own} OR department != '' AND department IN (SELECT value FROM json_each(?2)))"""
        return {uuid for (uuid,) in self._db.rows(sql, manager, json.dumps(list(departments)))}
