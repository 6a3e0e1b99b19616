"""Finds and deletes what has been kept for long enough."""

import json
import math
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from kiosk.store.database import Database
from kiosk.store.registry import TABLES, Kept, Table, shared_tables
from kiosk.store.tables.local import DELETED
from kiosk.store.tables.people import Kind, Sample

_PART_ROWS = 200


def last_face_use(
    database: Database, earliest: float, latest: float, among: Collection[str] | None = None
) -> list[tuple[str, Kind, float]]:
    """(person, kind, their latest enrollment, punch or visit) for those with a face.

    A leaver's time is minus infinity. A face dated before `earliest` has no known age, so its time is infinity.
    A punch or visit dated after `latest` is a mistake, and does not count.
    """
    chosen = "uuid IN (SELECT value FROM json_each(?2))" if among is not None else "?2 IS NULL"
    sql = f"""SELECT uuid, kind, left_at, (SELECT max(at) FROM samples WHERE person = people.uuid) AS enrolled_at,
                  {_latest("punches", "at")}, {_latest("visits", "in_at")}
              FROM people WHERE {chosen} AND enrolled_at IS NOT NULL"""
    found = database.rows(sql, latest, None if among is None else json.dumps(list(among)))
    return [
        (uuid, kind, -math.inf if left_at else math.inf if times[0] < earliest else max(filter(None, times)))
        for uuid, kind, left_at, *times in found
    ]


def _latest(table: str, time: str) -> str:
    """Two columns: the latest time up to ?1 in a person's own rows, and in those of records merged into them."""
    of_person = f"SELECT max({time}) FROM {table} WHERE {time} <= ?1 AND person ="
    merged = f"SELECT max(({of_person} old.uuid)) FROM people AS old WHERE merged_into = people.uuid"
    return f"({of_person} people.uuid), ({merged})"


def redate_samples(database: Database, earliest: float, latest: float, now: float) -> None:
    """Samples dated by a wrong clock count from now."""
    misdated = "SELECT rowid FROM samples INDEXED BY samples_by_person WHERE at NOT BETWEEN ? AND ?"
    found = database.select(Sample, f"WHERE rowid IN ({misdated})", earliest, latest)
    database.in_turns(lambda sample: database.update(sample, at=now), found)


def delete_expired(database: Database, period: str, before: float) -> dict[str, int]:
    """Deletes the rows of all tables that are kept for this period, which began `before`. Returns how many of each."""
    counts = {table.name: _delete(database, table, before) for table in TABLES.values() if table.kept.period == period}
    for table in shared_tables():
        if counts.get(table.name):  # the change log would still say whose the rows were, and when they were made
            gone = f"entity = '{table.name}' AND person NOT NULL AND uuid NOT IN (SELECT uuid FROM {table.name})"
            sql = "UPDATE changes SET person = NULL, at = ?1 WHERE rowid IN (SELECT value FROM json_each(?2))"
            parts = _in_parts(database.rows(f"SELECT rowid FROM changes WHERE {gone}"))
            database.in_turns(partial(database.rows, sql, database.clock()), parts)
    return counts


def delete_visit_entries(database: Database, before: float) -> None:
    """The audit log's entries about visits and invitations repeat who came when and why, so they go with them."""
    actions = ("sign in visitor", "sign out visitor", "expect visitors", "cancel invitation", "reissue badge")
    of_a_visitor = "(SELECT kind FROM people WHERE people.uuid = audit.person) = 'visitor'"
    badges = f"action IN ('set badge', 'revoke badge', 'sign out') AND {of_a_visitor}"
    due = Kept("as visits", f"at < ?1 AND (action IN {actions} OR {badges})")
    _delete(database, replace(TABLES["audit"], kept=due), before)


def _delete(database: Database, table: Table, before: float) -> int:
    """Searches without the write lock, and takes it only for a few rows at a time."""
    sql = f"DELETE FROM {table.name} WHERE rowid IN (SELECT value FROM json_each(?2)) AND {table.kept.due}"

    def delete(rowids: str) -> int:
        deleted = database.rows(f"{sql} RETURNING {'uuid' if table.shared else 'rowid'}", before, rowids)
        for (uuid,) in deleted if table.shared else ():
            database.log(table.name, uuid, None, [DELETED])  # which takes it off the server too
        return len(deleted)

    due = database.rows(f"SELECT rowid FROM {table.name} WHERE {table.kept.due}", before)
    return sum(database.in_turns(delete, _in_parts(due)))


def _in_parts(rows: list[tuple[int]]) -> list[str]:
    """Row numbers, as JSON lists."""
    rowids = [rowid for (rowid,) in rows]
    return [json.dumps(rowids[start : start + _PART_ROWS]) for start in range(0, len(rowids), _PART_ROWS)]
