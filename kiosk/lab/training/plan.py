"""Everything that decides a training run's result."""

from dataclasses import dataclass
from typing import Literal

CLIP_FRAMES = 16
RATES = {"muon": 0.003, "adamax": 0.002, "sgd": 0.1}


@dataclass(frozen=True)
class Plan:
    network: Literal["embedder", "fn13", "sf3cnn", "detector"]
    prepared: str  # the folder of faces or scenes
    steps: int = 10_000
    batch: int = 64
    seed: int = 0
    optimizer: Literal["muon", "adamax", "sgd"] = "muon"
    rate: float | None = None  # otherwise the optimizer's, from RATES
    bfloat16: bool = False
    width: float = 1.0  # scales every layer's channels
    dimensions: int = 512
    teacher: str = ""  # a model's name; the network then learns its vectors, not the people's names
    # FN13. Its paper gives neither number.
    center_weight: float = 1.0
    rotation_degrees: float = 10.0
    # Sf3CNN
    backbone: str = "resnet-18"
    activation: Literal["prelu", "relu"] = "prelu"
    loss: Literal["a-softmax", "cross-entropy"] = "a-softmax"

    @property
    def frames(self) -> int:
        return CLIP_FRAMES if self.network == "sf3cnn" else 1
