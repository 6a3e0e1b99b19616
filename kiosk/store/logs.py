"""Queries on the audit log, the alerts, and the queue of events for the webhook."""

from typing import NamedTuple

from kiosk.store.database import Database
from kiosk.store.records import Alert, AuditEntry, new_uuid


class Logs:
    def __init__(self, database: Database) -> None:
        self._db = database

    def audit(self, limit: int, offset: int = 0) -> list[AuditEntry]:
        """Latest first."""
        return self._db.select(AuditEntry, "ORDER BY rowid DESC LIMIT ? OFFSET ?", limit, offset)

    def audit_of(self, person: str) -> list[AuditEntry]:
        return self._db.select(AuditEntry, "WHERE person = ? ORDER BY at", person)

    def alerts(self, limit: int, offset: int = 0) -> list[Alert]:
        """Latest first."""
        return self._db.select(Alert, "ORDER BY at DESC LIMIT ? OFFSET ?", limit, offset)

    def alerts_of(self, person: str) -> list[Alert]:
        return self._db.select(Alert, "WHERE person = ? ORDER BY at", person)

    def unseen_alerts(self) -> list[Alert]:
        return self._db.select(Alert, "WHERE seen_at IS NULL ORDER BY at DESC")


class Event(NamedTuple):
    """Points at a record and copies nothing from it, so an erasure has nothing to find here."""

    uuid: str
    event: str
    record: str
    attempts: int
    due_at: float


class Outbox:
    def __init__(self, database: Database) -> None:
        self._db = database

    def __len__(self) -> int:
        return int(self._db.value("SELECT count(*) FROM outbox"))

    def add(self, event: str, record: str) -> None:
        self._db.rows("INSERT INTO outbox VALUES (?, ?, ?, 0, 0)", new_uuid(), event, record)

    def claim(self, now: float, longest_wait_s: float) -> Event | None:
        """The oldest event that is due, already put off for its next try, so that no second window sends it too."""
        sql = "SELECT * FROM outbox WHERE due_at NOT BETWEEN ?1 AND ?1 + ?2 ORDER BY rowid LIMIT 1"
        if not self._db.rows(sql, now, longest_wait_s):
            return None
        with self._db.write():
            for event in map(Event._make, self._db.rows(sql, now, longest_wait_s)):
                due_at = now + min(15 * 2 ** min(event.attempts, 20), longest_wait_s)
                self._db.rows(
                    "UPDATE outbox SET attempts = attempts + 1, due_at = ? WHERE uuid = ?", due_at, event.uuid
                )
                return event
        return None

    def remove(self, event: Event) -> None:
        self._db.rows("DELETE FROM outbox WHERE uuid = ?", event.uuid)
