"""MediaPipe's HandLandmarker, which runs both networks as one."""

import sys
from typing import Any

import numpy as np

from referee.video.frame import Pixels
from referee.vision.networks.bundle import refusing_bad_networks
from referee.vision.networks.detector import LEAST_SCORE, detector_graph
from referee.vision.networks.follower import Landmarks


class Landmarker:
    def __init__(self, bundle: bytes, most: int) -> None:
        detector_graph(bundle)  # MediaPipe would notice a wrong one only in mid-game
        self._mp = import_mediapipe()
        vision = self._mp.tasks.vision
        options = vision.HandLandmarkerOptions(
            self._mp.tasks.BaseOptions(model_asset_buffer=bundle),
            num_hands=most,
            min_hand_detection_confidence=LEAST_SCORE,
        )
        with refusing_bad_networks():  # its native library is loaded only now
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


def import_mediapipe() -> Any:
    # MediaPipe imports sounddevice, which starts PortAudio and crashes where that fails.
    sys.modules.setdefault("sounddevice", None)  # type: ignore[arg-type]
    try:
        import mediapipe
    finally:
        if sys.modules.get("sounddevice", False) is None:
            del sys.modules["sounddevice"]  # the microphone may want it
    return mediapipe
