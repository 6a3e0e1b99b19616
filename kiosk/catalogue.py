"""What the manifests say of each model: its file, its input, and the limits measured for it."""

import hashlib
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from kiosk.errors import KioskError
from kiosk.folders import MODELS

MANIFEST = "manifest.json"


@dataclass(frozen=True)
class Thresholds:
    """One model's scores under one metric."""

    floor: float  # under this, two faces are never taken for one person
    at_100: float  # the automatic threshold for a gallery of 100
    per_decade: float  # its rise for each tenfold growth
    margin: float  # the lead that the best candidate needs over the next

    def automatic(self, people: int) -> float:
        return round(max(self.floor, self.at_100 + self.per_decade * math.log10(max(people, 1) / 100)), 3)


@dataclass(frozen=True)
class Scores:
    """How a photo scores against a person enrolled from three others, under one model and metric."""

    same: list[float]  # rising, one for each of lab.distributions.LOG_ODDS
    different: list[float]


@dataclass(frozen=True)
class ModelSpec:
    name: str
    path: Path
    sha256: str
    kind: Literal["embedder", "detector"] = "embedder"
    title: str = ""
    input: Literal["gray", "colour"] = "gray"  # a colour model is given the gray crop in each channel
    mean: float = 0.0  # a float input gets (pixel - mean) / std
    std: float = 1.0
    frames: int = 1
    whitening: Path | None = None  # .npy: the mean in the first row, the matrix below it
    thresholds: dict[str, Thresholds] = field(default_factory=dict)  # by metric; empty until calibrated
    gate: dict[str, float] = field(default_factory=dict)  # limits that replace those of vision.quality.Gate
    url: str = ""
    terms: str = ""
    scores: dict[str, Scores] = field(default_factory=dict)  # by metric

    def read(self) -> bytes:
        """The network, checked: a damaged one could still run, and give wrong names."""
        if not self.path.is_file():
            remedy = f"run `face-kiosk models install {self.name}`" if self.url else "install it again"
            raise KioskError(f"The model file {self.path} is missing; {remedy}.")
        content = self.path.read_bytes()
        if hashlib.sha256(content).hexdigest() != self.sha256:
            raise KioskError(f"The model file {self.path} is damaged (its checksum differs); install it again.")
        return content


def read_manifest(folder: Path) -> dict[str, dict[str, Any]]:
    path = folder / MANIFEST
    try:
        entries = dict(json.loads(path.read_bytes())) if path.is_file() else {}
        return {name: dict(entry) for name, entry in entries.items()}
    except (ValueError, TypeError) as error:
        raise KioskError(f"{path} is not a model manifest ({error}); mend or delete it.") from error


def spec_from(name: str, entry: dict[str, Any], folders: Sequence[Path]) -> ModelSpec:
    """A file is taken from the first of `folders` that has it."""

    def locate(file: str) -> Path:
        return next((folder / file for folder in folders if (folder / file).is_file()), folders[0] / file)

    try:
        fields = dict(entry)
        fields["path"] = locate(fields.pop("file"))
        fields["whitening"] = locate(fields["whitening"]) if fields.get("whitening") else None
        fields["thresholds"] = {metric: Thresholds(**kept) for metric, kept in fields.get("thresholds", {}).items()}
        fields["scores"] = {metric: Scores(**kept) for metric, kept in fields.get("scores", {}).items()}
        return ModelSpec(name=name, **fields)
    except (AttributeError, KeyError, TypeError) as error:
        raise KioskError(f"The manifest's entry for {name} is wrong ({error}); mend or remove it.") from error


def load_catalogue(user_folder: Path | None = None) -> dict[str, ModelSpec]:
    """The shipped models and the user's. Files and manifest keys in the user's folder come first."""
    shipped, own = read_manifest(MODELS), read_manifest(user_folder) if user_folder else {}
    folders = [user_folder, MODELS] if user_folder else [MODELS]
    return {name: spec_from(name, shipped.get(name, {}) | own.get(name, {}), folders) for name in shipped | own}


def find_model(catalogue: dict[str, ModelSpec], name: str, kind: str | None = None) -> ModelSpec:
    fitting = [known for known, spec in catalogue.items() if kind in (None, spec.kind)]
    if name not in fitting:
        raise KioskError(f"There is no {kind or 'model'} called {name}; choose from {', '.join(fitting)}.")
    return catalogue[name]
