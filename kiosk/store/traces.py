"""The rest of an erasure: the write-ahead log, the snapshots, and any backup that is restored later."""

import json
import os
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from kiosk.errors import KioskError
from kiosk.folders import key_folder
from kiosk.store.database import BUSY_TIMEOUT_S, DamagedError, Database, StorageError
from kiosk.store.erasure import apply_erasures
from kiosk.store.files import PARTIAL, private_folder, whole_file
from kiosk.store.records import Erasure, Person
from kiosk.store.snapshots import delete_snapshot, snapshot_folder, snapshots

CHECKPOINT_PATIENCE_S = 5


def every_uuid_of(database: Database, person: Person) -> set[str]:
    """Someone who was enrolled again after a restore has another UUID in the snapshots from before it."""
    found = {person.uuid}
    for path in snapshots(database.path) if database.path else []:
        with suppress(DamagedError), closing(Database(path)) as snapshot:
            rows = snapshot.rows("SELECT uuid FROM people WHERE id = ? AND name = ?", person.id, person.name)
            found |= {uuid for (uuid,) in rows if database.get(Person, uuid) is None}
    return found


def finish_erasures(database: Database) -> None:
    """The part outside the transaction. Until it succeeds it stays due, and runs again when the data is next opened."""
    latest = database.value("SELECT max(rowid) FROM erasures")
    if database.path is None or latest == database.meta("erasures_finished"):
        return
    erasures = database.select(Erasure)
    private_folder(key_folder())
    with whole_file(key_folder() / f"{database.gallery}.erased") as scratch:
        scratch.write_text(json.dumps(erasures))
    for leftover in snapshot_folder(database.path).glob(f".*{PARTIAL}*"):
        leftover.unlink(missing_ok=True)
    for path in snapshots(database.path):
        _erase_in_snapshot(path, erasures)
    _empty_the_log(database)
    database.set_meta("erasures_finished", latest)


def _erase_in_snapshot(path: Path, erasures: Sequence[Erasure]) -> None:
    if not path.name.startswith("damaged"):  # those are kept untouched, for whoever tries to rescue them
        try:
            with closing(Database(path)) as snapshot:
                snapshot.upgrade()
                return apply_erasures(snapshot, erasures, in_a_copy=True)
        except DamagedError:
            pass
        except StorageError as error:
            raise KioskError(
                f"The records are erased, but not yet in {path}; free some space or delete it, "
                "and run `face-kiosk check`."
            ) from error
    if max(erasure.at for erasure in erasures) > path.stat().st_mtime:  # it cannot be cleaned, so it cannot be kept
        delete_snapshot(path)
    return None


def _empty_the_log(database: Database) -> None:
    """The write-ahead log still holds the old pages. Short tries, since a waiting checkpoint blocks punches."""
    deadline = time.monotonic() + CHECKPOINT_PATIENCE_S
    database.rows("PRAGMA busy_timeout=100")
    try:
        while database.value("PRAGMA wal_checkpoint(TRUNCATE)"):  # 1 while a reader is in the way
            if time.monotonic() > deadline:
                raise KioskError(
                    f"The records are erased, but traces stay while another program is reading {database.path}; "
                    "close it and run `face-kiosk check`."
                )
            time.sleep(0.1)
    finally:
        database.rows(f"PRAGMA busy_timeout={BUSY_TIMEOUT_S * 1000}")


def erasures_on_this_machine() -> list[Erasure]:
    """Of every gallery that this account has kept: a restore replays them."""
    erasures = []
    for path in key_folder().glob("*.erased") if os.access(key_folder(), os.R_OK) else []:
        try:
            erasures += [Erasure(*fields) for fields in json.loads(path.read_bytes())]
        except (ValueError, TypeError) as error:
            raise KioskError(
                f"The list of erasures {path} is damaged; move it away, and erase those people again."
            ) from error
    return erasures
