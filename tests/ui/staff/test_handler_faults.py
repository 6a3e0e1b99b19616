"""A fault in a method that Qt calls is logged, and the window carries on."""

import importlib
import inspect
import pkgutil
import subprocess
import sys

from PySide6.QtCore import QObject

import kiosk.ui

# Unguarded, this ends in a segmentation fault when Timesheets opens.
FAULTY_RUN = """
import logging, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from kiosk.desk.site import Site
from kiosk.ui.shell.app import run
from kiosk.ui.widgets import table

def fail_in_resize(_):
    if sys._getframe(1).f_code.co_name == "resizeEvent":
        raise ZeroDivisionError

def work():
    [window] = [each for each in app.topLevelWidgets() if each.isVisible()]
    table.TableView._stretches_columns = fail_in_resize
    window.view.go("timesheets")
    window.resize(800, 1000)
    window.view.go("people")
    window.open_clock()
    print("alive")
    app.exit()

logging.basicConfig()
app = QApplication([])
QTimer.singleShot(0, work)
run(Site(None).acting_as("demo", "admin"), "none")
"""


def test_a_fault_in_a_resize_handler_is_logged_once_and_the_window_lives():
    ran = subprocess.run([sys.executable, "-c", FAULTY_RUN], capture_output=True, text=True, timeout=120)
    assert (ran.returncode, ran.stdout.strip(), ran.stderr.count("Unexpected ZeroDivisionError")) == (0, "alive", 1)


def test_every_override_that_qt_calls_is_guarded():
    modules = [importlib.import_module(found.name) for found in pkgutil.walk_packages(kiosk.ui.__path__, "kiosk.ui.")]
    kinds = {kind for module in modules for kind in vars(module).values() if inspect.isclass(kind)}
    unguarded = {
        name
        for kind in kinds
        if issubclass(kind, QObject) and kind.__module__.startswith("kiosk.")
        for name, method in vars(kind).items()
        if inspect.isfunction(method) and not name.startswith("_") and not hasattr(method, "__wrapped__")
        if any(hasattr(base, name) for base in kind.__mro__ if base.__module__.startswith("PySide6"))
    }
    assert unguarded == {"setColumnHidden"}  # which is not virtual, so only Python calls it
