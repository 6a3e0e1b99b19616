"""The screen check: judges from a face's surroundings whether it is on a screen or on paper."""

from collections import deque
from statistics import fmean

import cv2
import numpy as np

from kiosk.arrays import Picture
from kiosk.catalogue import ModelSpec
from kiosk.networks import open_network
from kiosk.vision.detection import halved
from kiosk.vision.face import Face

VIEW_SIZE = 112
VIEW_HEIGHTS = 4  # the side of the square that the network sees, in face heights
FEWEST_FRAMES, MOST_FRAMES = 5, 10  # in one mean
# Limits for that mean.
CLEARLY_A_PERSON, ENOUGH_FOR_A_GLANCE, CLEARLY_A_SCREEN = 1.0, 3.0, 4.5


class ScreenCheck:
    def __init__(self, spec: ModelSpec) -> None:
        self._network = open_network(spec.read())

    def score(self, picture: Picture, face: Face) -> float:
        """Higher for a screen or a print. `picture` is the whole frame, in colour if the camera has it."""
        side = round(VIEW_HEIGHTS * face.height)
        left, top = round(face.x - side / 2), round(face.y - side / 2)
        part = picture[max(top, 0) : top + side, max(left, 0) : left + side]
        start_x, start_y = max(-left, 0), max(-top, 0)
        edges = start_x, start_y, start_x + part.shape[1], start_y + part.shape[0]
        x0, y0, x1, y1 = (round(edge * VIEW_SIZE / side) for edge in edges)
        # Halving any further would blur the view a little, which moves the score.
        while part.shape[1] >= 4 * (x1 - x0):
            part = halved(part)
        small = cv2.resize(part, (x1 - x0, y1 - y0), interpolation=cv2.INTER_AREA)
        view = np.zeros((1, VIEW_SIZE, VIEW_SIZE, 4), np.uint8)  # the fourth channel marks what is inside the frame
        view[0, y0:y1, x0:x1] = cv2.cvtColor(small, cv2.COLOR_GRAY2BGRA if small.ndim == 2 else cv2.COLOR_BGR2BGRA)
        return float(self._network.run(None, {"view": view})[0].item())


class ScreenDoubt:
    """The highest mean score of one approach. It never falls, so hiding a phone's edges afterwards gains nothing."""

    def __init__(self) -> None:
        self.level: float | None = None  # None until enough frames have been scored
        self._scores: deque[float] = deque(maxlen=MOST_FRAMES)

    def add(self, score: float) -> None:
        self._scores.append(score)
        if len(self._scores) >= FEWEST_FRAMES:
            mean = fmean(self._scores)
            self.level = mean if self.level is None else max(self.level, mean)

    def exceeds(self, limit: float) -> bool:
        return self.level is not None and self.level > limit
