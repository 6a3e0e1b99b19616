"""Starts Qt and runs the window until it closes."""

import signal
import sys
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from kiosk.desk.demo import DemoCamera, demo_site
from kiosk.desk.site import Site
from kiosk.desk.visitors.demo_visitors import demo_invitation
from kiosk.runtime.log_file import log_to_file
from kiosk.runtime.problems import describe
from kiosk.ui.shell.engine import Engine
from kiosk.ui.shell.window import Window
from kiosk.ui.widgets.parts import label
from kiosk.vision.cameras.sources import Camera


def _application() -> QApplication:
    app = QApplication.instance() or QApplication(["face-kiosk"])
    assert isinstance(app, QApplication)
    app.setApplicationName("Face Kiosk")
    return app


def run(site: Site, camera: str | Camera | None, *, locked: bool = False) -> None:
    if site.folder:
        log_to_file(site.folder)
    app, site, windows = _application(), site.for_a_window(), list[Window]()

    def start_demo() -> None:
        made = demo_site()
        demo, camera = made.for_a_window(), DemoCamera(demo_invitation(made))
        windows.append(Window(demo, Engine(demo, camera)))
        windows[-1].show()

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if windows:
            windows[0].report(error)
        else:  # the window is still being built, so the error is only logged and printed
            describe(error)
            sys.__excepthook__(kind, error, trace)

    sys.excepthook = report
    windows.append(Window(site, Engine(site, camera), locked=locked, start_demo=start_demo))
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: app.exit())
    windows[0].show()
    app.exec()
    for window in windows:
        window.shut_down()


def show_failure(cause: str, seconds: float | None) -> bool:
    """Shows the cause in a window, for at most that long. True if somebody closed it."""
    app, message = _application(), label(cause, "large")
    message.setWindowTitle("Face Kiosk cannot start")
    message.setMargin(28)
    message.resize(560, 220)
    message.show()
    if seconds is not None:
        QTimer.singleShot(round(seconds * 1000), message, lambda: app.exit(1))
    return app.exec() == 0
