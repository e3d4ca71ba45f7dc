"""MediaPipe's two hand networks: one finds hands, and one places landmarks on a known hand."""

import sys
import zipfile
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
_LANDMARK_MEMBER = "hand_landmarks_detector.tflite"
_FIND_CONFIDENCE = 0.3


@dataclass(frozen=True, slots=True, eq=False)
class Landmarks:
    points: Points
    """Shape (21, 3), in fractions of the square crop's side."""
    rightness: float
    presence: float


def load_bundle(path: Path | None = None) -> bytes:
    """Read a `hand_landmarker.task`. It goes to MediaPipe as bytes, as paths fail on Windows."""
    path = path or shipped("models/hand_landmarker.task")
    remedy = "Give --model a MediaPipe hand_landmarker.task, or install the referee again."
    try:
        bundle = path.read_bytes()
        zipfile.ZipFile(BytesIO(bundle)).getinfo(_LANDMARK_MEMBER)
    except OSError as error:
        raise RefereeError(
            f"Can't read the hand model {path}: {error.strerror}. {remedy}"
        ) from None
    except (zipfile.BadZipFile, KeyError):
        raise RefereeError(f"{path} is not a hand model. {remedy}") from None
    return bundle


class Finder:
    """MediaPipe's HandLandmarker: a palm detector, then landmarks on each palm."""

    def __init__(self, bundle: bytes, most: int) -> None:
        self._mp = _import_mediapipe()
        vision = self._mp.tasks.vision
        options = vision.HandLandmarkerOptions(
            self._mp.tasks.BaseOptions(model_asset_buffer=bundle),
            num_hands=most,
            min_hand_detection_confidence=_FIND_CONFIDENCE,
        )
        self._landmarker = vision.HandLandmarker.create_from_options(options)

    def __call__(self, square: Pixels) -> list[Landmarks]:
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
        self._landmarker.close()
        del self._landmarker  # a closed landmarker would answer "no hands"


class Follower:
    """The landmark network alone, which HandLandmarker cannot be told to run on a chosen crop."""

    _DEPTH_SCALE = 0.4

    def __init__(self, bundle: bytes) -> None:
        from ai_edge_litert.interpreter import Interpreter

        network = zipfile.ZipFile(BytesIO(bundle)).read(_LANDMARK_MEMBER)
        self._network = Interpreter(model_content=network, num_threads=1)
        self._network.allocate_tensors()
        self._input = self._network.get_input_details()[0]["index"]
        self._outputs = [output["index"] for output in self._network.get_output_details()[:3]]

    def __call__(self, crop: Pixels) -> Landmarks:
        self._network.set_tensor(self._input, crop[None] * np.float32(1 / 255))
        self._network.invoke()
        marks, presence, rightness = (self._network.get_tensor(i) for i in self._outputs)
        points = marks.reshape(21, 3) / np.float32(LANDMARK_PIXELS)
        points[:, 2] /= self._DEPTH_SCALE
        return Landmarks(points, rightness.item(), presence.item())


def _import_mediapipe() -> Any:
    # MediaPipe imports sounddevice, which starts PortAudio and crashes where that fails.
    sys.modules.setdefault("sounddevice", None)  # type: ignore[arg-type]
    import mediapipe

    return mediapipe
