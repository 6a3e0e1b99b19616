"""One data folder at work: its store, its settings, its clock, and who is acting."""

import copy
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from kiosk.catalogue import ModelSpec, load_catalogue
from kiosk.desk.audit_text import in_lines
from kiosk.desk.operations import Actor
from kiosk.desk.settings.values import RememberedSettings, Settings
from kiosk.desk.uptime import Uptime
from kiosk.errors import NotAllowedError
from kiosk.language import tr
from kiosk.store.store import Store
from kiosk.store.tables.audit import AuditEntry
from kiosk.store.tables.local import Alert, Clock
from kiosk.store.uuids import new_uuid

HOUR_S = 3600
DAY_S = 24 * HOUR_S


class Site:
    """Any thread may call it. Without a folder, nothing outlasts the process.

    It starts with no role, and so allows next to nothing: sign in, or say who is acting with `acting_as`.
    """

    def __init__(self, folder: Path | None, clock: Clock = time.time) -> None:
        self.folder, self.clock = folder, clock
        self.uptime = Uptime() if clock is time.time else None  # real uptime says nothing about a made-up clock
        self.store = Store(folder, clock)
        self.operator = ""
        self.role: Actor | None = None
        self._remembered: RememberedSettings | None = None

    def close(self) -> None:
        self.store.db.close()

    def acting_as(self, operator: str, role: Actor | None) -> "Site":
        """The same site, for someone else's rights and audit entries."""
        other = copy.copy(self)
        other.operator, other.role = operator, role
        return other

    def may(self, *roles: Actor) -> bool:
        return self.role == "admin" or self.role in roles

    def require(self, *roles: Actor) -> None:
        if not self.may(*roles):
            raise NotAllowedError(tr("Your role does not allow this; ask an admin."))

    def for_a_window(self) -> "Site":
        """The same site, on which the calling thread reads settings from memory, so that painting needs no query.

        Call `settings.remember` from another thread when the data has changed.
        """
        other = copy.copy(self)
        other._remembered = RememberedSettings(threading.current_thread(), {})
        other.settings.remember()
        return other

    @property
    def settings(self) -> Settings:
        return Settings(self, self._remembered)

    @property
    def models_folder(self) -> Path | None:
        return self.folder / "models" if self.folder else None

    def catalogue(self) -> dict[str, ModelSpec]:
        return load_catalogue(self.models_folder)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.settings["timezone"])

    def local(self, at: float) -> datetime:
        return datetime.fromtimestamp(at, self.zone)

    def today(self) -> date:
        return self.local(self.clock()).date()

    def start_of(self, day: date) -> float:
        return datetime(day.year, day.month, day.day, tzinfo=self.zone).timestamp()

    def audit(
        self,
        action: str,
        person: str | None = None,
        detail: str = "",
        *,
        old: str = "",
        new: str = "",
        reason: str = "",
    ) -> None:
        """For the desk's own use. The entry also gets the values of this person's rows that were just edited."""
        database = self.store.db
        edits = [edit for edit in database.thread.unaudited if edit.person == person]
        database.thread.unaudited = [edit for edit in database.thread.unaudited if edit.person != person]
        old = "\n".join(filter(None, [old, *(in_lines(edit, edit.old, self.local) for edit in edits)]))
        new = "\n".join(filter(None, [new, *(in_lines(edit, edit.new, self.local) for edit in edits)]))
        at = self.clock()
        database.add(
            AuditEntry(new_uuid(), at, self.operator, action, person, detail, old, new, reason, database.kiosk)
        )

    @contextmanager
    def audited_as(self, action: str, person: str, *, old: str, new: str, reason: str = "") -> Iterator[None]:
        """Enters the edits made inside in these words, in place of their rows. Use it inside a transaction."""
        thread = self.store.db.thread
        earlier, thread.unaudited = thread.unaudited, []
        try:
            yield
            thread.unaudited = []
            self.audit(action, person, old=old, new=new, reason=reason)
        finally:
            thread.unaudited = earlier

    def audit_edits(self, action: str) -> None:
        """Enters the edits that no entry holds yet, in one entry for each person."""
        while edits := self.store.db.thread.unaudited:
            self.audit(action, edits[0].person)

    def announce(self, kind: str, record: str) -> None:
        """Tells other systems of a record. Call it in the transaction that made the record."""
        self.store.events.add(kind, record)

    def alert(self, alert: Alert) -> None:
        with self.store.db.write():
            self.store.db.add(alert)
            self.announce("alert", alert.uuid)
