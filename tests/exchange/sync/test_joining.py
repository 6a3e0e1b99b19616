import subprocess
import sys
import time

import pytest

from kiosk.desk.doors import door_called, doors, silent_doors, skewed_clocks, sync_problem
from kiosk.desk.people import add_person, draft_person, erase_person
from kiosk.desk.punching import record_punch
from kiosk.desk.site import Site
from kiosk.errors import KioskError
from kiosk.store.rekeying import start_new_key

pytest.importorskip("psycopg", reason="psycopg is not installed; pip install 'face-kiosk[sync]'")

from kiosk.exchange.sync import wire
from kiosk.exchange.sync.address import connection_settings
from kiosk.exchange.sync.membership import join, leave, retire


def test_a_kiosk_with_data_brings_its_people_and_takes_the_sites_rules(kiosk, url, passphrase, settle, clock):
    office, old = kiosk("Office"), kiosk("Old", joined=False)
    ada, bo = office.enrol("s05"), old.enrol("s06")
    office.sync()
    clock.now += 60
    old.settings.set("liveness", "off")
    old.settings.set("timezone", "Asia/Tokyo")
    record_punch(old, bo, "in", "pin")
    assert not join(old, url, passphrase)
    settle(old, office)
    assert (old.recognises("s05"), office.recognises("s06")) == (ada.uuid, bo.uuid)
    assert (old.settings["liveness"], old.settings["timezone"]) == ("on", "Europe/Paris")
    assert len(office.shared()["punches"]) == 1


def test_a_wrong_passphrase_or_role_changes_nothing(kiosk, url, passphrase):
    kiosk("Office")
    new = kiosk("New", joined=False)
    for site, typed, cause in [
        (new, "seven green herring", "not this site's passphrase"),
        (new, "short", "too short"),
        (new.acting_as("Rita", "reception"), passphrase, "role"),
        (Site(None), passphrase, "demo"),
    ]:
        with pytest.raises(KioskError, match=cause):
            join(site, url, typed)
    assert doors(new) == silent_doors(new) == []


@pytest.mark.parametrize(
    ("url", "mode"),
    [
        ("postgresql://db.example/site", "require"),
        ("postgresql://db.example/site?sslmode=verify-full", "verify-full"),
        ("postgresql://localhost,db.example/site", "require"),
        ("postgresql://localhost/site?hostaddr=192.0.2.1", "require"),
        ("postgresql://localhost/site?host=db.example", "require"),
        ("postgresql:///site?service=office", "require"),
        ("postgresql://localhost/site", None),
        ("postgresql://[::1]/site?sslmode=disable", "disable"),
        ("postgresql:///site?host=/run/postgresql", None),
    ],
)
def test_tls_is_required_unless_the_server_is_local(url, mode):
    assert connection_settings(url).get("sslmode") == mode


@pytest.mark.parametrize("mode", ["disable", "allow", "prefer"])
def test_tls_cannot_be_switched_off_for_another_machine(mode, monkeypatch):
    with pytest.raises(KioskError, match="needs TLS"):
        connection_settings(f"postgresql://db.example/site?sslmode={mode}")
    monkeypatch.setenv("PGHOST", "db.example")
    monkeypatch.setenv("PGSSLMODE", mode)
    assert connection_settings("postgresql:///site")["sslmode"] == "require"


def test_failures_name_the_cause_and_never_the_password(postgres, passphrase, run):
    here = f"127.0.0.1:{postgres.port}"
    for url, cause in [
        ("mysql://me:hunter2@server/site", "not a PostgreSQL URL"),
        (f"postgresql://me:hunter2%zz@{here}/postgres", "not a PostgreSQL URL"),
        (f"postgresql://postgres:hunter2@{here}/postgres", "refused this user or password"),
        (f"postgresql://postgres:hunter2@{here}/postgres?sslmode=require", "TLS is off"),
        (postgres.url("missing") + "&password=hunter2", "no such database"),
        (f"postgresql://me:hunter2@/site?host={postgres.folder}/nowhere", "cannot be reached"),
    ]:
        output = run("sync", "join", url, fails=True).output
        assert cause in output
        assert "hunter2" not in output


def test_the_manuals_set_up_works_and_shuts_out_a_stolen_kiosk(kiosk, postgres, passphrase, settle):
    admin = postgres.url("postgres")
    for statement in (
        "CREATE ROLE face_kiosk",
        "CREATE DATABASE face_kiosk OWNER face_kiosk",
        "REVOKE CONNECT ON DATABASE face_kiosk FROM PUBLIC",
    ):
        postgres.sql(admin, statement)
    office, gate = kiosk("office", joined=False), kiosk("gate", joined=False)
    for door, name in ((gate, "gate"), (office, "office")):
        postgres.sql(admin, f"CREATE ROLE {name} LOGIN PASSWORD 'hunter2' IN ROLE face_kiosk")
        postgres.sql(admin, f"ALTER ROLE {name} SET role = face_kiosk")
        join(door, f"postgresql://{name}:hunter2@127.0.0.1:{postgres.port}/face_kiosk", passphrase)
    settle(gate, office)
    assert b"hunter2" not in gate.on_disk()

    retire(office, door_called(office, "gate"))
    with pytest.raises(KioskError, match="has been retired"):
        gate.sync()
    postgres.sql(admin, "ALTER ROLE gate NOLOGIN")
    with pytest.raises(KioskError, match="refused this user"):
        gate.sync()
    add_person(office, draft_person("1", "Ada"))
    assert office.sync() == (1, 0)


