"""Erasure in a table that is too large to rewrite. Here that means over 100 rows."""

import os
import random
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from kiosk.desk.admin import backups
from kiosk.desk.people.records import erase_person
from kiosk.store.backup.snapshots import snapshots
from kiosk.store.database import Database
from kiosk.store.privacy.erasure import apply_erasures
from kiosk.store.privacy.erasure_cleanup import empty_the_log, finish_erasures
from kiosk.store.privacy.leftovers import stale_pages
from kiosk.store.tables.people import Erasure, Person
from kiosk.store.uuids import new_uuid
from tests.store.test_erasure import every_byte


@pytest.fixture(autouse=True)
def small_tables_are_large(monkeypatch):
    monkeypatch.setattr("kiosk.store.privacy.wiping.TEXT_ROWS_AT_ONCE", 100)


def much_edited_people(site, chance, count=800):
    """Rows that grow and shrink get moved between pages, which is what leaves stale copies."""
    with site.store.db.write():
        names = [f"N{chance.randbytes(8).hex()}" for _ in range(count)]
        people = [site.store.people.add(Person(new_uuid(), f"I{name[1:]}", name)) for name in names]
        for person in chance.choices(people, k=2 * count):
            site.store.db.rows("UPDATE people SET company = ? WHERE uuid = ?", "é" * chance.randrange(90), person.uuid)
    site.store.db.thread.unaudited.clear()
    return people


def traces(site, people):
    found = set(re.findall(rb"[NnI]([0-9a-f]{16})", every_byte(site.folder)))
    return [person.name for person in people if person.name[1:].encode() in found]


@pytest.mark.parametrize("seed", range(3))
def test_stale_copies_go_from_the_file_and_its_snapshot_and_no_row_changes(seed, site):
    chance, database = random.Random(seed), site.store.db
    people = much_edited_people(site, chance)
    backups.keep_daily_copies(site)
    erased = chance.sample(people, 100)
    apply_erasures(database, [Erasure(new_uuid(), person.uuid, "person", "", 0) for person in erased])
    rows = database.rows("SELECT rowid, * FROM people")
    assert stale_pages(database, ["people"], in_a_copy=False)["people"]
    finish_erasures(database)
    assert database.rows("SELECT rowid, * FROM people") == rows  # a rewrite would have given new row numbers
    assert database.value("PRAGMA integrity_check") == "ok"
    with closing(Database(*snapshots(database.path))) as snapshot:
        assert snapshot.rows("SELECT rowid, * FROM people") == rows
    assert traces(site, erased) == []


def test_erased_names_do_stay_without_the_cleaning(site):
    erased = much_edited_people(site, random.Random(0))[::6]
    apply_erasures(site.store.db, [Erasure(new_uuid(), person.uuid, "person", "", 0) for person in erased])
    empty_the_log(site.store.db)
    assert traces(site, erased)


def test_the_table_is_rewritten_if_cleaning_its_pages_does_not_work(site, monkeypatch):
    monkeypatch.setattr("kiosk.store.privacy.wiping._fill_page", lambda *_: None)
    erased = much_edited_people(site, random.Random(0))[::6]
    apply_erasures(site.store.db, [Erasure(new_uuid(), person.uuid, "person", "", 0) for person in erased])
    finish_erasures(site.store.db)
    assert traces(site, erased) == []


def test_a_file_that_lacks_the_latest_changes_proves_nothing(site):
    with closing(sqlite3.connect(site.store.db.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM people").fetchall()
        site.store.people.add(Person(new_uuid(), "1", "Ada"))
        assert stale_pages(site.store.db, ["people"], in_a_copy=False) is None
    assert stale_pages(site.store.db, ["people"], in_a_copy=False) == {"people": []}


@pytest.mark.parametrize("last_child", ["itself", 0, 1, 10**6])
def test_a_damaged_file_proves_nothing(last_child, site):
    much_edited_people(site, random.Random(0), 200)
    backups.keep_daily_copies(site)
    [path] = snapshots(site.store.db.path)
    root = site.store.db.value("SELECT rootpage FROM sqlite_master WHERE name = 'people'")
    with path.open("r+b") as file:
        file.seek((root - 1) * 4096 + 8)
        file.write((root if last_child == "itself" else last_child).to_bytes(4))
    with closing(Database(path)) as snapshot:
        assert stale_pages(snapshot, ["people"], in_a_copy=True) is None


@pytest.mark.skipif(os.name != "posix", reason="only POSIX ties locks to the process")
def test_reading_the_file_does_not_drop_our_lock_on_it(site):
    erase_person(site, much_edited_people(site, random.Random(0), 200)[0])
    path = site.store.db.path
    visit = "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.execute('SELECT * FROM meta'); c.close()"
    subprocess.run([sys.executable, "-c", visit, path], check=True)
    assert path.with_name(f"{path.name}-wal").exists()  # a program that thinks itself the last user deletes it
