"""The one window, and the view that fills it: first start, sign-in, staff pages or the locked kiosk."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QGuiApplication, QIcon, QKeyEvent, QWindow
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QWidget

from kiosk.desk.admin.operators import is_set_up, is_still_operator
from kiosk.desk.site import Site
from kiosk.desk.types import Role
from kiosk.errors import KioskError
from kiosk.folders import RESOURCES
from kiosk.language import tr
from kiosk.runtime.jobs import Jobs
from kiosk.ui.locked.time_clock import TimeClockPage
from kiosk.ui.pages.sign_in.first_start import FirstStartPage
from kiosk.ui.pages.sign_in.page import SignInPage
from kiosk.ui.pages.similarity.lecture import Lecture
from kiosk.ui.pages.today.roll_call import RollCallDialog
from kiosk.ui.shell.engine import Engine
from kiosk.ui.shell.languages import speak, use_locale
from kiosk.ui.shell.tasks import describe, in_background
from kiosk.ui.shell.theme import apply_theme
from kiosk.ui.shell.workspace import Workspace
from kiosk.ui.widgets.alert_strip import AlertStrip
from kiosk.ui.widgets.banner import Banner
from kiosk.ui.widgets.layouts import column, holder
from kiosk.ui.widgets.parts import click_on_enter

_INPUT = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel, QEvent.Type.TouchBegin)
_TITLE_BAR = QSize(0, 36)
LECTURE_IDLE_S = 2 * 3600  # so that a forgotten lecture locks too, and stranger alerts come back


class Window(QMainWindow):
    """Give it and its engine the same site, made by `Site.for_a_window`, so that settings are read from memory."""

    def __init__(
        self, site: Site, engine: Engine, *, locked: bool = False, start_demo: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__()
        self.site, self.engine, self.jobs = site.acting_as("kiosk", "kiosk"), engine, Jobs(site)
        engine.setParent(self)  # so that Qt destroys it on the GUI thread, and not the garbage collector on any thread
        self._start_demo, self._locks_to_time_clock, self._input_at = start_demo, locked, site.clock()
        self._role_to_leave: Role | None = "admin" if locked else None
        self._lecture, self._returns_to_lab = Lecture(), False
        self._lecturing_signed_out = False  # the idle lock has left the lab on screen, with nothing else in reach
        self._locale = site.settings["locale"]
        use_locale(self._locale)
        speak("en")
        apply_theme(site.settings["theme"], self)
        self.setWindowTitle("Face Kiosk" if site.folder else tr("Face Kiosk demo: nothing is saved"))
        self.setWindowIcon(QIcon(str(RESOURCES / "icon.png")))
        self.resize((self.screen().availableSize() - _TITLE_BAR).boundedTo(QSize(1200, 760)))
        self.alert, self.status = AlertStrip(self.report), Banner()
        self.status.setProperty("kind", "strip")
        self._layout = column(self.alert, self.status, spacing=0)
        self.setCentralWidget(holder(self._layout))
        self.view = QWidget(self)
        self._timer = QTimer(self, interval=1000)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        engine.data_changed.connect(self._follow_data)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_data)
        self._app().focusWindowChanged.connect(self._watch_input)
        if locked:
            self.open_clock()
        elif site.folder is None:
            self.open_workspace(site)
        elif is_set_up(site):  # the only query on the GUI thread; the window is not on screen yet
            self.lock()
        else:
            self._open_first_start()

    @staticmethod
    def _app() -> QGuiApplication:
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        return app

    def _switch_to(self, view: QWidget, alert_reader: Site | None = None) -> None:
        """The old view is destroyed with its dialogs, so that the next operator sees nothing of the last one's work."""
        for dialog in self.view.findChildren(QDialog):
            dialog.reject()
        if isinstance(self.view, Workspace):
            self._returns_to_lab, self._lecturing_signed_out = self.view.lab_in_front is not None, False
        if not isinstance(view, Workspace):
            for roll_call in self.findChildren(RollCallDialog):  # a roll call stays open, and is now on a public screen
                roll_call.paper.keep_from_the_disk()
        self.view.hide()
        self.view.deleteLater()
        self.view, self._input_at = view, self.site.clock()
        self._layout.addWidget(view, 1)
        view.show()
        view.setFocus()
        self.alert.show_for(alert_reader)

    def lock(self) -> None:
        speak("en")
        if self._locks_to_time_clock:
            self.open_clock()
            return
        page = SignInPage(self.site, self.engine, self.open_workspace, self.open_clock)
        self._switch_to(page, self.site)

        def start_over_unless(admin_exists: bool) -> None:
            if not admin_exists and self.view is page:  # a backup from before the first start was restored
                self._open_first_start()

        in_background(page, lambda: is_set_up(self.site), start_over_unless, page.fail)

    def _open_first_start(self) -> None:
        self._switch_to(FirstStartPage(self.site, self.engine, self.open_workspace, self._start_demo))

    def open_workspace(self, acting: Site) -> Workspace:
        speak("en")  # the time clock, which is still on screen, may have chosen another language
        if self.isFullScreen():
            self.showNormal()
        if acting.operator != self._lecture.operator or not acting.may("admin"):
            self._lecture = Lecture(acting.operator)
        workspace = Workspace(
            acting, self.engine, self.jobs, self.open_clock, self.lock, self._start_demo, self._lecture
        )
        self._switch_to(workspace, acting if acting.may("reception") else None)
        if self._returns_to_lab and self._lecture.photos:
            workspace.go("similarity")
        return workspace

    def open_clock(self) -> None:
        self._switch_to(TimeClockPage(self.site, self.engine, self.open_workspace, self._role_to_leave))
        self._tick()
        if self.site.folder:
            self._locks_to_time_clock = True
            self.showFullScreen()

    def _watch_input(self, window: QWindow | None) -> None:
        if window is not None:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT:
            self._input_at = self.site.clock()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        click_on_enter(self, event)

    @property
    def _is_signed_in(self) -> bool:
        return isinstance(self.view, Workspace) and not self._lecturing_signed_out

    def _tick(self) -> None:
        staff, untouched_s = self._is_signed_in, abs(self.site.clock() - self._input_at)
        self.status.say(" ".join([self.engine.notice, *self.jobs.problems.values()]).strip() if staff else "", "warn")
        if staff and self.site.folder:
            try:
                idle_s = self.site.settings.number("idle_minutes") * 60
            except KioskError:
                idle_s = 0
            if untouched_s > idle_s:
                self._lock_when_idle()
        elif self._lecturing_signed_out and untouched_s > LECTURE_IDLE_S:
            self.lock()

    def _lock_when_idle(self) -> None:
        """A lecture on the lecturer's own photos stays on the projector. A door goes back to its time clock."""
        lab = self.view.lab_in_front if isinstance(self.view, Workspace) else None
        is_asking = QApplication.activePopupWidget() or any(each.isVisible() for each in self.findChildren(QDialog))
        if lab and lab.presents_only_photos and not is_asking and not self._locks_to_time_clock:
            self._lecturing_signed_out = True
            self.alert.show_for(self.site)
            lab.go_on_signed_out(self.lock)
        else:
            self.lock()

    def _follow_data(self) -> None:
        def lock_unless_operator(is_operator: bool) -> None:
            if not is_operator and self.view is workspace:
                self.lock()

        restyled = apply_theme(self.site.settings["theme"], self)
        if self._locale != (locale := self.site.settings["locale"]):
            self._locale, restyled = locale, True
            use_locale(locale)
        if restyled and self._lecturing_signed_out:  # building the pages again would sign the operator back in
            self.lock()
        if isinstance(workspace := self.view, Workspace):
            acting = workspace.site
            if restyled:  # icons and date fields take their looks when they are made, so the pages are built again
                page, workspace = workspace.current, self.open_workspace(acting)
                workspace.go(page)
            if self.site.folder:
                in_background(self, lambda: is_still_operator(acting), lock_unless_operator, self.report)
        self.alert.refresh()

    def report(self, error: BaseException) -> None:
        """Shows an error that no page caught. It waits a moment, because Qt may be in the middle of painting."""

        def show() -> None:
            if self._is_signed_in:
                self.alert.say(text)
            elif not isinstance(self.view, TimeClockPage):  # the text may hold a name, and nobody is signed in
                self.alert.say(tr("Something went wrong. If it happens again, run “face-kiosk check”."))

        text = describe(error)
        QTimer.singleShot(0, self, show)

    def closeEvent(self, event: QCloseEvent) -> None:
        if isinstance(self.view, TimeClockPage) and self.site.folder and not self._app().isSavingSession():
            event.ignore()
        else:
            self.shut_down()

    def shut_down(self) -> None:
        self._timer.stop()
        self.hide()
        self.engine.close()
        self.jobs.close()