def test_a_newer_format_is_refused_and_nothing_is_lost(kiosk, postgres, url, passphrase, monkeypatch, settle):
    office, gate = kiosk("Office"), kiosk("Gate")
    add_person(office, draft_person("1", "Ada"))
    postgres.sql(url, "UPDATE kiosk_site SET format = format + 1")
    for attempt in (office.sync, lambda: join(gate, url, passphrase)):
        with pytest.raises(KioskError, match="newer Face Kiosk"):
            attempt()
    assert "newer" in sync_problem(office)

    postgres.sql(url, "UPDATE kiosk_site SET format = format - 1")
    monkeypatch.setattr(wire, "FORMAT", wire.FORMAT + 1)
    office.sync()
    with monkeypatch.context() as older, pytest.raises(KioskError, match="newer Face Kiosk"):
        older.setattr(wire, "FORMAT", wire.FORMAT - 1)
        gate.sync()
    settle(office, gate)
    assert (gate.store.people.count(), sync_problem(gate)) == (1, "")


def test_a_damaged_record_stops_the_exchange_and_a_new_database_mends_it(kiosk, postgres, url, passphrase, settle):
    office, gate = kiosk("Office"), kiosk("Gate")
    add_person(office, draft_person("1", "Ada"))
    office.sync()
    postgres.sql(url, "UPDATE kiosk_records SET sealed = sealed || 'x'::bytea")
    with pytest.raises(KioskError, match="damaged"):
        gate.sync()
    fresh = postgres.new_database()
    assert [join(door, fresh, passphrase) for door in (office, gate)] == [True, False]
    settle(office, gate)
    assert gate.store.people.count() == 1


def test_a_server_put_back_from_a_backup_is_refilled_and_brings_nobody_back(kiosk, postgres, url, settle, on_server):
    office, gate = kiosk("Office"), kiosk("Gate")
    ada = office.enrol("s05", draft_person("1", "Ada Lovelace"))
    settle(office, gate)
    dump = subprocess.check_output([postgres.programs / "pg_dump", "--clean", url])
    erase_person(office, ada)
    add_person(office, draft_person("2", "Bo"))
    office.sync()
    subprocess.run([postgres.programs / "psql", "-q", url], input=dump, check=True)
    for number in range(20):  # so that the server's count passes the point that the office had reached
        add_person(gate, draft_person(f"G{number}", "Someone"))
    settle(gate, office)
    assert gate.store.people.count() == 21
    assert "Lovelace" not in repr(on_server(office))


def test_joining_again_after_a_lost_key_brings_the_faces_back(kiosk, url, passphrase):
    office = kiosk("Office")
    ada = office.enrol("s05")
    office.sync()
    start_new_key(office.store.db)
    with pytest.raises(KioskError, match="sync join"):
        office.sync()
    join(office, url, passphrase)
    office.sync()
    assert office.recognises("s05") == ada.uuid


def test_silence_backlog_and_a_skewed_clock_are_told(kiosk, clock, settle):

    clock.now = time.time()
    office, gate = kiosk("Office"), kiosk("Gate", clock=lambda: clock() + 600)
    settle(gate, office)
    assert silent_doors(office) == silent_doors(gate) == []
    assert skewed_clocks(office) == ["The clock of Gate is 10 min fast against the server's; set it right."]

    add_person(office, draft_person("1", "Ada"))
    assert [(door.name, door.backlog) for door in doors(office)] == [("Office", 1), ("Gate", 0)]
    clock.now += 3600
    assert silent_doors(office)[0].startswith("The other doors have not been heard from since")
    office.sync()
    assert [sentence.split(" since")[0] for sentence in silent_doors(office)] == ["Gate has not been heard from"]

    leave(gate)
    office.sync()
    assert silent_doors(office) == doors(gate) == []
    assert gate.store.people.count() == 1


def test_the_commands(run, url, passphrase, tmp_path):
    def at(door, *arguments, **options):
        return run("--data", tmp_path / door, *arguments, **options)

    assert "sync join" in at("a", "sync", "now", fails=True).output
    for door, name in (("a", "Ada"), ("b", "Ada King")):
        site = Site(tmp_path / door)
        add_person(site, draft_person("1", name))
        add_person(site, draft_person("2", f"Guard of {door}"))
        site.store.db.close()
    assert "Founded" in at("a", "sync", "join", url).output
    assert "sync conflicts" in at("b", "sync", "join", url).output
    codes = {line["older"]["id"]: line["code"] for line in at("b", "sync", "conflicts", "--json").lines}
    at("b", "sync", "merge", codes["1"], "--keep", "newer", "--yes")
    at("b", "sync", "apart", codes["2"], "--new-id", "3")
    assert "no conflict" in at("b", "sync", "apart", codes["2"], fails=True).output
    at("b", "sync", "now")
    at("a", "sync", "now")
    people = {line["id"]: line["name"] for line in at("a", "people", "--json").lines}
    assert (sorted(people), people["1"]) == (["1", "2", "3"], "Ada King")

    _, other = at("a", "sync", "status", "--json").lines
    at("a", "sync", "retire", other["code"], "--yes")
    assert "retired" in at("b", "sync", "leave", fails=True).output
    at("b", "sync", "leave", "--force")
    assert "works alone" in at("b", "sync", "status").output


def test_without_psycopg_the_remedy_is_named():
    script = "import sys; sys.modules['psycopg'] = None; from kiosk.cli import main; main()"
    result = subprocess.run([sys.executable, "-c", script, "sync", "now"], capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert "face-kiosk[sync]" in result.stderr
