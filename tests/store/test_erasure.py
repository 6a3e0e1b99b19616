import os
import random
import sqlite3
from contextlib import closing

import pytest

from kiosk.desk import credentials, safekeeping
from kiosk.desk.people import add_person, draft_person, edit_person, erase_face, erase_person
from kiosk.desk.punching import add_punch
from kiosk.desk.site import Site
from kiosk.desk.visits import sign_in_visitor
from kiosk.errors import KioskError
from kiosk.store import backup
from kiosk.store.erasure import apply_erasures
from kiosk.store.records import Erasure, new_uuid
from kiosk.store.snapshots import snapshots
from kiosk.store.traces import finish_erasures


def every_byte(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file() and "-shm" not in path.name)


def ciphertext_of(site, person):
    columns = "crop FROM samples", "vector FROM vectors", "vector FROM templates"
    sql = " UNION ALL ".join(f"SELECT {column} WHERE person = ?1" for column in columns)
    return [
        blob[start : start + 16]
        for (blob,) in site.store.db.rows(sql, person.uuid)
        for start in range(0, len(blob) - 16, 300)
    ]


def test_no_byte_of_an_erased_person_stays_and_no_backup_brings_them_back(site, enrolled, tmp_path, clock):
    ada, bo = enrolled("s05", "Augusta Byron"), enrolled("s10", "Bo")
    ada = edit_person(site, ada, ada._replace(name="Ada Lovelace", payroll_id="PAY-1815", id="ID-1815"))
    credentials.set_pin(site, ada, "1815")
    add_punch(site, ada, clock(), "in", "Was at the dentist")
    add_punch(site, bo, clock(), "in", "Covered for ada lovelace.")
    sign_in_visitor(site, draft_person("V1", "Guest", "visitor"), "Ada Lovelace", "Tea with Ada Lovelace")
    safekeeping.keep_daily_copies(site)
    safekeeping.back_up(site, tmp_path / "old.backup", "passphrase")
    traces = [*ciphertext_of(site, ada), site.store.access.credentials(ada.uuid)[0].digest.encode()]
    traces += [b"Lovelace", b"lovelace", b"Byron", b"PAY-1815", b"ID-1815", b"dentist"]
    before = every_byte(site.folder)
    assert sum(trace in before for trace in traces) > 0.9 * len(traces)

    erase_person(site, ada)
    after = every_byte(tmp_path)
    assert [trace for trace in traces if trace in after] == []
    assert (len(site.store.punches.of(ada.uuid, 0, 2e9)), len(snapshots(site.store.db.path))) == (1, 1)

    for folder in (site.folder, tmp_path / "elsewhere"):
        safekeeping.restore(tmp_path / "old.backup", folder, "passphrase", replace=True)
        assert [(p.name, samples) for p, samples in Site(folder).store.people.search()] == [("Bo", 3), ("Guest", 0)]
        assert b"ovelace" not in every_byte(folder)


def test_erasing_a_face_keeps_the_person_and_their_hours(site, enrolled, clock):
    ada = enrolled("s05", "Ada")
    add_punch(site, ada, clock(), "in", "Forgot")
    safekeeping.keep_daily_copies(site)
    traces = ciphertext_of(site, ada)
    erase_face(site, ada)
    after = every_byte(site.folder)
    assert not any(trace in after for trace in traces)
    assert (site.store.people.search(), len(site.store.punches.of(ada.uuid, 0, 2e9))) == ([(ada, 0)], 1)
    assert site.store.samples.consents(ada.uuid)[0].withdrawn_at == clock()


def test_no_stale_copy_of_a_name_survives_in_a_busy_file(site):
    chance, database = random.Random(0), site.store.db
    with database.write():
        people = [add_person(site, draft_person(str(n), "N" + chance.randbytes(8).hex())) for n in range(3000)]
    erased = chance.sample(people, 1500)
    apply_erasures(database, [Erasure(new_uuid(), person.uuid, "person", "", 0) for person in erased])
    finish_erasures(database)
    after = every_byte(site.folder)
    assert [person.name for person in erased if person.name[1:].encode() in after] == []


def test_a_reader_in_the_way_is_reported_and_the_erasure_finished_later(site, enrolled, monkeypatch):
    monkeypatch.setattr("kiosk.store.traces.CHECKPOINT_PATIENCE_S", 0.1)
    ada = enrolled("s05", "Ada Lovelace")
    with closing(sqlite3.connect(site.store.db.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM people").fetchall()
        with pytest.raises(KioskError, match="traces stay"):
            erase_person(site, ada)
    Site(site.folder)
    assert b"Lovelace" not in every_byte(site.folder)


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX")
def test_faces_and_secrets_are_sealed_in_owner_only_files(site, enrolled, tmp_path):
    ada = enrolled("s05")
    site.settings.set("camera", "rtsp://admin:hunter2@127.0.0.1/live?token=hunter2")
    code = credentials.issue_badge(site, ada)[1]
    safekeeping.keep_daily_copies(site)
    stored = every_byte(tmp_path)
    assert not any(secret in stored for secret in (b"hunter2", b"\x89PNG\r\n", code.encode()))
    assert {path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")} == {0}


def test_a_withdrawal_covers_samples_that_only_copies_hold(site, enrolled, run, photos, tmp_path, monkeypatch):
    monkeypatch.setenv("FACE_KIOSK_PASSPHRASE", "passphrase")
    run("enroll", "1", *photos("s05", 1), "--name", "Ada", "--consent", "form")
    run("backup", tmp_path / "early")
    run("enroll", "1", *photos("s05", 2, 3), "--consent", "form")
    run("enroll", "2", *photos("s10", 1), "--name", "Bo Lovelace", "--consent", "form")
    run("backup", tmp_path / "late")
    run("restore", tmp_path / "early", "--yes")
    run("enroll", "2", *photos("s10", 2), "--name", "Bo Lovelace", "--consent", "form")  # under a new UUID
    run("erase", "1", "--face", "--yes")
    run("erase", "2", "--yes")
    assert b"Lovelace" not in every_byte(site.folder)
    run("restore", tmp_path / "late", "--yes")
    assert [(person["name"], person["samples"]) for person in run("people", "--json").lines] == [("Ada", 0)]


@pytest.mark.parametrize(
    ("name", "note", "left"),
    [
        ("Émile Zola", "for émile zola.", "for …."),
        ("2", "form, 2 May", "form, 2 May"),
        ("Al", "Al, also", "…, also"),
        ("李雷", "替李雷值班", "替…值班"),
    ],
)
def test_a_name_goes_from_notes_about_others_and_nothing_else_does(name, note, left, site, clock):
    add_punch(site, add_person(site, draft_person("1", "Bo")), clock(), "in", note)
    erase_person(site, add_person(site, draft_person("2", name)))
    assert site.store.punches.corrections()[0].reason == left


def test_a_backup_that_an_erasure_interrupts_starts_again_without_them(site, tmp_path, monkeypatch):
    waiting, copy_into = [add_person(site, draft_person("1", "Ada"))], backup.copy_into

    def interrupted(database, path):
        copy_into(database, path)
        while waiting:
            erase_person(site, waiting.pop())

    monkeypatch.setattr(backup, "copy_into", interrupted)
    safekeeping.back_up(site, tmp_path / "site.backup", "passphrase")
    monkeypatch.setenv("FACE_KIOSK_KEYS", str(tmp_path / "other keys"))
    safekeeping.restore(tmp_path / "site.backup", tmp_path / "other", "passphrase", replace=False)
    assert Site(tmp_path / "other").store.people.count() == 0
