"""The `hand_landmarker.task` file, a zip that holds both networks."""

import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import cv2

from referee.assets import shipped
from referee.errors import RefereeError

DETECTOR, LANDMARKER = "hand_detector.tflite", "hand_landmarks_detector.tflite"
_MOST_BUNDLE_BYTES = 200_000_000
_REMEDY = "Give --model a MediaPipe hand_landmarker.task, or install the referee again."


def load_bundle(path: Path | None = None) -> bytes:
    """Read a `hand_landmarker.task`. It goes to MediaPipe as bytes, as paths fail on Windows."""
    path = path or shipped("models/hand_landmarker.task")
    try:
        with path.open("rb") as file:
            bundle = file.read(_MOST_BUNDLE_BYTES)
    except OSError as error:
        raise RefereeError(f"Can't read the model {path}: {error.strerror}. {_REMEDY}") from None
    if not all(member(bundle, name)[4:8] == b"TFL3" for name in (DETECTOR, LANDMARKER)):
        raise RefereeError(f"{path} is not a hand model, or it is damaged. {_REMEDY}")
    return bundle


def member(bundle: bytes, name: str) -> bytes:
    """One network of the bundle; empty if it is absent or damaged."""
    try:
        return zipfile.ZipFile(BytesIO(bundle)).read(name)
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError):
        return b""


@contextmanager
def refusing_bad_networks() -> Iterator[None]:
    """Whatever a runtime says of a network that it can't use becomes one plain error."""
    try:
        yield
    except (RuntimeError, ValueError, TypeError, LookupError, struct.error, cv2.error):
        raise RefereeError(f"The hand model holds networks that can't be run. {_REMEDY}") from None
