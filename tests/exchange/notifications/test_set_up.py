import datetime
import io
import ipaddress
import json
import logging
import signal
import ssl
import subprocess
import sys
from functools import partial

import pytest
from aiosmtpd.smtp import AuthResult

from kiosk.desk.attendance.punches import record_punch
from kiosk.desk.notifications.addresses import mail_account, set_address, set_mail_account
from kiosk.desk.notifications.services import MailAccount, account_in, mail_server_url, parse_addresses
from kiosk.desk.people.data_file import personal_data
from kiosk.desk.settings.declarations import SETTINGS
from kiosk.errors import KioskError
from kiosk.exchange.notifications.courier import send_waiting
from kiosk.exchange.notifications.sending import send_test
from kiosk.store.tables.people import SEALED_SITE_SETTINGS
from tests.servers import MailServer, free_port

PASSWORD = "p@ss/w:rd #?&%41+"


@pytest.fixture
def certificate(tmp_path):
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(1)
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    made = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day).add_extension(loopback, False)
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (path := tmp_path / "server.pem").write_bytes(made.sign(key, hashes.SHA256()).public_bytes(pem) + secret)
    return path


@pytest.fixture
def guarded(certificate):
    """guarded(tls=True) starts a mail server that wants a password. `.logins` holds those that it was given."""
    servers = []

    def guarded(*, tls):
        def check(_server, _session, _envelope, _mechanism, given):
            server.logins.append((given.login.decode(), given.password.decode()))
            return AuthResult(success=given.password.decode() == PASSWORD, handled=False)

        (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate)
        server = MailServer(authenticator=check, auth_require_tls=tls, tls_context=context if tls else None)
        server.logins = []
        server.start()
        servers.append(server)
        return server

    yield guarded
    for server in servers:
        server.stop()


def test_a_password_travels_only_encrypted_and_only_to_a_trusted_server(site, guarded, certificate, monkeypatch):
    plain, secure = guarded(tls=False), guarded(tls=True)
    for scheme in ("mailto", "mailtos"):
        site.settings.set("mail_server", f"{scheme}://kiosk:hunter2@127.0.0.1:{plain.port}?from=kiosk@example.com")
        with pytest.raises(KioskError, match="offers no encryption"):
            send_test(site, "ada@example.com")
    with pytest.raises(KioskError, match="offers no encryption"):
        send_test(site, f"mailto://kiosk:hunter2@127.0.0.1:{plain.port}?from=kiosk@example.com&to=ada@example.com")

    def use(password):
        url = mail_server_url(MailAccount("127.0.0.1", str(secure.port), True, "kiosk@example.com", password, ""))
        site.settings.set("mail_server", url)

    use(PASSWORD)
    with pytest.raises(KioskError, match="not trusted"):
        send_test(site, "ada@example.com")
    assert plain.logins == secure.logins == []
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    send_test(site, "ada@example.com")
    assert secure.logins == [("kiosk@example.com", PASSWORD)]
    assert secure.received[0]["from"] == "Face Kiosk <kiosk@example.com>"
    use("wrong")
    with pytest.raises(KioskError, match="check the user name and the password"):
        send_test(site, "ada@example.com")


def test_a_password_goes_unencrypted_only_when_the_url_says_so(site, guarded):
    plain = guarded(tls=False)
    with pytest.raises(KioskError, match="unencrypted"):
        mail_server_url(MailAccount("127.0.0.1", str(plain.port), False, "kiosk", PASSWORD, "kiosk@example.com"))
    url = mail_server_url(MailAccount("127.0.0.1", str(plain.port), True, "kiosk", PASSWORD, "kiosk@example.com"))
    site.settings.set("mail_server", f"{url}&mode=insecure")
    send_test(site, "ada@example.com")
    assert len(plain.received) == 1


