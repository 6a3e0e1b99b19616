"""The four networks. Each takes gray pixels, 0 to 255, as floats."""

from torch import nn

from kiosk.lab.training.backbones import BACKBONES
from kiosk.lab.training.networks.detector import DetectorNetwork
from kiosk.lab.training.networks.embedder import EmbedderNetwork
from kiosk.lab.training.networks.fn13 import FN13
from kiosk.lab.training.networks.sf3cnn import Sf3CNN
from kiosk.lab.training.plan import Plan


def build_network(plan: Plan) -> nn.Module:
    match plan.network:
        case "embedder":
            return EmbedderNetwork(plan.width, plan.dimensions)
        case "fn13":
            return FN13(plan.width, plan.dimensions)
        case "sf3cnn":
            return Sf3CNN(BACKBONES[plan.backbone], plan.width, plan.dimensions, prelu=plan.activation == "prelu")
        case "detector":
            return DetectorNetwork()
