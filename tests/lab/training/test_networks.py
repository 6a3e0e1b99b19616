import pytest

pytest.importorskip("torch")

import torch

from kiosk.lab.training.backbones import BACKBONES
from kiosk.lab.training.networks import build_network
from kiosk.lab.training.plan import Plan


@pytest.mark.parametrize(
    ("plan", "millions"),
    [
        (Plan("embedder", ""), 5.92 - 512 * 513 / 1e6),  # the whitening is added on export
        (Plan("fn13", ""), 7.78),
        (Plan("sf3cnn", "", width=0.5), 8.43),
        (Plan("detector", ""), 0.61),
    ],
    ids=lambda value: getattr(value, "network", ""),
)
def test_networks_are_the_size_of_the_shipped_ones(plan, millions):
    with torch.device("meta"):
        network = build_network(plan)
    assert sum(weights.numel() for weights in network.parameters()) / 1e6 == pytest.approx(millions, abs=0.01)


def test_the_table_holds_the_papers_ten_backbones():
    assert len(set(BACKBONES.values())) == 10


@pytest.mark.parametrize("name", BACKBONES)
def test_each_backbone_has_the_depth_in_its_name_and_runs_both_ways(name):
    network = build_network(Plan("sf3cnn", "", backbone=name, width=0.125))
    layers = [path for path, layer in network.named_modules() if isinstance(layer, torch.nn.Conv3d | torch.nn.Linear)]
    assert sum("skip" not in path for path in layers) == int(name.rpartition("-")[2])
    features = network(torch.rand(2, 1, 16, 32, 32) * 255)
    features.square().sum().backward()
    assert features.shape == (2, 512)
    assert all(weights.grad.isfinite().all() for weights in network.parameters())


def test_the_stem_that_trains_equals_the_stem_that_is_exported():
    network, clips = build_network(Plan("sf3cnn", "", width=0.125)), torch.randn(2, 1, 16, 16, 16)
    torch.testing.assert_close(network.stem_in_2d(clips), network.stem(clips))
