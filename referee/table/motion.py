"""How much a hand changed shape between two frames, whatever the camera and the light did."""

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.video.frame import Box, Frame

Patch = NDArray[np.float32]

_PIXELS = 32
_BLUR_PX = 0.8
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
