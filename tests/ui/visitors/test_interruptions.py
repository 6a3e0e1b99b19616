"""What happens around an open form: other faces, other people's cards, and a printer that fails."""

import threading

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

from kiosk.desk.people.cards import assign_card
from kiosk.desk.people.records import people_named
from kiosk.desk.reception.visits import receive_visitor, sign_out_visitor
from kiosk.desk.reception.wardens import appoint_warden
from kiosk.desk.visitors.invitations import Expected, expect_visitors, invitation_card
from kiosk.ui.locked.visitors.card_reader import CardReader
from kiosk.ui.pages.today.roll_call import RollCallDialog
from kiosk.ui.widgets.papers.visitors import CodePicture
from tests import scenes

CARD = "0012345678"


def keys_of(code, gap_ms=10):
    for place, text in enumerate([*code, "\r"]):
        key = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return if text == "\r" else 0, Qt.NoModifier, text)
        key.setTimestamp(1000 + place * gap_ms)
        yield key


def swipe(user, code):
    """The keys go through the window, as a real reader's do."""
    for key in keys_of(code):
        QApplication.sendEvent(user.window.windowHandle(), key)


@pytest.fixture
def greeted(user, visitor, site, host, enrolled):
    """A returning visitor is being greeted by name."""
    guest = enrolled("s34", "Bo Secret", "visitor")
    sign_out_visitor(site, receive_visitor(site, guest, "Acme", host, "", kind="Meeting").visit)
    user.open(site, locked=True)
    visitor.steps_up("s34")
    visitor.tap("Visitor sign-in")
    visitor.reads("Hello, Bo Secret")


def test_whoever_takes_a_visitors_place_can_neither_read_nor_finish_their_form(user, visitor, greeted, monkeypatch):
    monkeypatch.setattr("kiosk.desk.visitors.at_kiosk.patience.HIDDEN_S", 60)
    user.camera.subject = "s18"
    visitor.reads("Someone else began this sign-in")
    assert [word for word in ("Secret", "Acme", "Ada", "Sign me in") if word in visitor.on_screen()] == []
    user.camera.subject = "s34"
    visitor.tap("Sign me in")
    visitor.reads("Thank you, Bo Secret")
    user.camera.subject = "s18"
    visitor.reads("Someone else began this sign-in")
    assert (visitor.form.findChild(CodePicture).isVisible(), "signed in" in visitor.on_screen()) == (False, False)
    visitor.tap("Start again")
    assert visitor.form is None


def test_a_greeting_by_face_is_hidden_and_cleared_when_that_face_has_gone(user, visitor, greeted):
    user.camera.subject, user.camera.picture = None, scenes.LOBBY
    visitor.reads("If it is yours, look at the camera.")
    assert "Secret" not in visitor.on_screen()
    user.wait(lambda: not visitor.form)


def test_someone_who_waits_behind_does_not_hide_the_form_of_a_visitor_who_bends_down(user, visitor, site, host):
    user.open(site, locked=True)
    visitor.steps_up(picture=scenes.person("s12", size=1.7))
    visitor.tap("Visitor sign-in")
    user.wait(lambda: visitor.form.activity.watch.owner)
    visitor.tap("B", "o", "Continue")
    visitor.steps_up(picture=scenes.person("s18", size=0.75))
    user.wait(lambda: visitor.form._view and visitor.form._view.away_s > 1)
    assert "I don't know" in visitor.on_screen()


@pytest.fixture
def typing(user, visitor, site, host):
    """A new visitor has typed their name, and begun on their company."""
    user.open(site, locked=True)
    visitor.steps_up(picture=scenes.person("s12"))
    visitor.tap("Visitor sign-in")
    user.wait(lambda: visitor.form.activity.watch.owner)
    visitor.tap("Z", "o", "Next", "A")
    assert user.find(QLineEdit, "Company").text() == "A"


@pytest.mark.parametrize("way", [{"x": 0.82}, {"size": 0.5}], ids=["to the side", "backwards"])
def test_the_form_of_a_visitor_who_walks_off_is_covered_and_loses_nothing(user, visitor, typing, monkeypatch, way):
    monkeypatch.setattr("kiosk.desk.visitors.at_kiosk.patience.UNATTENDED_S", 60)
    visitor.steps_up(picture=scenes.person("s12", **way))
    user.wait(lambda: visitor.form._view.walked_off)
    visitor.steps_up(picture=scenes.LOBBY)
    visitor.reads("Are you still there?")
    assert "Zo" not in visitor.on_screen()
    QTest.mouseClick(user.window.windowHandle(), Qt.MouseButton.LeftButton)
    visitor.tap("c")
    assert [user.find(QLineEdit, name).text() for name in ("Name", "Company")] == ["Zo", "Ac"]


