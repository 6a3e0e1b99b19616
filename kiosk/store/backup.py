"""One passphrase-protected file that holds a whole gallery, and its way back.

The file: MAGIC, a salt, then blocks sealed with AES-GCM under scrypt(passphrase), each behind its length. The first
block is the gallery's key, the next are the database, and an empty one ends the file. Blocks are labelled by number.
"""

import hashlib
import os
import shutil
import unicodedata
from contextlib import closing
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

from kiosk.errors import KioskError
from kiosk.store.database import DamagedError, Database
from kiosk.store.doors import Doors
from kiosk.store.erasure import apply_erasures
from kiosk.store.files import private_folder, scratch_file, whole_file
from kiosk.store.health import file_faults
from kiosk.store.records import Erasure, new_uuid
from kiosk.store.rekeying import rekey
from kiosk.store.snapshots import apart_from_erasures, copy_into, snapshot_folder, snapshot_path, take_snapshot
from kiosk.store.store import DATABASE_NAME
from kiosk.store.traces import erasures_on_this_machine
from kiosk.store.vault import Vault

MAGIC = b"Face Kiosk backup 1\n"
SALT_BYTES = 16
BLOCK_BYTES = 1 << 20
SHORTEST_PASSPHRASE = 8


def passphrase_vault(passphrase: str, salt: bytes) -> Vault:
    typed = unicodedata.normalize("NFKC", passphrase).encode()
    return Vault(hashlib.scrypt(typed, salt=salt, n=1 << 16, r=8, p=2, maxmem=1 << 27, dklen=32))


def is_snapshot(path: Path) -> bool:
    """A snapshot needs no passphrase, and opens only on the machine that has its key."""
    with path.open("rb") as file:
        return file.read(15) == b"SQLite format 3"


def write_backup(database: Database, path: Path, passphrase: str) -> None:
    if database.path is None:
        raise KioskError("The demo keeps nothing, so it cannot be backed up.")
    if len(passphrase) < SHORTEST_PASSPHRASE:
        raise KioskError(f"The passphrase is too short; use at least {SHORTEST_PASSPHRASE} characters.")
    apart_from_erasures(database, lambda: _seal(database, path, passphrase))


def _seal(database: Database, path: Path, passphrase: str) -> None:
    assert database.path is not None
    salt, key = os.urandom(SALT_BYTES), database.vault.key
    vault = passphrase_vault(passphrase, salt)
    with scratch_file(private_folder(snapshot_folder(database.path)) / "backup") as copy:
        copy_into(database, copy)
        with closing(Database(copy)) as copied:
            _require_whole(copied, database.path)  # or a good backup could be replaced by a bad one
        with whole_file(path) as scratch, scratch.open("wb") as out, copy.open("rb") as source:
            out.write(MAGIC + salt)
            for number, block in enumerate(chain([key], iter(partial(source.read, BLOCK_BYTES), b""), [b""])):
                sealed = vault.seal(block, str(number))
                out.write(len(sealed).to_bytes(4) + sealed)


def _unseal(source: BinaryIO, out: BinaryIO, passphrase: str) -> Vault:
    if source.read(len(MAGIC)) != MAGIC:
        raise KioskError(f"{source.name} is not a backup that this Face Kiosk can read; check the file, or upgrade.")
    vault = passphrase_vault(passphrase, source.read(SALT_BYTES))
    blocks = (vault.open(source.read(min(int.from_bytes(source.read(4)), 2 * BLOCK_BYTES)), str(n)) for n in count())
    key = None
    try:
        key = next(blocks)
        out.writelines(iter(partial(next, blocks), b""))
    except KioskError as error:
        cause = "is cut off or damaged; use another copy" if key else "does not open with this passphrase; try again"
        raise KioskError(f"{source.name} {cause}.") from error
    return Vault(key)


def _require_whole(database: Database, name: Path) -> None:
    if file_faults(database) or not database.format:
        raise DamagedError(f"{name} is damaged; use an earlier backup or snapshot.")


def restore(source: Path, folder: Path, passphrase: str, *, replace: bool = False) -> None:
    """Prepares the whole result aside, then swaps it in by one transaction, which an open window follows."""
    path = private_folder(folder) / DATABASE_NAME
    if not replace and _holds_data(path):
        raise KioskError(f"{folder} already holds data; restore to another folder, or add --yes to replace it.")
    with scratch_file(private_folder(snapshot_folder(path)) / "restore") as staging:
        vault = None
        if is_snapshot(source):
            shutil.copyfile(source, staging)
        else:
            with source.open("rb") as sealed, staging.open("wb") as out:
                vault = _unseal(sealed, out, passphrase)
        with closing(Database(staging)) as staged:
            staged.rows("PRAGMA journal_mode=MEMORY")
            _require_whole(staged, source)
            staged.upgrade()
            apply_erasures(staged, _concerning(staged, erasures_on_this_machine() + _erasures_in(path)), in_a_copy=True)
            rekey(staged, vault or staged.vault)
            staged.set_meta("kiosk", new_uuid())
            staged.set_meta("erasures_finished", None)
            with closing(_make_way(path)) as live, live.explained():
                staged.connection.backup(live.connection)


def _concerning(database: Database, erasures: list[Erasure]) -> list[Erasure]:
    if Doors(database).joined:  # the server may still hold someone who was enrolled after this backup was made
        return erasures
    return [erasure for erasure in erasures if database.value("SELECT 1 FROM people WHERE uuid = ?", erasure.person)]


def _erasures_in(path: Path) -> list[Erasure]:
    """In case a crash kept the latest from reaching the list beside the key."""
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
    """The database to write over, with what it held kept among the snapshots."""
    try:
        with closing(Database(path)) as database:
            if database.format:
                _require_whole(database, path)
                take_snapshot(database, "replaced")
    except DamagedError:
        aside = snapshot_path(path, "damaged", path.stat().st_mtime)
        for suffix in ("-wal", "-shm", ""):
            if (part := Path(f"{path}{suffix}")).exists():
                part.replace(f"{aside}{suffix}")
    return Database(path)
