"""Settings for the whole process. Our own programs apply them; importing the package does not."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_NO_TELEMETRY = "ORT_DISABLE_TELEMETRY"
_OWN_PROCESS = "FACE_KIOSK_OWN_PROCESS"  # a variable, so that the processes which we start inherit it


def is_own_process() -> bool:
    """False inside somebody else's program, whose OpenCV and Pillow must stay as that program has set them."""
    return _OWN_PROCESS in os.environ


def prepare_process() -> None:
    """Call it before OpenCV and ONNX Runtime are imported, because they read these variables on import."""
    os.environ[_OWN_PROCESS] = os.environ[_NO_TELEMETRY] = "1"
    # OpenCV would print the URL of a stream that fails, password included.
    os.environ["OPENCV_LOG_LEVEL"] = "SILENT"
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
    # By default Python collects garbage after every 700 objects, which doubles the time of a large timesheet.
    gc.set_threshold(50_000, 50, 100)
    # A punch makes dozens of SQLite calls. After each, a busy job may keep Python's lock for this long (default: 5 ms).
    sys.setswitchinterval(0.001)


@contextmanager
def garbage_left_alone() -> Iterator[None]:
    """For work that a collection would upset, or only slow down, as when it makes millions of objects and no cycles."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # with unfreeze, this makes them old, or the next collection would walk through them all
        gc.unfreeze()
        gc.enable()


@contextmanager
def telemetry_off() -> Iterator[None]:
    """Import ONNX Runtime within it, or that import stores a device ID in the home folder and starts reporting."""
    was_set = _NO_TELEMETRY in os.environ
    os.environ.setdefault(_NO_TELEMETRY, "1")
    try:
        yield
    finally:
        if not was_set:
            del os.environ[_NO_TELEMETRY]
