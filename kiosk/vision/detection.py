"""Finds faces: in a whole frame, around a known face, or at several scales in a photo."""

import math
import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence

import cv2
import numpy as np

from kiosk.arrays import Gray, Picture
from kiosk.catalogue import ModelSpec
from kiosk.networks import open_network
from kiosk.vision.face import Face

FRAME_SIDE = 320
PHOTO_SIDES = (320, 640, 1280)  # smallest first, because the detector misses large faces in a large copy
SMALLEST_SIDE = 160
QUICK_SHORT_SIDE = 120  # of the copy in which near faces are sought, at about a third of the cost
QUICK_SCORE = 0.4  # nine in ten of the smallest near faces reach it in that copy, and backgrounds seldom do
ONLY_NEAR = math.inf  # as a photo's `least_height`: smaller faces do not matter once a near one is found
WINDOW_SIDE = 96
WINDOW_FACE_HEIGHTS = 1.6
PRECISE_HEIGHT = 36  # in the detector's copy; a smaller face's landmarks are too rough for aligning it
SAME_FACE_DISTANCE = 0.35
# A face too small to be found at one scale still scores faintly there, down to about this height.
FAINT_SCORE, FAINT_HEIGHT = 0.03, 14
FAINT_CHECKS = 4  # how many of the likeliest faint spots get a close look


def halved(picture: Picture) -> Picture:
    """OpenCV does this several times faster than it shrinks by any other factor."""
    return np.asarray(cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))


def shrink(gray: Gray, scale: float) -> Gray:
    """Halves the picture first. The last step is then too small to cause aliasing."""
    size = max(round(gray.shape[1] * scale), 1), max(round(gray.shape[0] * scale), 1)
    while scale <= 0.5 and min(gray.shape) > 1:
        gray, scale = halved(gray), scale * 2
    return gray if gray.shape[::-1] == size else np.asarray(cv2.resize(gray, size))


def largest_first(faces: list[Face]) -> list[Face]:
    return sorted(faces, key=lambda face: -face.height)


def _is_new(face: Face, known: Sequence[Face]) -> bool:
    return all(face.distance_to(other) > SAME_FACE_DISTANCE for other in known)


class Detector(ABC):
    """Any thread may call it."""

    @abstractmethod
    def _faces_in(self, gray: Gray, threshold: float) -> list[Face]:
        """The faces in a picture that is not resized, surest first. Its sides must be multiples of 32."""

    def find(self, gray: Gray, threshold: float, side: int = FRAME_SIDE) -> list[Face]:
        """Faces, largest first, found in a copy whose longer side is `side`."""
        scale = side / max(gray.shape)
        return self._refined(gray, self._at_scale(gray, threshold, scale), threshold, scale)

    def find_near(self, gray: Gray, threshold: float, known: Sequence[Face] = ()) -> list[Face]:
        """Faces, largest first, from about a seventh of the picture's shorter side. Leaves out those already `known`.

        A small copy shows where to look. A face that is faint or small in it is measured again in its own window.
        """
        scale = QUICK_SHORT_SIDE / min(gray.shape)
        faces = list(known)
        for spot in self._at_scale(gray, min(threshold, QUICK_SCORE), scale):
            if _is_new(spot, faces):
                clear = spot.score >= threshold and spot.height * scale >= WINDOW_SIDE / WINDOW_FACE_HEIGHTS
                if (face := spot if clear else self.follow(gray, spot, threshold)) and _is_new(face, faces):
                    faces.append(face)
        return largest_first(faces[len(known) :])

    def _at_scale(self, gray: Gray, threshold: float, scale: float) -> list[Face]:
        return [face.moved(1 / scale) for face in self._padded(shrink(gray, scale), threshold)]

    def _refined(self, gray: Gray, faces: list[Face], threshold: float, scale: float) -> list[Face]:
        return largest_first(
            [(self.follow(gray, face, threshold) or face) if face.height * scale < PRECISE_HEIGHT else face
             for face in faces]
        )  # fmt: skip

    def follow(self, gray: Gray, face: Face, threshold: float) -> Face | None:
        """Finds a face again at or near its known place. That costs a tenth of searching the whole frame."""
        side = round(face.height * WINDOW_FACE_HEIGHTS)
        left, top = max(round(face.x - side / 2), 0), max(round(face.y - side / 2), 0)
        window = gray[top : top + side, left : left + side]
        if min(window.shape) < 8:
            return None
        scale = WINDOW_SIDE / side
        found = [near.moved(1 / scale, left, top) for near in self._padded(shrink(window, scale), threshold)]
        nearest = min(found, key=face.distance_to, default=None)
        return nearest if nearest and face.distance_to(nearest) < SAME_FACE_DISTANCE else None

    def find_in_photo(self, gray: Gray, threshold: float, least_height: float | None = None) -> list[Face]:
        """Searches ever larger copies, until faces are found and none is so small that smaller ones are likely.

        Given `least_height`, it also looks for faces as small as that beside a large one.
        """
        # The quick search saves nothing in a small picture, or in a long strip.
        if least_height == ONLY_NEAR and FRAME_SIDE <= max(gray.shape) < 2 * min(gray.shape):
            near = self.find_near(gray, threshold)
            # Beside a face that is only just near enough, one of like size could have been missed.
            if near and near[0].height >= min(gray.shape) / 4:
                return near
        own_side = max(SMALLEST_SIDE, math.ceil(max(gray.shape) / 32) * 32)
        faces: list[Face] = []
        for side in sorted({min(side, own_side) for side in PHOTO_SIDES}):
            scale = side / max(gray.shape)
            least = least_height * scale if least_height else math.inf
            spots = self._at_scale(gray, min(threshold, FAINT_SCORE) if least < PRECISE_HEIGHT else threshold, scale)
            found = self._refined(gray, [spot for spot in spots if spot.score >= threshold], threshold, scale)
            faces += [new for new in found if _is_new(new, faces)]
            if not faces or min(face.height for face in faces) * scale < PRECISE_HEIGHT or least < FAINT_HEIGHT:
                continue
            faint = [spot for spot in spots if spot.height * scale < PRECISE_HEIGHT and _is_new(spot, faces)]
            if not any(self.follow(gray, spot, threshold) for spot in faint[:FAINT_CHECKS]):
                break
        return largest_first(faces)

    def _padded(self, gray: Gray, threshold: float) -> list[Face]:
        padded = cv2.copyMakeBorder(gray, 0, -gray.shape[0] % 32, 0, -gray.shape[1] % 32, cv2.BORDER_CONSTANT)
        return self._faces_in(np.asarray(padded), threshold)


