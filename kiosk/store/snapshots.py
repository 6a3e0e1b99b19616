"""Local copies of the database: one a day, and one before any migration or restore."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from kiosk.store.database import Database
from kiosk.store.files import private_folder, whole_file

KEPT = 7  # of each kind


def snapshot_folder(database_path: Path) -> Path:
    return database_path.parent / "snapshots"


def snapshots(database_path: Path, kind: str = "*") -> list[Path]:
    """Oldest first, within a kind."""
    return sorted(snapshot_folder(database_path).glob(f"{kind}-*.db"))


def snapshot_path(database_path: Path, kind: str, now: float) -> Path:
    stamp = datetime.fromtimestamp(now, UTC).strftime("%Y%m%d" if kind == "daily" else "%Y%m%dT%H%M%S")
    return private_folder(snapshot_folder(database_path)) / f"{kind}-{stamp}.db"


def copy_into(database: Database, path: Path) -> None:
    """A consistent copy in a single file, taken while others go on writing."""
    with database.explained(), closing(sqlite3.connect(path)) as copy:
        copy.execute("PRAGMA journal_mode=OFF")
        database.connection.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def take_snapshot(database: Database, kind: str) -> None:
    if database.path is None or (path := snapshot_path(database.path, kind, database.clock())).exists():
        return
    erasures = database.value("SELECT count(*) FROM erasures")
    with whole_file(path) as scratch:
        copy_into(database, scratch)
    if erasures != database.value("SELECT count(*) FROM erasures"):
        path.unlink()  # someone was erased meanwhile, and their erasure could not see this copy yet
        take_snapshot(database, kind)
    for old in [other for other in snapshots(database.path, kind) if other != path][: 1 - KEPT]:
        old.unlink()
