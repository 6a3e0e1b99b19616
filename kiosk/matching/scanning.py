"""Scores a face roughly against many vectors, which are kept at 8 bits a number to be small and quick to read."""

import math
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiosk.arrays import Vectors
from kiosk.folders import RESOURCES
from kiosk.networks import open_network

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

STORED_LEVELS = 127  # on each side of zero
# A probe gets half as many, because a processor without VNNI adds each pair of products in 16 bits.
PROBE_LEVELS = 64
DEVIATIONS = 6  # rounding moves the difference of two scores further than this once in a billion times


@cache
def _multiplier() -> "InferenceSession":
    """One MatMulInteger step. NumPy has no fast product of small integers, and ONNX Runtime has."""
    return open_network((RESOURCES / "scan.onnx").read_bytes())


def _rounded(vectors: Vectors, levels: int) -> tuple[Vectors, Vectors]:
    """Whole numbers within ±`levels`, and what one step of them is worth in each vector."""
    steps = np.maximum(np.abs(vectors).max(-1), 1e-12) / levels
    return np.rint(vectors / steps[..., None]), steps


class Block(NamedTuple):
    """Rounded vectors, one to a column: in that layout the product runs as fast as memory can be read."""

    codes: NDArray[np.int8]
    steps: Vectors
    shifts: NDArray[np.int32]  # what the probe's shift above zero adds to each product

    @classmethod
    def of(cls, vectors: Vectors) -> "Block":
        codes, steps = _rounded(vectors, STORED_LEVELS)
        return cls(codes.astype(np.int8).T.copy(), steps, (PROBE_LEVELS * codes.sum(1)).astype(np.int32))

    def joined(self, other: "Block") -> "Block":
        return Block(
            np.hstack([self.codes, other.codes]),
            np.hstack([self.steps, other.steps]),
            np.hstack([self.shifts, other.shifts]),
        )

    def keeping(self, kept: list[bool]) -> "Block":
        return Block._make(part.compress(kept, axis=-1) for part in self)


def rough_scores(probe: Vectors, blocks: list[Block]) -> tuple[Vectors, float]:
    """A score for each vector in turn, and how far below another one may lie and still be the higher in truth."""
    code, step = _rounded(probe, PROBE_LEVELS)
    shifted = (code + PROBE_LEVELS).astype(np.uint8)  # the fast product takes no negative numbers on this side
    scores, coarsest = [], 0.0
    for block in blocks:
        [dots] = _multiplier().run(None, {"probe": shifted, "codes": block.codes})
        dots -= block.shifts
        scores.append(np.multiply(dots, block.steps, dtype=np.float32))
        coarsest = max(coarsest, block.steps.max())
    # Rounding errs with a variance of a twelfth of a step squared, and a difference holds two such errors.
    return np.concatenate(scores) * step, DEVIATIONS * math.hypot(step, coarsest) / math.sqrt(6)
