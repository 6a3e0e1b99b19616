import os
import random
import re
import shutil
import sqlite3
import threading
import time
from contextlib import closing

import pytest

from kiosk.desk.admin import backups
from kiosk.desk.attendance.corrections import add_punch
from kiosk.desk.people import credentials
from kiosk.desk.people.merging import merge_people
from kiosk.desk.people.records import add_person, draft_person, edit_person, erase_face, erase_person
from kiosk.desk.reception.visits import sign_in_visitor
from kiosk.errors import KioskError
from kiosk.store.backup import snapshots as copies
from kiosk.store.backup.snapshots import snapshots
from kiosk.store.privacy.erasure import apply_erasures
from kiosk.store.privacy.erasure_cleanup import finish_erasures
from kiosk.store.tables.people import Erasure
from kiosk.store.uuids import new_uuid
from tests.sites import admin_site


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
    backups.keep_daily_copies(site)
    backups.back_up(site, tmp_path / "old.backup", "passphrase")
    traces = [*ciphertext_of(site, ada), site.store.access.credentials(ada.uuid)[0].digest.encode()]
    traces += [b"Lovelace", b"lovelace", b"Byron", b"PAY-1815", b"ID-1815", b"dentist"]
    before = every_byte(site.folder)
    assert sum(trace in before for trace in traces) > 0.9 * len(traces)

    erase_person(site, ada)
    after = every_byte(tmp_path)
    assert [trace for trace in traces if trace in after] == []
    assert (len(site.store.punches.of(ada.uuid, 0, 2e9)), len(snapshots(site.store.db.path))) == (1, 1)

    for folder in (site.folder, tmp_path / "elsewhere"):
        backups.restore(tmp_path / "old.backup", folder, "passphrase", replace=True)
        assert [(p.name, samples) for p, samples in admin_site(folder).store.people.search()] == [
            ("Bo", 3),
            ("Guest", 0),
        ]
        assert b"ovelace" not in every_byte(folder)


def test_erasing_a_face_keeps_the_person_and_their_hours(site, enrolled, clock):
    ada = enrolled("s05", "Ada")
    add_punch(site, ada, clock(), "in", "Forgot")
    backups.keep_daily_copies(site)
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
    left = set(re.findall(rb"[Nn]([0-9a-f]{16})", every_byte(site.folder)))
    assert [person.name for person in erased if person.name[1:].encode() in left] == []
    assert site.store.people.count() == 1500


def test_a_reader_in_the_way_is_reported_and_the_erasure_finished_later(site, enrolled, monkeypatch):
    monkeypatch.setattr("kiosk.store.privacy.erasure_cleanup.CHECKPOINT_PATIENCE_S", 0.1)
    ada = enrolled("s05", "Ada Lovelace")
    with closing(sqlite3.connect(site.store.db.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM people").fetchall()
        with pytest.raises(KioskError, match="traces stay"):
            erase_person(site, ada)
    admin_site(site.folder)
    assert b"Lovelace" not in every_byte(site.folder)


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX")
def test_faces_and_secrets_are_sealed_in_owner_only_files(site, enrolled, tmp_path):
    ada = enrolled("s05")
    site.settings.set("camera", "rtsp://admin:hunter2@127.0.0.1/live?token=hunter2")
    code = credentials.issue_badge(site, ada)[1]
    backups.keep_daily_copies(site)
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
        ("May", "Off sick on 3 May", "Off sick on 3 May"),
        ("Will", "Will call", "Will call"),
        ("Al", "al", "…"),
        ("Ann Lee", "Ann Lee for Mary Ann Lee, not Joann Lee", "… for Mary Ann Lee, not Joann Lee"),
        ("100% Bo_b", "100% Bo_b, 1000 Boob", "…, 1000 Boob"),
        ("李雷", "替李雷值班", "替…值班"),
    ],
)
def test_a_name_goes_from_notes_about_others_and_nothing_else_does(name, note, left, site, clock):
    add_punch(site, add_person(site, draft_person("1", "Mary Ann Lee")), clock(), "in", note)
    erase_person(site, add_person(site, draft_person("2", name)))
    assert site.store.punches.corrections()[0].reason == left


