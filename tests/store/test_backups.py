import dataclasses
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from kiosk.desk.admin import backups
from kiosk.desk.people.records import add_person, draft_person
from kiosk.desk.recognition.faces import Faces
from kiosk.errors import KioskError
from kiosk.store import database, migrations
from kiosk.store.backup.snapshots import copy_into, snapshots
from kiosk.store.privacy.sealing import start_new_key
from tests.sites import admin_site


@pytest.fixture(autouse=True)
def passphrase(monkeypatch):
    monkeypatch.setenv("FACE_KIOSK_PASSPHRASE", "correct horse")


def test_a_backup_opens_whole_on_another_machine(site, enrolled, run, photos, tmp_path, monkeypatch):
    enrolled("s05", "Ada Lovelace")
    site.settings.set("webhook_secret", "a long secret")
    run("punch", "s05", "in")
    run("backup", backup := tmp_path / "site.backup")
    assert b"Lovelace" not in backup.read_bytes()
    monkeypatch.setenv("FACE_KIOSK_KEYS", str(tmp_path / "other keys"))
    monkeypatch.setenv("FACE_KIOSK_DATA", str(folder := tmp_path / "other data"))
    run("restore", backup)
    assert run("identify", *photos("s05", 9), "--json").lines[0]["faces"][0]["person"] == "s05"
    other = admin_site(folder)
    assert (other.settings["webhook_secret"], len(other.store.punches.by_person(0, 9e9))) == ("a long secret", 1)
    assert other.store.db.kiosk != site.store.db.kiosk
    assert other.store.db.gallery != site.store.db.gallery
    run("check")


def test_restore_changes_nothing_unless_told_and_sure(site, enrolled, faces, run, tmp_path, photos):
    ada = enrolled("s05")
    run("backup", backup := tmp_path / "site.backup")
    enrolled("s10")
    (cut := tmp_path / "cut.backup").write_bytes(backup.read_bytes()[:-32])
    assert "--yes" in run("restore", backup, fails=True).stderr
    assert "cut off" in run("restore", cut, "--yes", fails=True).stderr
    assert "passphrase" in run("restore", backup, "--yes", fails=True, env={"FACE_KIOSK_PASSPHRASE": "wrong"}).stderr
    assert site.store.people.count() == 2
    run("restore", backup, "--yes")
    faces.refresh()  # a window that stayed open follows, key and all
    assert (len(faces), faces.match(faces.recognizer.in_photo(*photos("s05", 9))[0].vector).person) == (1, ada.uuid)
    assert len(snapshots(site.store.db.path, "replaced")) == 1


def test_daily_copies_rotate(site, clock, tmp_path):
    for _ in range(9):
        clock.now += 86400
        backups.keep_daily_copies(site)
    assert [path.stem for path in snapshots(site.store.db.path)] == [f"daily-202703{day:02}" for day in range(4, 11)]
    assert not backups.has_recent_backup(site)
    site.settings.set("backup_passphrase", "correct horse")
    site.settings.set("backup_folder", str(tmp_path))
    backups.keep_daily_copies(site)
    assert (backups.has_recent_backup(site), len(list(tmp_path.glob("*.backup")))) == (True, 1)


@pytest.mark.parametrize(
    "damage", [lambda content: b"junk" * 2000, lambda content: content[:9000], lambda content: b""]
)
def test_a_damaged_database_is_left_alone_and_a_snapshot_mends_it(damage, site, enrolled, run):
    enrolled("s05")
    backups.keep_daily_copies(site)
    site.store.db.close()
    path = site.store.db.path
    path.write_bytes(damaged := damage(path.read_bytes()))
    assert "restore" in run("people", fails=True).stderr
    assert path.read_bytes() == damaged
    run("restore", snapshots(path)[0], "--yes")
    assert run("people", "--json").lines[0]["samples"] == 3


@pytest.mark.parametrize(("pragma", "cause"), [("max_page_count=1", "is full"), ("query_only=ON", "read-only")])
def test_a_full_or_read_only_disk_changes_nothing(pragma, cause, site, enrolled):
    site.store.db.rows(f"PRAGMA {pragma}")
    with pytest.raises(KioskError, match=cause):
        enrolled("s05")
    assert (site.store.people.count(), site.store.samples.owners()) == (0, [])


def test_a_damaged_model_is_refused(site, run, photos):
    site.models_folder.mkdir()
    (site.models_folder / "embedder.onnx").write_bytes(site.catalogue()["embedder"].read()[:-1])
    assert "embedder.onnx is damaged" in run("identify", *photos("s05", 1), fails=True).stderr
    assert "damaged" in run("check", fails=True).stderr


def test_without_its_key_attendance_still_opens(site, enrolled, run, photos, tmp_path):
    enrolled("s05")
    assert "not lost" in run("new-key", "--yes", fails=True).stderr
    shutil.rmtree(tmp_path / "keys")
    run("punch", "s05", "in")
    run("export", "punches", "--from", "2027-01-01", "--to", "2099-01-01", "-o", tmp_path / "p.csv")
    assert "key" in run("identify", *photos("s05", 9), fails=True).stderr
    assert not (tmp_path / "keys").exists()
    run("new-key", "--yes")
    run("enroll", "s05", *photos("s05", 1), "--consent", "form")
    assert len(Faces(admin_site(site.folder))) == 1


