"""The enrolment gate. Poor samples of different people match each other, so none may be stored."""

from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np
from numpy.typing import NDArray

from kiosk.arrays import Gray
from kiosk.language import tr
from kiosk.vision.face import Face

_FEATURES = np.s_[32:100, 26:86]  # eyes to mouth, without hair or background


class Flaw(Enum):
    NO_FACE = auto()
    SEVERAL = auto()
    SMALL = auto()
    DARK = auto()
    BRIGHT = auto()
    TURNED = auto()
    BLURRED = auto()
    UNCLEAR = auto()

    @property
    def coaching(self) -> str:
        """What to tell the person in front of the camera."""
        return self._wording()[0]

    @property
    def cause(self) -> str:
        """What is wrong with a photo."""
        return self._wording()[1]

    def _wording(self) -> tuple[str, str]:
        return {
            Flaw.NO_FACE: (tr("Look at the camera"), tr("no face was found")),
            Flaw.SEVERAL: (tr("One person only, please"), tr("it shows several faces of like size")),
            Flaw.SMALL: (tr("Come closer"), tr("the face is too small")),
            Flaw.DARK: (tr("More light on the face, please"), tr("the face is too dark or flat")),
            Flaw.BRIGHT: (tr("Too bright: step out of the glare"), tr("the face is overexposed")),
            Flaw.TURNED: (tr("Face the camera"), tr("the head is turned too far")),
            Flaw.BLURRED: (tr("Hold still"), tr("the face is blurred")),
            Flaw.UNCLEAR: (tr("Show your whole face"), tr("the face is unclear, covered or upside down")),
        }[self]


def _smoothed(crop: Gray, sigma: float) -> NDArray[np.float32]:
    return np.asarray(cv2.GaussianBlur(crop.astype(np.float32), (0, 0), sigma))[_FEATURES]


def _gradient_spreads(patch: NDArray[np.float32]) -> NDArray[np.float64]:
    pairs = (patch[:, 1:], patch[:, :-1]), (patch[1:], patch[:-1])
    diagonals = (patch[1:, 1:], patch[:-1, :-1]), (patch[1:, :-1], patch[:-1, 1:])
    return np.array([cv2.meanStdDev(a - b)[1].item() for a, b in pairs + diagonals])


def sharpness(crop: Gray) -> float:
    """How much detail a further blur would remove, in the worst direction, so that motion blur shows too."""
    return float((_gradient_spreads(_smoothed(crop, 1)) / (_gradient_spreads(_smoothed(crop, 3)) + 1e-6)).min())


@dataclass(frozen=True)
class Gate:
    """The limits; a model's manifest overrides those that depend on it."""

    score: float = 0.9
    height_px: float = 60
    contrast: float = 8
    burnt_share: float = 0.6
    turn: float = 0.5
    sharpness: float = 1.4
    strength: float = 0
    # Webcams that smooth noise away look soft without losing the face; the model's strength tells them from blur.
    soft_sharpness: float = 1.4
    soft_strength: float = 0

    def flaw(self, face: Face, crop: Gray, strength: float | None) -> Flaw | None:
        if face.height < self.height_px:
            return Flaw.SMALL
        if (crop[_FEATURES] >= 250).mean() > self.burnt_share:
            return Flaw.BRIGHT
        if _smoothed(crop, 2).std() < self.contrast:
            return Flaw.DARK if crop[_FEATURES].mean() < 160 else Flaw.BRIGHT
        if abs(face.turn) > self.turn:
            return Flaw.TURNED
        strong = strength is not None and strength >= self.soft_strength
        if sharpness(crop) < (self.soft_sharpness if strong else self.sharpness):
            return Flaw.BLURRED
        if face.score < self.score or (strength is not None and strength < self.strength):
            return Flaw.UNCLEAR
        return None
