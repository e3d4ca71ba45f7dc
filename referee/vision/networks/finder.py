"""Find the hands in a square picture: with MediaPipe where it loads, else network by network."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from referee.video.frame import Box, Frame, Pixels
from referee.vision.hand import palm_length
from referee.vision.networks.detector import Detector, Palm
from referee.vision.networks.follower import LANDMARK_PIXELS, Follower, Landmarks
from referee.vision.networks.landmarker import Landmarker
from referee.vision.networks.runtime import Choice, Runtime, first_to_load

_LEAST_PRESENCE = 0.5
_SAME_POINT, _SAME_POINTS = 0.2, 10  # one hand seen twice: this near, in palms, at so many points


class Finder:
    """The palm detector, then landmarks on each palm. It must be closed."""

    def __init__(self, bundle: bytes, follower: Follower, most: int) -> None:
        self._bundle, self._follower, self._most = bundle, follower, most
        self._detector = Detector(bundle)
        self._is_closed = False

    @property
    def choice(self) -> Choice:
        landmarker, choice = self._loaded
        if landmarker is not None:
            return choice
        own = self._detector.choice
        return Choice(own.runtime, {**choice.faults, **own.faults})

    def __call__(self, square: Pixels) -> list[Landmarks]:
        if self._is_closed:  # MediaPipe would answer "no hands"
            raise ValueError("the hand finder is closed")
        if (landmarker := self._loaded[0]) is not None:
            return landmarker(square)
        frame, hands = Frame.from_rgb(square), list[Landmarks]()
        for box, _ in self.palms(square)[: self._most]:
            marks = self._read(frame, box)
            if marks.presence >= _LEAST_PRESENCE and not any(_same(marks, hand) for hand in hands):
                hands.append(replace(marks, presence=1.0))  # all that MediaPipe would tell
        return hands

    def palms(self, square: Pixels) -> list[Palm]:
        """The first stage alone, which MediaPipe does not offer."""
        return self._detector(square)

    def close(self) -> None:
        if "_loaded" in vars(self) and self._loaded[0] is not None and not self._is_closed:
            self._loaded[0].close()
        self._is_closed = True

    @cached_property
    def _loaded(self) -> tuple[Landmarker | None, Choice]:
        """MediaPipe is loaded only when it is needed, as it takes half a second and 90 MB."""
        bundle, most = self._bundle, self._most
        return first_to_load(
            {Runtime.MEDIAPIPE: lambda: Landmarker(bundle, most), Runtime.OPENCV: lambda: None}
        )

    def _read(self, square: Frame, box: Box) -> Landmarks:
        """The hand in `box`. Both are in fractions of the square."""
        side = square.size[0]
        in_pixels = Box(side * box.x, side * box.y, side * box.size, box.angle)
        marks = self._follower(square.crop(in_pixels, LANDMARK_PIXELS))
        points = np.c_[box.to_picture(marks.points[:, :2]), box.size * marks.points[:, 2]]
        return Landmarks(points.astype(np.float32), marks.rightness, marks.presence)


def _same(one: Landmarks, other: Landmarks) -> bool:
    points = np.stack([one.points, other.points])[..., :2]
    apart = np.linalg.norm(points[0] - points[1], axis=1)
    return bool((apart < _SAME_POINT * palm_length(points).max()).sum() >= _SAME_POINTS)