def test_no_secret_is_shown_logged_or_stored_in_the_clear(site, run, monkeypatch, tmp_path, host, arrive):
    monkeypatch.setattr(logging.root, "handlers", [logging.StreamHandler(log := io.StringIO())])
    dead, ada, shown = f"127.0.0.1:{free_port()}", host(), []
    for arguments in (
        ("settings", "mail_server", f"mailtos://kiosk:hunter2@{dead}?from=kiosk@example.com"),
        ("settings", "notify_reception", f"desk@example.com, json://{dead}/hunter2"),
        ("notify", "ada", f"json://user:hunter2@{dead}/hunter2"),
    ):
        shown.append(run(*arguments).output)
    for arguments in (
        ("settings", "mail_server", "smtp:/hunter2"),
        ("settings", "mail_server", "json://127.0.0.1/hunter2"),
        ("settings", "notify_admin", "nosuch://hunter2"),
        ("settings", "notify_admin", "hunter2"),
        ("settings", "notify_reception", "desk@example.com json://…"),
        ("notify", "json://127.0.0.1/hunter2"),
        ("notify", "ada", "--test"),
        ("notify", "--test"),
    ):
        shown.append(run(*arguments, fails=True).output)
    for name in ("Ada", "Nobody"):
        arrive(name)
    send_waiting(site)
    shown += [run(*arguments).output for arguments in (["settings"], ["settings", "--json"], ["notify"], ["check"])]
    assert shown[1:3] == ["desk@example.com json://…\n", "Ada is told of visitors at json://….\n"]
    assert "waiting   to Ada: Guest signed in. The server cannot be reached" in shown[-2]
    assert "hunter2" not in repr([shown, log.getvalue(), site.store.logs.audit(100), personal_data(site, ada)])
    assert not any(b"hunter2" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_a_saved_password_is_kept_only_for_the_same_server_and_user(site):
    account = MailAccount("127.0.0.1", "465", True, "kiosk@example.com", PASSWORD, "desk@example.com")
    set_mail_account(site, account)
    shown = mail_account(site)
    assert shown == account._replace(password="")
    set_mail_account(site, shown._replace(sender="door@example.com"))
    assert account_in(site.settings["mail_server"]) == account._replace(sender="door@example.com")
    with pytest.raises(KioskError, match="both the user name and the password"):
        set_mail_account(site, shown._replace(host="127.0.0.2"))


def test_every_secret_setting_of_the_site_is_sealed():
    secret = {name for name, setting in SETTINGS.items() if setting.scope == "site" and setting.secret != "no"}
    assert secret == set(SEALED_SITE_SETTINGS)


@pytest.mark.parametrize(
    "typed",
    [
        "a@example.com b@example.com",
        " a@example.com;b@example.com; ",
        'Ada King <a@example.com>; "King, Bo" <b@example.com>',
        "a@example.com, Bo <b@example.com>",
        "mailto:a@example.com,\nb@example.com, a@example.com",
    ],
)
def test_addresses_are_read_as_people_paste_them(typed):
    assert parse_addresses(typed) == ["a@example.com", "b@example.com"]


def test_notify_sets_tests_and_resets_a_hosts_address(site, run, web_server, host, arrive):
    host()
    assert "at ada@example.com, once a mail server is set" in run("notify", "ada").output
    run("notify", "ada", "-", "--test", input=f"json://{web_server.place}/\n")
    web_server.answers.append(500)
    arrive()
    send_waiting(site)
    assert "Messages: 1 waiting. The server answered with HTTP status 500." in run("notify").output
    assert "Messages: 0 waiting." in run("notify", "--retry").output
    assert [body["title"] for body in web_server.bodies][:2] == ["A test from Face Kiosk", "Your visitor Guest is here"]
    assert "at ada@example.com" in run("notify", "ada", "--reset").output
    assert "only employees" in run("notify", site.store.people.named("Guest")[0].id, "a@example.com", fails=True).output
    with pytest.raises(KioskError, match="one address"):
        set_address(site, host("Bo"), "a@example.com b@example.com")


@pytest.mark.skipif(sys.platform == "win32", reason="it is stopped by a signal")
def test_events_prints_the_past_and_follows(site, run, clock, host, arrive):
    record_punch(site, host(), None, "pin")
    clock.now += 60
    [line] = run("events").stdout.splitlines()
    assert (json.loads(line)["text"], run("events", "--since", "2027-03-01 08:01").stdout) == ("Clocked in: Ada", "")
    command = [sys.executable, "-m", "kiosk", "events", "--follow"]
    # A test run that a script starts in the background ignores Ctrl+C, and the command would inherit that.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c) as process:
        try:
            assert process.stdout.readline().strip() == line
            arrive()
            assert json.loads(process.stdout.readline())["event"] == "arrival"
        finally:
            process.send_signal(signal.SIGINT)
        assert process.wait(10) == 0


def test_a_default_run_opens_no_socket_and_does_not_load_apprise(site, host, arrive):
    host()
    arrive()
    script = f"""
import pathlib, sys
used = []
sys.addaudithook(lambda event, _: event.startswith("socket.") and used.append(event))
from kiosk.desk.site import Site
from kiosk.runtime.jobs import all_jobs
site = Site(pathlib.Path({str(site.folder)!r}), lambda: {site.clock()}).acting_as("test", "admin")
for job in all_jobs():
    job.work(site)
print(used, "apprise" in sys.modules, site.store.db.meta("messages_place"))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[] False 1\n"
