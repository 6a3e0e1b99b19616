"""Erasure: from the tables, from the file's spare bytes, from the snapshots, and from any backup restored later."""

import json
import os
import re
import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

from kiosk.errors import KioskError
from kiosk.folders import key_folder
from kiosk.store.database import BUSY_TIMEOUT_S, Database
from kiosk.store.files import PARTIAL, private_folder, whole_file
from kiosk.store.records import DELETED, Erasure, Person
from kiosk.store.snapshots import snapshot_folder, snapshots

FREE_TEXT = {"consents": ("note",), "corrections": ("reason",), "visits": ("host_text", "purpose")}
BLANK_PERSON = {"id": "", "name": "", "folded_name": "", "company": "", "payroll_id": "", "blocked": False}
FACE_TABLES = ("samples", "vectors", "templates")
REPACKED_ROWS = 10_000
CHECKPOINT_PATIENCE_S = 5


def apply_erasures(database: Database, erasures: Iterable[Erasure]) -> None:
    """Removes the rows and records the erasures; repeating one changes nothing. `finish_erasures` must follow."""
    with database.write():
        fresh = [erasure for erasure in dict.fromkeys(erasures) if database.get(Erasure, erasure.uuid) is None]
        for erasure in fresh:
            database.add(erasure)
            _erase_samples(database, erasure)
            if erasure.kind == "person":
                _erase_person(database, erasure.person)
        if fresh:
            # SQLite zeroes a deleted row, but not the stale copies left where it once moved a row between pages.
            # That is rare for rows of a page or so; in the text tables it hit 2 of 1,500 names.
            small = [t for t in FACE_TABLES if not database.value(f"SELECT 1 FROM {t} LIMIT 1 OFFSET ?", REPACKED_ROWS)]
            named = any(erasure.kind == "person" for erasure in fresh)
            for table in small + (["people", "credentials", *FREE_TEXT] if named else []):
                _repack(database, table)


def _erase_samples(database: Database, erasure: Erasure) -> None:
    own = "person IN (SELECT ?1 UNION ALL SELECT uuid FROM people WHERE merged_into = ?1)"
    samples = erasure.samples.split()
    database.rows("INSERT OR IGNORE INTO erased_samples SELECT value FROM json_each(?)", json.dumps(samples))
    if erasure.kind == "person":
        samples += [uuid for (uuid,) in database.rows(f"SELECT uuid FROM samples WHERE {own}", erasure.person)]
    for sample in samples:
        for (person,) in database.rows("DELETE FROM samples WHERE uuid = ? RETURNING person", sample):
            database.rows("DELETE FROM vectors WHERE person = ? AND sample = ?", person, sample)
            database.rows("DELETE FROM templates WHERE person = ?", person)
            database.log("samples", sample, person, [DELETED])
    if not database.value("SELECT 1 FROM samples WHERE person = ?", erasure.person):
        sql = "UPDATE consents SET withdrawn_at = ?2 WHERE person = ?1 AND at <= ?2 AND withdrawn_at IS NULL"
        for (consent,) in database.rows(f"{sql} RETURNING uuid", erasure.person, erasure.at):
            database.log("consents", consent, erasure.person)


def _erase_person(database: Database, uuid: str) -> None:
    for person in database.select(Person, "WHERE uuid = ?1 OR merged_into = ?1", uuid):
        blanks = ", ".join(f"{column} = ?" for column in BLANK_PERSON)
        database.rows(f"UPDATE people SET {blanks}, erased = 1 WHERE uuid = ?", *BLANK_PERSON.values(), person.uuid)
        database.log("people", person.uuid, person.uuid)
        for (credential,) in database.rows("DELETE FROM credentials WHERE person = ? RETURNING uuid", person.uuid):
            database.log("credentials", credential, person.uuid, [DELETED])
        for table, columns in FREE_TEXT.items():
            for column in columns:
                sql = f"UPDATE {table} SET {column} = '' WHERE person = ? AND {column} != '' RETURNING uuid"
                for (row,) in database.rows(sql, person.uuid):
                    database.log(table, row, person.uuid)
        if person.name and not database.value("SELECT 1 FROM people WHERE folded_name = ?", person.folded_name):
            _erase_mentions(database, person.name)


def _erase_mentions(database: Database, name: str) -> None:
    """The name as a whole phrase in notes about other people."""
    phrase = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE | re.ASCII)
    for table, columns in FREE_TEXT.items():
        for column in columns:
            for uuid, text in database.rows(f"SELECT uuid, {column} FROM {table} WHERE {column} LIKE ?", f"%{name}%"):
                database.rows(f"UPDATE {table} SET {column} = ? WHERE uuid = ?", phrase.sub("…", text), uuid)
                database.log(table, uuid)


def _repack(database: Database, table: str) -> None:
    database.rows(f"CREATE TEMP TABLE repacked AS SELECT * FROM {table}")
    database.rows(f"DELETE FROM {table}")
    database.rows(f"INSERT INTO {table} SELECT * FROM repacked")
    database.rows("DROP TABLE repacked")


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
    try:
        with closing(Database(path)) as snapshot:
            snapshot.upgrade()
            apply_erasures(snapshot, erasures)
    except KioskError:  # a copy that cannot be cleaned cannot be kept
        for file in path.parent.glob(f"{path.name}*"):
            file.unlink()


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
    lists = key_folder().glob("*.erased") if os.access(key_folder(), os.R_OK) else []
    return [Erasure(*fields) for path in lists for fields in json.loads(path.read_bytes())]
