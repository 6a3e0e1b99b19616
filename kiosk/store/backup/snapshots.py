"""Local copies of the database: one a day, and one before any migration or restore."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from kiosk.errors import DamagedError
from kiosk.files import SYNC_BYTES, delete_unfinished, private_folder, put_in_place, scratch_file, whole_file
from kiosk.store.backup.health import is_damaged, mend
from kiosk.store.database import Database
from kiosk.store.privacy.sealing import Damage, find_damage

KEPT = 7  # of each kind
DAILY, INCOMPLETE = "daily", "incomplete"  # a daily copy with damage in it must not push out a sound one
COPIES_PATIENCE_S = 600


def snapshot_folder(database_path: Path) -> Path:
    return database_path.parent / "snapshots"


def snapshots(database_path: Path, kind: str = "*") -> list[Path]:
    """Oldest first, within a kind."""
    return sorted(snapshot_folder(database_path).glob(f"{kind}-*.db"))


def snapshot_path(database_path: Path, kind: str, now: float) -> Path:
    stamp = datetime.fromtimestamp(now, UTC).strftime("%Y%m%d" if kind in (DAILY, INCOMPLETE) else "%Y%m%dT%H%M%S")
    return private_folder(snapshot_folder(database_path)) / f"{kind}-{stamp}.db"


def copy_into(database: Database, path: Path) -> None:
    """A consistent copy in a single file, taken while others go on writing."""
    source = database.connection
    with path.open("rb+") as file, database.explained(), closing(sqlite3.connect(path)) as copy:
        copy.execute("PRAGMA journal_mode=OFF")
        source.execute("BEGIN")  # one read for all the parts, or SQLite would start again after every punch
        try:
            source.execute("PRAGMA user_version").fetchall()
            pages = SYNC_BYTES // database.value("PRAGMA page_size")
            source.backup(copy, pages=pages, progress=lambda *_: os.fsync(file.fileno()))
        finally:
            source.rollback()
        copy.execute("PRAGMA journal_mode=DELETE")


@contextmanager
def copies_lock(database: Database, patience_s: float = COPIES_PATIENCE_S) -> Iterator[None]:
    """Held while copies are made or cleaned, so that no erasure misses a copy that is still being written.

    It is a lock on an empty SQLite file, which holds between threads and processes, and ends with a crash.
    """
    assert database.path is not None
    if not (path := database.path.with_name("copies.lock")).exists():
        path.touch(0o600)
    with database.explained(), closing(sqlite3.connect(path, patience_s)) as lock:
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE")
        for names in ("copy.*", "*.db.*"):  # all but a restore's, which is prepared without this lock
            delete_unfinished(snapshot_folder(database.path), names)
        yield


def require_whole(database: Database, name: Path) -> None:
    if is_damaged(database) or not database.format:
        raise DamagedError(f"{name} is damaged; restore an earlier backup or snapshot.")


@contextmanager
def checked_copy(database: Database) -> Iterator[tuple[Path, list[Damage]]]:
    """A temporary copy that is known to restore, and what a restore of it would lack. Hold `copies_lock`."""
    assert database.path is not None
    with scratch_file(private_folder(snapshot_folder(database.path)) / "copy") as path:
        copy_into(database, path)
        with closing(Database(path)) as copy:
            require_whole(copy, database.path)
            damage = find_damage(copy, copy.vault) if copy.has_key else []
        yield path, mend(database, damage)


def has_daily_snapshot(database: Database) -> bool:
    assert database.path is not None
    return any(snapshot_path(database.path, kind, database.clock()).exists() for kind in (DAILY, INCOMPLETE))


def keep_as_daily_snapshot(database: Database, copy: Path, damage: list[Damage]) -> None:
    assert database.path is not None
    kind = INCOMPLETE if damage else DAILY
    put_in_place(copy, path := snapshot_path(database.path, kind, database.clock()))
    keep_newest(snapshots(database.path, kind), path)


def take_snapshot(database: Database, kind: str) -> None:
    """Copies the data as it is, damaged or not, before something replaces it."""
    if database.path is None:
        return
    with copies_lock(database):
        if not (path := snapshot_path(database.path, kind, database.clock())).exists():
            with whole_file(path) as scratch:
                copy_into(database, scratch)
            keep_newest(snapshots(database.path, kind), path)


def keep_newest(by_name: list[Path], just_made: Path) -> None:
    """Deletes all but the newest copies. One dated after the one just made came from a wrong clock, so it is old."""
    oldest_first = [path for path in by_name if path > just_made] + [path for path in by_name if path < just_made]
    for old in oldest_first[: 1 - KEPT]:
        old.unlink()


def expire_snapshots(database: Database, before: float) -> None:
    """Deletes old snapshots other than the daily ones. No newer ones replace them, so they would stay for ever."""
    for path in snapshots(database.path) if database.path else []:
        kind, _, stamp = path.stem.partition("-")
        if kind != DAILY and stamp < f"{datetime.fromtimestamp(before, UTC):%Y%m%d}":
            delete_snapshot(path)


def delete_snapshot(path: Path) -> None:
    for file in path.parent.glob(f"{path.name}*"):  # a damaged one comes with its log
        file.unlink()
