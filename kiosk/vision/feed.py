"""Keeps a camera running on its own thread, and holds only its newest frame."""

import threading
import time
from collections.abc import Callable
from contextlib import closing

import cv2
import numpy as np

from kiosk.errors import KioskError
from kiosk.language import tr
from kiosk.vision.cameras import Camera, Frame

FROZEN_S = 3.0
RETRY_S = 1.0
RESTING_INTERVAL_S = 0.12
_ROTATIONS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


class Feed:
    """A lost camera is opened again until it comes back; a recording starts over."""

    def __init__(self, open_camera: Callable[[], Camera], rotation: int = 0) -> None:
        self.problem = ""  # what to tell the user while there is no picture
        self.resting = False  # nobody is there, so fewer frames will do
        self._open_camera, self._rotation = open_camera, rotation
        self._newest: Frame | None = None
        self._arrival, self._stop = threading.Condition(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    def take(self, timeout_s: float) -> Frame | None:
        with self._arrival:
            self._arrival.wait_for(lambda: self._newest, timeout_s)
            frame, self._newest = self._newest, None
        return frame

    def close(self) -> None:
        self._stop.set()
        self._thread.join(2)  # a stream that hangs must not hang the window

    def _run(self) -> None:
        while not self._stop.is_set():
            try:
                with closing(self._open_camera()) as camera:
                    self._play(camera)
            except (KioskError, OSError, cv2.error) as error:
                self.problem = str(error) if isinstance(error, KioskError) else _lost()
                self._stop.wait(RETRY_S)

    def _play(self, camera: Camera) -> None:
        previous, shown_at, due = None, time.monotonic(), time.monotonic()
        while not self._stop.wait(0 if camera.live else due - time.monotonic()):
            due = max(due + camera.interval_s, time.monotonic())
            if self.resting and previous is not None and time.monotonic() - shown_at < RESTING_INTERVAL_S:
                camera.skip()
                continue
            picture, now = camera.read(), time.monotonic()
            if picture is None:
                if camera.live or previous is None:
                    raise KioskError(_lost())
                return
            # Any real sensor adds noise. A repeated frame would count as several that agree.
            if camera.live and previous is not None and np.array_equal(picture[::8, ::8], previous[::8, ::8]):
                if now - shown_at > FROZEN_S:
                    self.problem = tr("The camera's picture is frozen. Uncover it, or unplug it and plug it in again.")
                    return
                continue
            if previous is not None or not camera.live:  # one frame does not show that a frozen camera has thawed
                self.problem = ""
                upright = cv2.rotate(picture, _ROTATIONS[self._rotation]) if self._rotation else picture
                with self._arrival:
                    self._newest = Frame(np.asarray(upright), now)
                    self._arrival.notify()
            previous, shown_at = picture, now


def _lost() -> str:
    return tr("The camera has stopped. Check its cable; it will start again by itself.")