def test_a_migration_follows_a_snapshot_and_an_older_release_refuses_its_result(site, monkeypatch):
    add_person(site, draft_person("1", "Ada"))
    with monkeypatch.context() as newer:
        for module in ("kiosk.store.database", "kiosk.store.store"):
            newer.setattr(f"{module}.FORMAT", database.FORMAT + 1)
        step = dataclasses.replace(
            migrations.migrations._migrations[0], name="next", fn=lambda db: db["extra"].create({"a": int})
        )
        newer.setattr(migrations.migrations, "_migrations", [*migrations.migrations._migrations, step])
        assert admin_site(site.folder).store.people.count() == 1
    assert len(snapshots(site.store.db.path, "migration")) == 1
    with pytest.raises(KioskError, match="newer"):
        admin_site(site.folder)


def test_restore_keeps_the_damaged_file_until_someone_in_it_is_erased(run, tmp_path, photos):
    for person_id, subject in (("1", "s05"), ("2", "s10")):
        run("enroll", person_id, *photos(subject, 1), "--name", subject, "--consent", "form")
    run("erase", "1", "--yes")
    run("backup", tmp_path / "site.backup")
    path = tmp_path / "data" / "kiosk.db"
    path.write_bytes(damaged := b"junk" + path.read_bytes()[4:])
    run("restore", tmp_path / "site.backup", "--yes")
    assert [kept.read_bytes() for kept in snapshots(path)] == [damaged]
    run("erase", "2", "--yes")
    assert snapshots(path) == []


@pytest.fixture
def daily(site, clock, tmp_path, monkeypatch):
    """Lets days pass with two daily backups kept, and returns their dates."""
    monkeypatch.setattr("kiosk.store.backup.snapshots.KEPT", 2)
    site.settings.set("backup_passphrase", "correct horse")
    site.settings.set("backup_folder", str(tmp_path))

    def daily(days):
        for _ in range(days):
            clock.now += 86400
            backups.keep_daily_copies(site)
        return sorted(path.stem[-10:] for path in tmp_path.glob("*.backup"))

    return daily


def test_no_daily_backup_is_made_without_a_passphrase(site, daily, tmp_path):
    daily(1)
    with pytest.raises(KioskError, match="needs its passphrase"):
        site.settings.set("backup_passphrase", None)
    start_new_key(site.store.db)
    with pytest.raises(KioskError, match="no passphrase"):
        daily(1)
    assert daily(0) == ["2027-03-02"]


def test_a_copy_made_in_parts_shows_one_moment_while_others_write(site, tmp_path, monkeypatch):
    def write_meanwhile(_):
        assert len(added) < 1000, "the copy keeps starting again"
        added.append(add_person(other, draft_person(f"later {len(added)}", "Later")))

    add_person(site, draft_person("1", "Ada"))
    other, added, path = admin_site(site.folder), [], tmp_path / "copy.db"
    path.touch()
    monkeypatch.setattr("kiosk.store.backup.snapshots.SYNC_BYTES", 40_960)
    monkeypatch.setattr("kiosk.store.backup.snapshots.os", SimpleNamespace(fsync=write_meanwhile))
    copy_into(site.store.db, path)
    other.close()
    with closing(sqlite3.connect(path)) as copy:
        assert copy.execute("SELECT name FROM people").fetchall() == [("Ada",)]
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert site.store.people.count() == 1 + len(added) > 5


def test_copies_that_a_power_cut_left_unfinished_do_not_pile_up(site, daily, tmp_path):
    daily(1)
    [backup], [snapshot] = tmp_path.glob("*.backup"), snapshots(site.store.db.path)
    another_doors = tmp_path / "face-kiosk-another-2027-03-02.backup"
    for path in (backup, another_doors, snapshot, snapshot.with_name("copy"), snapshot.with_name("restore")):
        path.with_name(f".{path.name}.0a1b2c3d.partial").write_bytes(b"half")
    daily(1)
    assert sorted(path.name[1:8] for path in tmp_path.rglob("*.partial")) == ["face-ki", "restore"]
    backups.restore(snapshot, site.folder, "", replace=True)
    assert [path.name for path in tmp_path.rglob("*.partial")] == [f".{another_doors.name}.0a1b2c3d.partial"]


def test_backups_from_before_a_restore_or_from_a_wrong_year_rotate_out_too(site, daily, clock, tmp_path):
    clock.set("2072-01-01 08:00")
    daily(1)
    backups.restore(next(tmp_path.glob("*.backup")), site.folder, "correct horse", replace=True)
    clock.set("2027-03-01 08:00")
    assert daily(2) == ["2027-03-02", "2027-03-03"]


def test_without_its_key_a_snapshot_still_brings_back_the_hours(site, enrolled, run, tmp_path):
    enrolled("s05")
    run("punch", "s05", "in")
    backups.keep_daily_copies(site)
    shutil.rmtree(tmp_path / "keys")
    assert "except faces" in run("--data", tmp_path / "other", "restore", snapshots(site.store.db.path)[0]).stderr
    run("--data", tmp_path / "other", "check")
    assert len(admin_site(tmp_path / "other").store.punches.by_person(0, 9e9)) == 1
