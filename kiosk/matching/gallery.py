"""Searches everyone's vectors for the people most like a face."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import compress, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiosk.arrays import Vectors
from kiosk.matching.metrics import Metric
from kiosk.matching.scanning import Block, rough_scores

GalleryRow = tuple[str, NDArray[np.floating]]  # a person and one of their vectors
BLOCK_SIZE = 16_384  # vectors. A change copies one block, and a search makes one call for each
_CHUNK = 2048  # so many are rounded at a time, which keeps loading from needing much spare memory


class Candidate(NamedTuple):
    person: str
    score: float


class Gallery:
    """A search scans rounded vectors for a shortlist, then scores that with the originals, which `exact` fetches.

    Only one thread may use a gallery at a time.
    """

    def __init__(self, metric: Metric, exact: Callable[[Collection[str]], Iterable[GalleryRow]]) -> None:
        self._metric, self._exact = metric, exact
        self._blocks: list[Block] = []
        self._owners: list[str] = []  # of the vectors, block after block
        self._people: set[str] = set()

    def __len__(self) -> int:
        return len(self._people)

    def __contains__(self, person: str) -> bool:
        return person in self._people

    def add(self, rows: Iterable[GalleryRow]) -> None:
        remaining = iter(rows)
        while chunk := list(islice(remaining, _CHUNK)):
            people, vectors = zip(*chunk, strict=True)
            block = Block.of(self._metric.project(np.array(vectors, np.float32)))
            if self._blocks and len(self._blocks[-1].steps) + len(chunk) <= BLOCK_SIZE:
                block = self._blocks.pop().joined(block)
            self._blocks.append(block)
            self._owners += people
            self._people.update(people)

    def remove(self, people: Collection[str]) -> None:
        if not (leaving := self._people.intersection(people)):
            return
        self._people -= leaving
        staying, end = [owner not in leaving for owner in self._owners], 0
        for place, block in enumerate(self._blocks):
            start, end = end, end + len(block.steps)
            if not all(kept := staying[start:end]):
                self._blocks[place] = block.keeping(kept)
        self._blocks = [block for block in self._blocks if len(block.steps)]
        self._owners = list(compress(self._owners, staying))

    def search(self, vector: Vectors, count: int = 5) -> dict[Candidate, Vectors]:
        """The best `count` people, best first, each with the projected vector that gave their score."""
        if not self._owners:
            return {}
        probe = self._metric.project(vector)
        if not (rows := list(self._exact(self._shortlist(probe, count)))):
            return {}
        people, vectors = zip(*rows, strict=True)
        projected = self._metric.project(np.array(vectors, np.float32))
        scores = np.minimum(projected @ probe, 1).tolist()
        best: dict[str, int] = {}
        for row in sorted(range(len(people)), key=lambda row: (-scores[row], people[row])):
            best.setdefault(people[row], row)
        return {Candidate(person, scores[row]): projected[row] for person, row in islice(best.items(), count)}

    def may_reach(self, vector: Vectors, score: float) -> set[str]:
        """Everyone who scores this much, and perhaps some who fall just short. It is quick, as it fetches nothing."""
        if not self._owners:
            return set()
        rough, slack = rough_scores(self._metric.project(vector), self._blocks)
        return {self._owners[row] for row in np.flatnonzero(rough >= score - slack)}

    def _shortlist(self, probe: Vectors, count: int) -> Sequence[str]:
        rough, slack = rough_scores(probe, self._blocks)
        size = len(rough)
        # A person may have several rows, so take enough of the best rows to be sure that they cover `count` people.
        enough = min(size, count + size - len(self._people), count * 32)
        rows = np.flatnonzero(rough >= np.partition(rough, size - enough)[size - enough] - slack)
        chosen: dict[str, None] = {}
        lowest = -math.inf
        for row in rows[np.argsort(-rough[rows])].tolist():
            if rough[row] < lowest:
                break
            chosen[self._owners[row]] = None
            if len(chosen) == count and lowest == -math.inf:
                lowest = rough[row] - slack
        return list(chosen)
