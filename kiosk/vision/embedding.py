"""Turns aligned crops into unit vectors."""

from collections.abc import Sequence
from itertools import cycle, islice

import numpy as np

from kiosk.arrays import Gray, Vectors, unit
from kiosk.catalogue import ModelSpec
from kiosk.networks import open_network
from kiosk.vision.face import CROP_SIZE


class Embedder:
    """Any thread may call it."""

    def __init__(self, spec: ModelSpec) -> None:
        self.spec = spec
        self._network = open_network(spec.read())
        self._input = self._network.get_inputs()[0]
        self._channels_last = self._input.shape[1:3] == [CROP_SIZE, CROP_SIZE]
        outputs = [output.name for output in self._network.get_outputs()]
        self._outputs = [outputs[0], "strength"] if "strength" in outputs else outputs[:1]

    def embed(self, clip: Sequence[Gray]) -> tuple[Vectors, float | None]:
        """The vector and, where the model gives one, its strength: a measure of how much face it saw.

        A still model reads the last crop; a clip model reads the last 16, looping a shorter clip.
        """
        frames = self.spec.frames
        pixels = clip[-1] if frames == 1 else np.stack(list(islice(cycle(list(clip)[-frames:]), frames)))
        batch = pixels[None, None] if self.spec.input == "gray" else pixels[None, None].repeat(3, 1)
        if self._channels_last:
            batch = np.moveaxis(batch, 1, -1)
        fed = batch if self._input.type == "tensor(uint8)" else (batch - np.float32(self.spec.mean)) / self.spec.std
        vector, *strength = self._network.run(self._outputs, {self._input.name: fed})
        return unit(vector.ravel()), strength[0].item() if strength else None
