"""Photos as people have them: turned by EXIF, grey, transparent, 16-bit or HEIC."""

import os
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from referee.errors import RefereeError
from referee.video.frame import Frame, Pixels
from referee.video.limits import MAX_PHOTO_PIXELS, check_readable, photo_too_large

_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".heif", ".avif"}
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"II*\0", b"MM\0*", b"BM")
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"mif1")
_PHOTO_BRANDS = (*_HEIC_BRANDS, b"avif", b"WEBP")
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "AVIF", "HEIF")
_BACKDROP = (255, 255, 255, 255)


def is_photo(path: str | os.PathLike[str]) -> bool:
    """Whether the file starts as a photo does; its name decides only if it is no video either."""
    path = Path(path)
    head = _head(path)
    if head[8:12] in _PHOTO_BRANDS or head.startswith(_SIGNATURES):
        return True
    return path.suffix.lower() in _SUFFIXES and head[4:8] != b"ftyp"


def read_photo(path: str | os.PathLike[str]) -> Frame:
    """The upright picture at its full resolution."""
    path = Path(path)
    check_readable(path)
    if _head(path)[8:12] in _HEIC_BRANDS:
        _enable_heic(path)
    Image.init()
    try:
        # Pillow warns of sizes that are within our limit, and of harmless faults in EXIF.
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path, formats=[name for name in _FORMATS if name in Image.OPEN]) as image,
        ):
            if image.width * image.height > MAX_PHOTO_PIXELS:
                raise photo_too_large(path)
            ImageOps.exif_transpose(image, in_place=True)
            return Frame.from_rgb(_rgb(image))
    except Image.DecompressionBombError:
        raise photo_too_large(path) from None
    except UnidentifiedImageError:
        raise RefereeError(
            f"{path} is not a photo, or it is damaged. Choose a JPEG, PNG, WebP or HEIC file."
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise RefereeError(f"{path} is damaged or was cut off. Copy it again.") from None


def _head(path: Path) -> bytes:
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(12)
    except OSError:
        return b""


def _enable_heic(path: Path) -> None:
    try:
        import pillow_heif
    except ImportError:
        raise RefereeError(
            f"{path} is a HEIC photo, which needs the heic extra. Install the referee again, "
            'with ".[heic]" in place of ".". Or export the photo as a JPEG.'
        ) from None
    pillow_heif.register_heif_opener()


def _rgb(image: Image.Image) -> Pixels:
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        backdrop = Image.new("RGBA", image.size, _BACKDROP)
        image = Image.alpha_composite(backdrop, image.convert("RGBA"))
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
