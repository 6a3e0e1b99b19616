"""Any ONNX embedder in the catalogue, as a source of vectors to learn."""

from collections.abc import Mapping

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from kiosk.catalogue import ModelSpec
from kiosk.errors import KioskError
from kiosk.lab.training.data.views import to_gray
from kiosk.networks import open_network
from kiosk.vision.face import CROP_SIZE
from kiosk.vision.recognizer import on_all_cores


class Teacher:
    """Runs the teacher's network. A colour model is given colour here, although the kiosk gives it only gray."""

    def __init__(self, spec: ModelSpec) -> None:
        self._spec = spec
        self._network = open_network(spec.read())
        self._input = self._network.get_inputs()[0]
        self.dimensions = self.vectors(torch.zeros(1, 3, CROP_SIZE, CROP_SIZE)).shape[1]

    @classmethod
    def named(cls, name: str, catalogue: Mapping[str, ModelSpec]) -> "Teacher":
        able = [spec.name for spec in catalogue.values() if spec.kind == "embedder" and spec.frames == 1]
        if name not in able:
            raise KioskError(
                f"{name!r} is not an embedder of stills; choose {', '.join(able)}, "
                "or add an ONNX file with `face-kiosk models add`."
            )
        return cls(catalogue[name])

    def vectors(self, rgb: Tensor) -> Tensor:
        """n x 3 x 112 x 112 to n unit vectors."""
        pixels = to_gray(rgb) if self._spec.input == "gray" else rgb
        raw = self._input.type == "tensor(uint8)"
        fed = pixels.round().byte() if raw else (pixels - self._spec.mean) / self._spec.std
        vectors = np.stack(list(on_all_cores(self._run, fed.contiguous().cpu().numpy())))
        return functional.normalize(torch.as_tensor(vectors, device=rgb.device))

    def _run(self, crop: NDArray[np.generic]) -> NDArray[np.float32]:
        """Runs one crop at a time, because many published graphs have a fixed batch size of one."""
        return np.asarray(self._network.run(None, {self._input.name: crop[None]})[0], np.float32).ravel()
