import cv2
import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from kiosk.desk.admin.backups import back_up
from kiosk.desk.admin.operators import set_up
from kiosk.desk.attendance.punches import record_punch
from kiosk.desk.people.records import add_person, draft_person
from kiosk.desk.settings.declarations import SETTINGS
from kiosk.desk.site import Site
from kiosk.runtime.camera_check import CheckingCamera
from kiosk.ui.pages.admin.start.checklist import ChecklistPanel
from tests import scenes
from tests.ui.conftest import PASSCODE


def section(page):
    return page.list.currentItem().text()


def test_a_new_admin_lands_on_a_checklist_that_leads_on_and_ticks_itself(user, site, enrolled, tmp_path):
    set_up(site, "Acme", "Europe/Paris", "Admin", PASSCODE)
    user.open(site)
    user.sign_in()
    workspace = user.window.view
    panel = (page := workspace.pages["admin"]).findChild(ChecklistPanel)
    assert (workspace.current, panel.progress.text(), user.unnamed_controls()) == ("admin", "0 of 5 steps done", [])
    user.camera.subject = "s05"
    user.click("Check the camera…")
    user.wait(lambda: user.top.banner.text() == "The camera is well placed.")
    user.click("Close")
    user.wait(lambda: panel.lines[0].title.text() == "Camera: done")
    for way, reached in (("Go to People", "people"), ("Go to Enroll", "enroll")):
        user.click(way)
        assert workspace.current == reached
        user.go("Admin")
    user.click("Set up backups")
    assert (section(page), user.window.focusWidget().accessibleName()) == ("Data", "Daily backup passphrase")

    page.open_tab("Get started")
    add_person(site, draft_person("2", "Bo"))
    ada = enrolled("s05", "Ada")
    back_up(site, tmp_path / "site.backup", "passphrase")
    user.wait(lambda: [line.tone for line in panel.lines] == ["good"] * 4 + ["muted"])
    record_punch(site, ada, "in", "face")
    user.wait(lambda: panel.progress.text() == "The kiosk is ready." and not site.settings.is_on("checklist"))
    user.open(site)
    user.sign_in()
    assert (user.window.view.current, section(user.go("Admin"))) == ("live", "Site")


def test_the_demo_neither_ticks_the_backup_nor_warns_of_it(user):
    user.open(Site(None).acting_as("demo", "admin"))
    (page := user.go("Admin")).open_tab("Get started")
    user.wait(lambda: page.findChild(ChecklistPanel).progress.text() == "0 of 5 steps done")
    assert page.warnings.backup.text() == ""


def test_every_setting_can_be_found(admin, qtbot):
    page = admin.go("Admin")
    qtbot.keyClicks(admin.find(QLineEdit, "Find a setting"), "stranger al")
    qtbot.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    assert (section(page), admin.window.focusWidget().accessibleName()) == ("Door", "Stranger alert")
    for name, setting in SETTINGS.items():
        page.show_setting(name)
        if not setting.is_pay_rule and name != "mail_server":
            assert admin.window.focusWidget().accessibleName() == setting.label


def shifted(picture, down):
    return cv2.warpAffine(picture, np.float32([[1, 0, 0], [0, 1, down]]), (640, 480), borderMode=cv2.BORDER_REPLICATE)


def dimmed(picture, *, window=False):
    dim = cv2.convertScaleAbs(picture, alpha=0.2)
    dim[:, : 160 * window] = 255
    return dim


@pytest.mark.parametrize(
    ("change", "size", "advice"),
    [
        (lambda picture: picture, 1.15, ""),
        (lambda picture: picture, 0.5, "too small"),
        (lambda picture: picture, 2.6, "fills the picture"),
        (lambda picture: shifted(picture, -125), 1.15, "Raise the camera"),
        (lambda picture: shifted(picture, 135), 1.15, "Lower the camera"),
        (dimmed, 1.15, "too dark"),
        (lambda picture: dimmed(picture, window=True), 1.15, "from behind"),
        (lambda picture: cv2.convertScaleAbs(picture, alpha=1.9), 1.15, "washed out"),
    ],
)
def test_the_camera_check_names_just_what_is_wrong(faces, clock, change, size, advice):
    doorway = scenes.Doorway(faces, clock)
    doorway.closely = True
    scene = doorway.show(change(scenes.person("s05", size=size)), 3)
    wrong = [text for text in CheckingCamera().step(doorway.tracker, scene) if text]
    assert [advice in text for text in wrong] == [True] * bool(advice)
