"""The detector: a small feature pyramid whose maps vision.detection.MapDetector reads."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from kiosk.lab.training.networks.layers import conv, inverted_block, linear_conv

STRIDE = 8
# Score logit (few cells hold a face), centre offset, log size in cells, five landmark offsets.
_FIRST_GUESS = [-4.0, 0, 0, 2, 2] + [0] * 10


class DetectorNetwork(nn.Module):
    """n x 1 x height x width, sides divisible by 32, to n x 15 x height/8 x width/8."""

    def __init__(self) -> None:
        super().__init__()
        self.stride8 = nn.Sequential(
            conv(1, 16, stride=2),
            conv(16, 32, stride=2),
            conv(32, 48, stride=2),
            *[inverted_block(48, 96) for _ in range(2)],
        )
        self.stride16 = nn.Sequential(conv(48, 96, stride=2), *[inverted_block(96, 192) for _ in range(3)])
        self.stride32 = nn.Sequential(conv(96, 128, stride=2), *[inverted_block(128, 256, 5) for _ in range(3)])
        self.down32 = linear_conv(128, 96, 1)
        self.down16 = nn.Sequential(inverted_block(96, 192), linear_conv(96, 48, 1))
        self.neck = nn.Sequential(inverted_block(48, 96), conv(48, 96, 1), conv(96, 96, groups=96))
        self.head = nn.Conv2d(96, len(_FIRST_GUESS), 1)
        nn.init.normal_(self.head.weight, std=0.01)
        self.head.bias = nn.Parameter(torch.tensor(_FIRST_GUESS))

    def forward(self, gray: Tensor) -> Tensor:
        fine = self.stride8(gray / 64 - 2)
        coarse = self.stride16(fine)
        coarse = coarse + functional.interpolate(self.down32(self.stride32(coarse)), scale_factor=2.0)
        features = self.neck(fine + functional.interpolate(self.down16(coarse), scale_factor=2.0))
        with torch.autocast(features.device.type, enabled=False):  # bfloat16 is too coarse for landmarks
            maps: Tensor = self.head(features.float())
        return maps
