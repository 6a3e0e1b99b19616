"""The ten backbones of Sf3CNN's Table 1: the 3D residual networks of Hara, Kataoka and Satoh (2018)."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Backbone:
    block: Literal["basic", "bottleneck", "preactivation", "dense"]
    depths: tuple[int, int, int, int]  # blocks in each stage
    widening: int = 1  # of a bottleneck's inner convolution
    cardinality: int = 1  # that convolution's groups


BACKBONES = {
    "resnet-18": Backbone("basic", (2, 2, 2, 2)),
    "resnet-34": Backbone("basic", (3, 4, 6, 3)),
    "resnet-50": Backbone("bottleneck", (3, 4, 6, 3)),
    "resnet-101": Backbone("bottleneck", (3, 4, 23, 3)),
    "resnet-152": Backbone("bottleneck", (3, 8, 36, 3)),
    "resnext-101": Backbone("bottleneck", (3, 4, 23, 3), widening=2, cardinality=32),
    "preact-resnet-200": Backbone("preactivation", (3, 24, 36, 3)),
    "densenet-121": Backbone("dense", (6, 12, 24, 16)),
    "densenet-201": Backbone("dense", (6, 12, 48, 32)),
    "wide-resnet-50": Backbone("bottleneck", (3, 4, 6, 3), widening=2),
}
