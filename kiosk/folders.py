"""Where the product's own files and the user's data are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel or an app carries these inside the package; a checkout has them beside it.
_BUNDLE = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent
RESOURCES = _BUNDLE / "resources"
MODELS = _BUNDLE / "models"


def data_folder() -> Path:
    return Path(os.environ.get("FACE_KIOSK_DATA") or platformdirs.user_data_path("face-kiosk", False) / "data")


def key_folder() -> Path:
    """Apart from the data folder, so that a copy of the data alone shows no face."""
    return Path(os.environ.get("FACE_KIOSK_KEYS") or platformdirs.user_config_path("face-kiosk", False) / "keys")
