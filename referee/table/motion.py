"""How much a hand changed shape between two frames, whatever the camera and the light did."""

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.table.reel import Reel
from referee.video.frame import Box, Frame

Patch = NDArray[np.float32]
"""Three rows: a small picture's slopes in x and in y, and the picture less its mean colour."""

ABOVE_NOISE = 1.7
"""A change of this many times the usual one is movement."""
_PIXELS = 24
_BLUR_PX = 0.7
_FIRST_NOISE, _NOISE_GROWTH = 0.05, 1.05
_SETTLED = 0.1
_CARRIED = 0.25
_AXIS = np.linspace(-1, 1, _PIXELS, dtype=np.float32)
_DISC = np.clip(3 * (1.05 - np.hypot(*np.meshgrid(_AXIS, _AXIS))), 0, 1).ravel().repeat(3)
_RIDGE = np.diag([4.0, 4.0, 4.0, 1e-3])  # keeps a blank picture from dividing by zero


def patch(reel: Reel, frame: Frame, box: Box) -> Patch:
    """A disc of the box, so small and soft that sensor noise has averaged out."""
    thumbnail = reel.thumbnail(frame)
    scale = thumbnail.shape[1] / frame.size[0]
    side, centre = max(round(box.size * scale), 2), (round(box.x * scale), round(box.y * scale))
    square = cv2.getRectSubPix(thumbnail, (side | 1, side | 1), centre)
    small = cv2.resize(square, (_PIXELS + 2, _PIXELS + 2), interpolation=cv2.INTER_AREA)
    soft = cv2.GaussianBlur(small.astype(np.float32), (3, 3), _BLUR_PX)
    rows = np.empty((3, _PIXELS, _PIXELS, 3), np.float32)
    np.subtract(soft[1:-1, 2:], soft[1:-1, :-2], out=rows[0])
    np.subtract(soft[2:, 1:-1], soft[:-2, 1:-1], out=rows[1])
    np.subtract(soft[1:-1, 1:-1], np.array(cv2.mean(soft)[:3], np.float32), out=rows[2])
    return np.asarray(rows.reshape(3, -1) * _DISC)


def change(before: Patch, after: Patch) -> float:
    """The difference that no small shift, gain or offset explains, as a share of the contrast."""
    rows = np.empty((4, len(_DISC)), np.float32)
    np.add(before, after, out=rows[:3])
    np.subtract(after[2], before[2], out=rows[3])
    products = rows @ rows.T + _RIDGE
    # The last pivot is what least squares on the first three rows leaves of the fourth.
    unexplained = np.linalg.cholesky(products + 1e-5 * np.diag(products.diagonal()))[3, 3]
    return float(2 * unexplained / np.sqrt(products[2, 2]))


class Stir:
    """How far a hand has moved since it was last read, summed step by step and less the noise."""

    def __init__(self) -> None:
        self.travel = 0.0
        self.settled = True
        self.settled_s = 0.0
        """When the hand was last at rest."""
        self._noise = _FIRST_NOISE
        self._view: tuple[Box, Patch] | None = None

    def restart(self, reel: Reel, box: Box) -> None:
        """The hand was read. If it was still moving, it must be read again when it stops."""
        self.travel = 0.0 if self.settled else _CARRIED
        self._view = box, patch(reel, reel.newest, box)

    def step(self, reel: Reel) -> None:
        if self._view is None:
            return
        box, before = self._view
        self._view = box, patch(reel, reel.newest, box)
        step = change(before, self._view[1])
        self._noise = min(step, self._noise * _NOISE_GROWTH + 1e-3)
        moved = max(step - ABOVE_NOISE * self._noise, 0)
        self.travel += moved
        self.settled = moved < _SETTLED
        if self.settled:
            self.settled_s = reel.now_s
