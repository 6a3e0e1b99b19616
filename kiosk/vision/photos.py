"""Reads photo files as upright gray pictures, and packs crops for storage."""

import re
import warnings
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np
import pi_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from kiosk.arrays import Gray
from kiosk.errors import KioskError
from kiosk.language import tr

MAX_PIXELS = 250_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "BMP", "TIFF", "GIF", "PPM", "AVIF")
SUFFIXES = frozenset(".jpg .jpeg .jfif .png .webp .heic .heif .avif .bmp .tif .tiff .gif .pgm .ppm".split())  # noqa: SIM905

pi_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = MAX_PIXELS // 2  # Pillow refuses, from the header alone, at twice this
warnings.simplefilter("ignore", Image.DecompressionBombWarning)


def read_photo(path: Path, enough_side: int | None = None) -> tuple[Gray, float]:
    """The picture, and how many times larger the original is: a JPEG may be decoded as small as `enough_side`."""
    try:
        with Image.open(path, formats=FORMATS) as image:
            full_width = image.width
            share = min(1, (enough_side or MAX_PIXELS) / max(image.size))
            image.draft("L", (max(1, int(image.width * share)), max(1, int(image.height * share))))
            scale = full_width / image.width
            ImageOps.exif_transpose(image, in_place=True)
            return _gray(image), scale
    except Image.DecompressionBombError as error:
        cause = tr("it has over {limit} megapixels; use a smaller copy", limit=MAX_PIXELS // 1_000_000)
        raise KioskError(f"{path}: {cause}.") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise KioskError(f"{path}: {_cause(path, error)}.") from error


def _gray(image: Image.Image) -> Gray:
    if image.mode.startswith("I"):  # Pillow would clip 16 bits, not scale them
        return np.asarray(np.asarray(image) >> 8, np.uint8)
    if image.has_transparency_data:  # what a viewer does not show must not be enrolled
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(image.convert("L"))


def _cause(path: Path, error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return tr("it cannot be opened ({reason}); check the path", reason=error.strerror)
    if not path.stat().st_size:
        return tr("the file is empty; copy it again")
    if isinstance(error, UnidentifiedImageError):
        return tr("it is not a picture that can be read; use JPEG, PNG, WebP or HEIC")
    return tr("the picture is cut off or damaged; copy it again")


def in_natural_order(paths: Iterable[Path]) -> list[Path]:
    """2.png comes before 10.png."""
    return sorted(paths, key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(path)))


def photos_in(folder: Path) -> list[Path]:
    """Every photo under a folder, without the hidden files that macOS and others leave beside them."""
    return in_natural_order(
        path for path in folder.rglob("[!.]*") if path.suffix.lower() in SUFFIXES and not path.is_dir()
    )


def pack_crop(crop: Gray) -> bytes:
    return cv2.imencode(".png", crop)[1].tobytes()


def unpack_crop(png: bytes) -> Gray:
    return np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_GRAYSCALE))
