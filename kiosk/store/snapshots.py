"""Local copies of the database: one a day, and one before any migration or restore."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from kiosk.errors import KioskError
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


def apart_from_erasures(database: Database, copy: Callable[[], None]) -> None:
    """Copies again if an erasure ran meanwhile: it deletes unfinished copies, and cannot clean them."""
    while True:
        erasures = database.value("SELECT max(rowid) FROM erasures")
        was_finished = erasures == database.meta("erasures_finished")
        try:
            copy()
        except (OSError, KioskError):
            time.sleep(0.5)  # for an erasure under way to finish
            just_finished = not was_finished and erasures == database.meta("erasures_finished")
            if erasures == database.value("SELECT max(rowid) FROM erasures") and not just_finished:
                raise
        else:
            if erasures == database.value("SELECT max(rowid) FROM erasures"):
                return


def take_snapshot(database: Database, kind: str) -> None:
    if database.path is None or (path := snapshot_path(database.path, kind, database.clock())).exists():
        return

    def copy() -> None:
        path.unlink(missing_ok=True)
        with whole_file(path) as scratch:
            copy_into(database, scratch)

    apart_from_erasures(database, copy)
    for old in [other for other in snapshots(database.path, kind) if other != path][: 1 - KEPT]:
        old.unlink()


def expire_snapshots(database: Database, before: float) -> None:
    """Those that no newer one pushes out would otherwise keep faces for ever."""
    for path in snapshots(database.path) if database.path else []:
        kind, _, stamp = path.stem.partition("-")
        if kind != "daily" and stamp < f"{datetime.fromtimestamp(before, UTC):%Y%m%d}":
            delete_snapshot(path)


def delete_snapshot(path: Path) -> None:
    for file in path.parent.glob(f"{path.name}*"):  # a damaged one comes with its log
        file.unlink()