def test_an_erasure_waits_for_a_copy_under_way_and_then_cleans_it(site, monkeypatch):
    ada, copy_into = add_person(site, draft_person("1", "Ada Lovelace")), copies.copy_into
    erasing = threading.Thread(target=erase_person, args=(site, ada))

    def interrupted(database, path):
        copy_into(database, path)
        erasing.start()
        while site.store.people.count():
            time.sleep(0.01)

    monkeypatch.setattr(copies, "copy_into", interrupted)
    backups.keep_daily_copies(site)
    erasing.join()
    assert (len(snapshots(site.store.db.path)), b"Lovelace" in every_byte(site.folder)) == (1, False)


def test_on_another_machine_the_list_beside_the_backups_holds_or_its_lack_is_told(site, run, tmp_path, monkeypatch):
    ada = add_person(site, draft_person("1", "Ada Lovelace"))
    (disk := tmp_path / "disk").mkdir()
    site.settings.set("backup_passphrase", "passphrase")
    site.settings.set("backup_folder", str(disk))
    backups.keep_daily_copies(site)
    erase_person(site, ada)
    [backup] = disk.glob("*.backup")
    monkeypatch.setenv("FACE_KIOSK_PASSPHRASE", "passphrase")

    def restored_on(machine):
        monkeypatch.setenv("FACE_KIOSK_KEYS", str(tmp_path / machine / "keys"))
        monkeypatch.setenv("FACE_KIOSK_DATA", str(tmp_path / machine / "data"))
        return "no list of erasures" in run("restore", backup).stderr, len(run("people", "--json").lines)

    assert restored_on("second") == (False, 0)
    for listed in list(disk.glob("*.erased")):
        listed.unlink()
    assert restored_on("third") == (True, 1)


def test_pins_and_cards_cannot_be_tried_against_a_copy_of_the_data(site, tmp_path):
    ada = add_person(site, draft_person("1", "Ada"))
    credentials.set_pin(site, ada, "4711")
    credentials.set_card(site, ada, "0012345")
    badge = credentials.issue_badge(site, ada)[1]
    stored = every_byte(site.folder)
    assert (b"$argon2" in stored, credentials.code_digest("0012345").encode() in stored) == (False, False)
    assert credentials.by_pin(site, "1", "4711") == credentials.by_code(site, "0012345")[0] == ada

    shutil.rmtree(tmp_path / "keys")
    keyless = admin_site(site.folder)
    assert credentials.by_code(keyless, badge)[0] == ada
    for attempt in (lambda: credentials.by_pin(keyless, "1", "4711"), lambda: credentials.by_code(keyless, "0012345")):
        with pytest.raises(KioskError, match="key"):
            attempt()


def test_erasure_reaches_a_merged_record_in_older_copies_and_an_earlier_name_in_notes(site, faces, clock):
    ada, twice, bo = (
        add_person(site, draft_person(*d)) for d in (("1", "Ada Byron"), ("2", "A Lovelace"), ("3", "Bo"))
    )
    add_punch(site, bo, clock(), "in", "Covered for Ada Byron")
    backups.keep_daily_copies(site)
    ada = edit_person(site, ada, ada._replace(name="Ada King"))
    erase_person(site, merge_people(site, faces, ada, twice))
    stored = every_byte(site.folder)
    assert [name for name in (b"Byron", b"Lovelace", b"King") if name in stored] == []


def test_erasing_someone_called_like_a_company_leaves_the_audit_log_of_others(site):
    bo = add_person(site, draft_person("1", "Bo", "visitor", "Acme"))
    sign_in_visitor(site, bo, "Acme", "")
    erase_person(site, add_person(site, draft_person("2", "Acme")))
    lines = {line for entry in site.store.logs.audit_of(bo.uuid) for line in entry.new.splitlines()}
    assert {"company: Acme", "host_text: …"} <= lines
