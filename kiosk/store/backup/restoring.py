"""Brings a backup or a snapshot back into a data folder."""

import shutil
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from kiosk.errors import DamagedError, KioskError
from kiosk.files import delete_unfinished, private_folder, scratch_file
from kiosk.store.backup.backup_file import is_snapshot, read_backup
from kiosk.store.backup.health import is_damaged
from kiosk.store.backup.snapshots import require_whole, snapshot_folder, snapshot_path, take_snapshot
from kiosk.store.database import Database
from kiosk.store.privacy.erasure import apply_erasures
from kiosk.store.privacy.erasure_lists import backup_prefix, has_own_list, listed_erasures
from kiosk.store.privacy.sealing import Damage, rekey, start_new_key
from kiosk.store.privacy.wiping import wipe
from kiosk.store.replication.kiosks import Kiosks
from kiosk.store.store import DATABASE_NAME
from kiosk.store.tables.people import Erasure
from kiosk.store.uuids import new_uuid


class Restored(NamedTuple):
    lost: list[Damage]
    knows_later_erasures: bool
    key_was_lost: bool


def restore(source: Path, folder: Path, passphrase: str, *, replace: bool = False) -> Restored:
    """Prepares the whole result aside, then swaps it in by one transaction, which an open window follows."""
    path = private_folder(folder) / DATABASE_NAME
    if not replace and _holds_data(path):
        raise KioskError(f"{folder} already holds data; restore to another folder, or add --yes to replace it.")
    delete_unfinished(snapshot_folder(path), "restore.*")
    with scratch_file(private_folder(snapshot_folder(path)) / "restore") as staging:
        vault = None
        if is_snapshot(source):
            shutil.copyfile(source, staging)
        else:
            vault = read_backup(source, staging, passphrase)
        with closing(Database(staging)) as staged:
            staged.rows("PRAGMA journal_mode=MEMORY")
            require_whole(staged, source)
            staged.upgrade()
            knows_later_erasures = has_own_list(staged, source)
            apply_erasures(staged, _concerning(staged, listed_erasures(source) + _erasures_in(path)), in_a_copy=True)
            wipe(staged, in_a_copy=True)
            if key_was_lost := vault is None and not staged.has_key:
                start_new_key(staged)
            lost = [] if key_was_lost else rekey(staged, vault or staged.vault)
            _become_a_new_kiosk(staged, path)
            with closing(_make_way(path)) as live, live.explained():
                staged.connection.backup(live.connection)
                # Someone may have been erased while the copy was being prepared.
                apply_erasures(live, _concerning(live, listed_erasures(source)), in_a_copy=True)
    return Restored(lost, knows_later_erasures, key_was_lost)


def _become_a_new_kiosk(staged: Database, replaced: Path) -> None:
    """A kiosk that is restored in place keeps the name of its daily backups, so that the older ones still rotate."""
    prefix = None
    if replaced.exists() and _holds_data(replaced):
        try:
            with closing(Database(replaced)) as database:
                prefix = backup_prefix(database)
        except DamagedError:
            prefix = backup_prefix(staged)
    staged.set_meta("backup_prefix", prefix)
    staged.set_meta("kiosk", new_uuid())
    staged.set_meta("credentials_unsealed", True)  # the snapshot of what is replaced may be in format 1
    for of_the_old_kiosk in ("erasures_finished", "erasures_listed", "last_uptime", "reports"):
        staged.set_meta(of_the_old_kiosk, None)


def _concerning(database: Database, erasures: list[Erasure]) -> list[Erasure]:
    if Kiosks(database).joined:  # the server may still hold someone who was enrolled after this backup was made
        return erasures
    return [erasure for erasure in erasures if database.value("SELECT 1 FROM people WHERE uuid = ?", erasure.person)]


def _erasures_in(path: Path) -> list[Erasure]:
    """A crash may have kept the latest erasures out of the list beside the key."""
    try:
        with closing(Database(path)) as database:
            return database.select(Erasure) if database.format else []
    except DamagedError:
        return []


def _holds_data(path: Path) -> bool:
    try:
        with closing(Database(path)) as database:
            return bool(database.format and database.last_change)
    except DamagedError:
        return True


def _make_way(path: Path) -> Database:
    """The database to write over, with what it held kept among the snapshots.

    A file that still opens is overwritten in place. Were it moved, an open window would go on writing punches to it.
    """
    try:
        with closing(Database(path)) as database:
            if database.format:
                take_snapshot(database, "damaged" if is_damaged(database) else "replaced")
    except DamagedError:
        aside = snapshot_path(path, "damaged", path.stat().st_mtime)
        for suffix in ("-wal", "-shm", ""):
            if (part := Path(f"{path}{suffix}")).exists():
                part.replace(f"{aside}{suffix}")
    return Database(path)
