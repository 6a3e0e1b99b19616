"""The rest of an erasure: spare bytes, the write-ahead log, the snapshots, and any backup that is restored later."""

import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from kiosk.errors import DamagedError, KioskError, StorageError
from kiosk.files import delete_unfinished
from kiosk.store.backup.snapshots import COPIES_PATIENCE_S, copies_lock, delete_snapshot, snapshot_folder, snapshots
from kiosk.store.database import Database
from kiosk.store.privacy.erasure import apply_erasures
from kiosk.store.privacy.erasure_lists import list_beside_backups, list_beside_key
from kiosk.store.privacy.wiping import wipe
from kiosk.store.tables.people import Erasure, Person
from kiosk.store.uuids import new_uuid

CHECKPOINT_PATIENCE_S = 5


def every_uuid_of(database: Database, person: Person) -> set[str]:
    """Someone who was enrolled again after a restore has another UUID in older snapshots; erase that one too."""
    found = {person.uuid}
    for path in snapshots(database.path) if database.path else []:
        with suppress(DamagedError), closing(Database(path)) as snapshot:
            rows = snapshot.rows("SELECT uuid FROM people WHERE id = ? AND name = ?", person.id, person.name)
            found |= {uuid for (uuid,) in rows if database.get(Person, uuid) is None}
    return found


def _latest_unfinished(database: Database) -> int | None:
    latest = database.value("SELECT max(rowid) FROM erasures")
    return None if database.path is None or latest == database.meta("erasures_finished") else latest


def finish_erasures(database: Database, patience_s: float = COPIES_PATIENCE_S) -> None:
    """Removes all traces of the recorded erasures. If it fails, it runs again when the data is next opened."""
    if database.path is None or _latest_unfinished(database) is None:
        return
    with copies_lock(database, patience_s):
        if (latest := _latest_unfinished(database)) is None:  # whoever held the lock has done it
            return
        list_beside_key(database)
        with suppress(OSError):  # the daily backup tries again, and reports a disk that is unplugged
            list_beside_backups(database)
        wipe(database)
        delete_unfinished(snapshot_folder(database.path))
        erasures = database.select(Erasure)
        for path in snapshots(database.path):
            _erase_in_snapshot(path, erasures)
        empty_the_log(database)
        database.set_meta("erasures_finished", latest)


def _erase_in_snapshot(path: Path, erasures: Sequence[Erasure]) -> None:
    if not path.name.startswith("damaged"):  # a damaged file is left untouched, so that it can be rescued
        try:
            with closing(Database(path)) as snapshot:
                snapshot.upgrade()
                apply_erasures(snapshot, erasures, in_a_copy=True)
                return wipe(snapshot, in_a_copy=True)
        except DamagedError:
            pass
        except StorageError as error:
            raise KioskError(
                f"The records are erased, but not yet in {path}; free some space or delete it, "
                "and run `face-kiosk check`."
            ) from error
    if max(erasure.at for erasure in erasures) > path.stat().st_mtime:  # it may hold erased data
        delete_snapshot(path)
    return None


def empty_the_log(database: Database) -> None:
    """The write-ahead log still holds the old pages. The first write after a full checkpoint cuts them off."""
    deadline, pages = time.monotonic() + CHECKPOINT_PATIENCE_S, database.checkpoint()
    while True:
        database.set_meta("log_emptied", new_uuid())
        pages_before, pages = pages, database.checkpoint()
        if 0 <= pages <= pages_before:  # a log that did not grow with that write has started afresh
            return
        if time.monotonic() > deadline:
            raise KioskError(
                f"The records are erased, but traces stay while another program is reading {database.path}; "
                "close it and run `face-kiosk check`."
            )
        time.sleep(0.05)
