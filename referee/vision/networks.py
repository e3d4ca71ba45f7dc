"""MediaPipe's two hand networks: one finds hands, and one places landmarks on a known hand."""

import struct
import sys
import zipfile
import zlib
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from referee.assets import shipped
from referee.errors import RefereeError
from referee.video.frame import Pixels
from referee.vision.hand import Points

LANDMARK_PIXELS = 224
_DETECTOR, _LANDMARKER = "hand_detector.tflite", "hand_landmarks_detector.tflite"
_FIND_CONFIDENCE = 0.3
_DEPTH_SCALE = 0.4
_MOST_BUNDLE_BYTES = 200_000_000
_KNOWN_WEIGHTS_CRC = 1657459185
_REMEDY = "Give --model a MediaPipe hand_landmarker.task, or install the referee again."


@dataclass(frozen=True, slots=True, eq=False)
class Landmarks:
    points: Points
    """Shape (21, 3), in fractions of the square crop's side."""
    rightness: float
    presence: float
    appearance: Points | None = None
    """The network's last hidden layer, if this is the network that the finger model knows."""


def load_bundle(path: Path | None = None) -> bytes:
    """Read a `hand_landmarker.task`. It goes to MediaPipe as bytes, as paths fail on Windows."""
    path = path or shipped("models/hand_landmarker.task")
    try:
        with path.open("rb") as file:
            bundle = file.read(_MOST_BUNDLE_BYTES)
    except OSError as error:
        raise RefereeError(f"Can't read the model {path}: {error.strerror}. {_REMEDY}") from None
    if not all(_network(bundle, name)[4:8] == b"TFL3" for name in (_DETECTOR, _LANDMARKER)):
        raise RefereeError(f"{path} is not a hand model, or it is damaged. {_REMEDY}")
    return bundle


class Finder:
    """MediaPipe's HandLandmarker: a palm detector, then landmarks on each palm."""

    def __init__(self, bundle: bytes, most: int) -> None:
        self._mp = import_mediapipe()
        vision = self._mp.tasks.vision
        options = vision.HandLandmarkerOptions(
            self._mp.tasks.BaseOptions(model_asset_buffer=bundle),
            num_hands=most,
            min_hand_detection_confidence=_FIND_CONFIDENCE,
        )
        try:
            self._landmarker = vision.HandLandmarker.create_from_options(options)
        except (RuntimeError, ValueError):
            raise _unusable() from None

    def __call__(self, square: Pixels) -> list[Landmarks]:
        if self._landmarker is None:  # MediaPipe would answer "no hands"
            raise ValueError("the hand finder is closed")
        image = self._mp.Image(self._mp.ImageFormat.SRGB, np.ascontiguousarray(square))
        found = self._landmarker.detect(image)
        return [
            Landmarks(
                np.array([(mark.x, mark.y, mark.z) for mark in marks], np.float32),
                side.score if side.category_name == "Right" else 1 - side.score,
                presence=1.0,
            )
            for marks, (side, *_) in zip(found.hand_landmarks, found.handedness, strict=True)
        ]

    def close(self) -> None:
        if self._landmarker is not None:
            self._landmarker.close()
            self._landmarker = None


class Follower:
    """The landmark network alone, which HandLandmarker cannot be told to run on a chosen crop."""

    def __init__(self, bundle: bytes) -> None:
        from ai_edge_litert.interpreter import Interpreter

        network = _network(bundle, _LANDMARKER)
        try:
            self._known = _is_known(network)
            network = _with_last_layer(network) if self._known else network
            self._network = Interpreter(model_content=network, num_threads=1)
            self._network.allocate_tensors()
            self._input = self._network.get_input_details()[0]["index"]
            self._outputs = [output["index"] for output in self._network.get_output_details()]
            self(np.zeros((LANDMARK_PIXELS, LANDMARK_PIXELS, 3), np.uint8))
        except (RuntimeError, ValueError, TypeError, struct.error):
            raise _unusable() from None

    def __call__(self, crop: Pixels) -> Landmarks:
        self._network.set_tensor(self._input, crop[None] * np.float32(1 / 255))
        self._network.invoke()
        marks, presence, rightness, layer = (self._network.get_tensor(i) for i in self._outputs)
        points = marks.reshape(21, 3) / np.float32(LANDMARK_PIXELS)
        points[:, 2] /= _DEPTH_SCALE
        return Landmarks(
            points, rightness.item(), presence.item(), layer[0] if self._known else None
        )


def _is_known(network: bytes) -> bool:
    """Whether these are the weights that we ship, whatever metadata comes with them."""
    model = _parsed(network)
    buffers = map(model.Buffers, range(model.BuffersLength()))
    largest = max(buffers, key=lambda buffer: buffer.DataLength())
    return bool(largest.DataLength()) and zlib.crc32(largest.DataAsNumpy()) == _KNOWN_WEIGHTS_CRC


def _with_last_layer(network: bytes) -> bytes:
    """Make the network give its last hidden layer in place of its world landmarks."""
    editable = bytearray(network)
    graph = _parsed(editable).Subgraphs(0)
    graph.OutputsAsNumpy()[-1] = graph.Operators(graph.OperatorsLength() - 1).Inputs(0)
    return bytes(editable)


def _parsed(network: bytes | bytearray) -> Any:
    from ai_edge_litert.schema_py_generated import Model

    return Model.GetRootAs(network)


def _network(bundle: bytes, name: str) -> bytes:
    """One member of the bundle; empty if it is absent or damaged."""
    try:
        return zipfile.ZipFile(BytesIO(bundle)).read(name)
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError):
        return b""


def _unusable() -> RefereeError:
    return RefereeError(f"The hand model holds networks that MediaPipe can't run. {_REMEDY}")


def import_mediapipe() -> Any:
    # MediaPipe imports sounddevice, which starts PortAudio and crashes where that fails.
    sys.modules.setdefault("sounddevice", None)  # type: ignore[arg-type]
    import mediapipe

    return mediapipe