def test_a_visitor_who_looks_down_keeps_their_form_until_they_have_long_been_idle(user, visitor, typing, monkeypatch):
    visitor.steps_up(picture=scenes.LOBBY)
    user.wait(lambda: visitor.form._view.away_s > 2)
    assert "Zo" in visitor.on_screen()
    monkeypatch.setattr("kiosk.desk.visitors.at_kiosk.patience.UNATTENDED_S", 2)
    visitor.reads("Are you still there?")
    visitor.steps_up(picture=scenes.person("s12"))
    visitor.reads("Zo")


def test_an_employees_card_clocks_them_in_and_leaves_the_form_as_it_was(user, visitor, site, host):
    assign_card(site, host, CARD)
    user.open(site, locked=True)
    visitor.tap("Out", "Visitor sign-in", "B", "o")  # the visitor's Out must not become the employee's
    swipe(user, CARD)
    visitor.reads("Clocked in at")
    assert [punch.direction for punch in site.store.punches.of(host.uuid, 0, 9e9)] == [None]
    assert user.find(QLineEdit, "Name").text() == "Bo"
    visitor.tap("Continue", "I don't know", "Other", "Done")
    assert len(people_named(site, "Bo")) == 1


def test_a_wardens_card_opens_the_roll_call_over_a_form_and_presses_none_of_its_buttons(user, site, host, greeted):
    appoint_warden(site, host.id, CARD)
    swipe(user, CARD)
    user.wait(lambda: isinstance(user.top, RollCallDialog))
    assert (user.window.view.visitors.form, site.store.visits.open()) == (None, [])


def test_a_scanner_may_type_an_invitation_into_an_empty_form(user, visitor, site, host):
    [ivy] = expect_visitors(site, [Expected("Ivy", site.today(), site.today(), host)]).people
    user.open(site, locked=True)
    visitor.tap("Visitor sign-in")
    swipe(user, invitation_card(site, ivy).code)
    visitor.reads("Hello, Ivy")


@pytest.mark.parametrize(
    ("keys", "gap_ms", "is_card"),
    [(CARD, 10, True), ("àà&é'(", 10, True), ("04A3BCDE", 50, True), (CARD, 150, False), ("Anna", 10, False)],
)
def test_only_a_fast_run_of_a_cards_keys_is_a_card(keys, gap_ms, is_card):
    reader = CardReader((read := []).append)
    for key in keys_of(keys, gap_ms):
        reader.takes(key, None)
    assert read == [keys] * is_card


def test_reception_is_told_of_a_badge_that_fails_after_the_visitor_has_gone(
    user, visitor, site, host, mail_server, monkeypatch
):
    def print_badge(printer, badge):
        gone.wait(30)
        raise OSError("No paper")

    gone = threading.Event()
    monkeypatch.setattr("kiosk.ui.locked.visitors.form.print_badge", print_badge)
    mail_server.use(site)
    site.settings.set("badge_printer", "Labels")
    site.settings.set("notify_reception", "desk@example.com")
    user.open(site, locked=True)
    visitor.tap("Visitor sign-in", "B", "o", "Continue", "K", "i", "n", "Ada King")
    user.qtbot.mouseClick(user.find(QAbstractButton, "Other"), Qt.MouseButton.LeftButton)
    user.qtbot.waitUntil(lambda: "Take your badge" in visitor.on_screen(), timeout=30_000)
    visitor.form.end()
    gone.set()
    user.wait(lambda: len(mail_server.received) == 2)
    [subject] = [mail["Subject"] for mail in mail_server.received if mail.recipients == ["desk@example.com"]]
    assert ("did not print" in subject, subject.endswith(": Bo")) == (True, True)
    assert [alert.kind for alert in site.store.logs.alerts(9, 0)] == ["badge"]


def test_the_badges_code_comes_back_after_declining_the_consent(user, visitor, site, host):
    user.open(site, locked=True)
    visitor.steps_up("s12")
    visitor.tap("Visitor sign-in")
    user.wait(lambda: visitor.form.activity.watch.owner)
    visitor.tap("B", "o", "Continue", "I don't know", "Other", "Remember my face", "No thanks")
    assert (user.find(CodePicture, "Badge").isVisible(), "was not stored" in visitor.on_screen()) == (True, True)
