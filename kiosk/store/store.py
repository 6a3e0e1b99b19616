"""Opens a data folder and gathers its queries."""

import time
from contextlib import suppress
from pathlib import Path

from kiosk.errors import KioskError
from kiosk.store.access import Access
from kiosk.store.attendance import Punches, Visits
from kiosk.store.database import FORMAT, DamagedError, Database
from kiosk.store.files import private_folder
from kiosk.store.logs import Logs, Outbox
from kiosk.store.people import People
from kiosk.store.records import Clock
from kiosk.store.samples import Samples
from kiosk.store.settings import StoredSettings
from kiosk.store.snapshots import snapshots, take_snapshot
from kiosk.store.traces import finish_erasures

DATABASE_NAME = "kiosk.db"


class Store:
    """Without a folder, everything stays in memory."""

    def __init__(self, folder: Path | None, clock: Clock = time.time) -> None:
        self.db = db = Database(private_folder(folder) / DATABASE_NAME if folder else None, clock)
        found = db.format
        if not found and db.path and (kept := snapshots(db.path)):
            raise DamagedError(f"The database {db.path} is missing or empty; run `face-kiosk restore {kept[-1]}`.")
        if 0 < found < FORMAT:
            take_snapshot(db, "migration")
        db.rows("PRAGMA journal_mode=WAL")
        db.upgrade()
        with suppress(KioskError, OSError):  # still due, and `check` reports it; the door must open regardless
            finish_erasures(db)
        self.people = People(db)
        self.samples = Samples(db)
        self.punches = Punches(db)
        self.visits = Visits(db)
        self.access = Access(db)
        self.logs = Logs(db)
        self.outbox = Outbox(db)
        self.settings = StoredSettings(db)
