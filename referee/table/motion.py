"""How much a hand changed shape between two frames, whatever the camera and the light did."""

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.video.frame import Box, Frame

Patch = NDArray[np.float32]

_PIXELS = 32
_BLUR_PX = 0.8
_FIRST_NOISE, _NOISE_GROWTH, _ABOVE_NOISE = 0.05, 1.05, 1.7
_SETTLED = 0.1
_CARRIED = 0.25
_X, _Y = np.meshgrid(*[np.linspace(-1, 1, _PIXELS, dtype=np.float32)] * 2)
_DISC = np.clip(3 * (1.05 - np.hypot(_X, _Y)), 0, 1)[..., None]


def patch(frame: Frame, box: Box) -> Patch:
    """A small, soft picture of the box, in which sensor noise has averaged out."""
    crop = frame.crop(box, _PIXELS).astype(np.float32)
    return np.asarray(cv2.GaussianBlur(crop, (5, 5), _BLUR_PX))


def change(before: Patch, after: Patch) -> float:
    """The difference that no small shift, gain or offset explains, as a share of the contrast."""
    mean = (before + after) * 0.5
    mean -= cv2.mean(mean)[:3]
    difference = after - before
    difference -= cv2.mean(difference)[:3]
    slopes = [cv2.Sobel(mean, -1, dx, 1 - dx, ksize=1) for dx in (1, 0)]
    rows = (np.stack([*slopes, mean, difference]) * _DISC).reshape(4, -1)
    products = np.einsum("ik,jk->ij", rows, rows).astype(np.float64) + np.eye(4)
    explained = products[3, :3] @ np.linalg.solve(products[:3, :3], products[:3, 3])
    return float(np.sqrt(max(products[3, 3] - explained, 0) / products[2, 2]))


class Stir:
    """How far a hand has moved since it was last read, summed step by step and less the noise."""

    def __init__(self) -> None:
        self.travel = 0.0
        self.settled = True
        self._noise = _FIRST_NOISE
        self._view: tuple[Box, Patch] | None = None

    def restart(self, frame: Frame, box: Box) -> None:
        """The hand was read. If it was still moving, it must be read again when it stops."""
        self.travel = 0.0 if self.settled else _CARRIED
        self._view = box, patch(frame, box)

    def step(self, frame: Frame) -> None:
        if self._view is None:
            return
        box, before = self._view
        self._view = box, patch(frame, box)
        step = change(before, self._view[1])
        self._noise = min(step, self._noise * _NOISE_GROWTH + 1e-3)
        moved = max(step - _ABOVE_NOISE * self._noise, 0)
        self.travel += moved
        self.settled = moved < _SETTLED
