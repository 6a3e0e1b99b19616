"""Queries on who may do what: credentials, operators and failed tries."""

from kiosk.store.database import Database
from kiosk.store.records import Credential, Operator


class Access:
    def __init__(self, database: Database) -> None:
        self._db = database

    def credentials(self, person: str) -> list[Credential]:
        """Those not revoked, oldest first."""
        return self._db.select(Credential, "WHERE person = ? AND revoked_at IS NULL ORDER BY at, uuid", person)

    def with_digest(self, digest: str) -> list[Credential]:
        return self._db.select(Credential, "WHERE digest = ? AND revoked_at IS NULL", digest)

    def operators(self) -> list[Operator]:
        return self._db.select(Operator, "WHERE active ORDER BY name")

    def failures(self, subject: str) -> tuple[int, float]:
        """How many in a row, and the time of the last."""
        found = self._db.rows("SELECT count, at FROM failures WHERE subject = ?", subject)
        return found[0] if found else (0, 0)

    def set_failures(self, subject: str, count: int, at: float) -> None:
        self._db.rows("INSERT OR REPLACE INTO failures VALUES (?, ?, ?)", subject, count, at)