class MapDetector(Detector):
    """Our network. Its output is 15 maps at stride 8: score logit, centre offset, log size, five landmark offsets."""

    def __init__(self, spec: ModelSpec) -> None:
        self._network = open_network(spec.read())

    def _faces_in(self, gray: Gray, threshold: float) -> list[Face]:
        maps = self._network.run(None, {"gray": gray[None, None]})[0][0]
        voting = min(threshold, 0.5)  # averaging in the cells just under the threshold makes the landmarks more precise
        rows, columns = np.nonzero(maps[0] > math.log(voting / (1 - voting)))
        if not len(rows):
            return []
        cells = maps[:, rows, columns].T.astype(np.float64)
        scores = 1 / (1 + np.exp(-cells[:, 0]))
        sizes = np.exp(cells[:, 3:5]) * 8
        cells *= sizes[:, 1:]  # offsets are in face heights
        cells[:, 1::2] += columns[:, None] * 8 + 3.5
        cells[:, 2::2] += rows[:, None] * 8 + 3.5
        cells[:, 3:5] = sizes
        faces = []
        while scores[best := scores.argmax()] >= threshold:
            same = (np.abs(cells[:, 1:3] - cells[best, 1:3]) < SAME_FACE_DISTANCE * sizes[best]).all(1)
            # For a clear face, cells that score under 0.5 are left out, so that a low threshold does not move its
            # landmarks.
            weights = scores * scores * (same & (scores > 0.5) if scores[best] > 0.5 else same)
            mean = weights @ cells / weights.sum()
            x, y, width, height = mean[1:5].tolist()
            faces.append(Face(float(scores[best]), x, y, width, height, mean[5:].reshape(5, 2)))
            scores[same] = 0
        return faces


class YuNetDetector(Detector):
    """OpenCV's YuNet, for users who cannot use our networks."""

    def __init__(self, spec: ModelSpec) -> None:
        content = np.frombuffer(spec.read(), np.uint8)
        self._network = cv2.FaceDetectorYN.create("onnx", content, np.empty(0, np.uint8), (FRAME_SIDE, FRAME_SIDE))
        self._lock = threading.Lock()

    def _faces_in(self, gray: Gray, threshold: float) -> list[Face]:
        with self._lock:
            self._network.setInputSize((gray.shape[1], gray.shape[0]))
            self._network.setScoreThreshold(threshold)
            rows = self._network.detect(cv2.cvtColor(gray, cv2.COLOR_GRAY2BGR))[1]
        return [
            Face(score, left + width / 2, top + height / 2, width, height, np.reshape(marks, (5, 2)))
            for left, top, width, height, *marks, score in ([] if rows is None else rows.tolist())
        ]


def open_detector(spec: ModelSpec) -> Detector:
    return MapDetector(spec) if spec.input == "gray" else YuNetDetector(spec)
