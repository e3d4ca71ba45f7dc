"""Make a dark crop readable, and say how dark a hand is."""

from typing import cast

import cv2
import numpy as np

from referee.video.frame import Box, Frame, Pixels

TOO_DARK = 0.16
"""Below this `brightness`, players should be asked for more light."""

_SAMPLES = 16
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_LEVELS = np.linspace(0, 1, 256, dtype=np.float32)[:, None]
_LIT, _DARK = 0.42, 0.25
_WHITE = 0.85
_MOST_GAIN = 6.0


def brightness(frame: Frame, box: Box) -> float:
    """How bright the middle of `box` is, from 0 to 1. It takes a tenth of a millisecond."""
    return _middle(frame.crop(box, _SAMPLES).astype(np.float32) / 255)


def lifted(crop: Pixels) -> Pixels:
    """Brighten a dark crop, and take out the lamp's colour and the noise that this shows."""
    small = cv2.resize(crop, (_SAMPLES, _SAMPLES)).astype(np.float32) / 255
    middle = _middle(small)
    need = float(np.clip((_LIT - middle) / (_LIT - _DARK), 0, 1))
    if not need:
        return crop
    colours = small.reshape(-1, 3)
    mean = colours.mean(axis=0) + 0.01
    balance = (mean @ _LUMA / mean) ** 0.6
    top = np.sort((colours * balance).max(axis=1))[-8]
    gain = np.clip(_WHITE / (top + 0.01), 1, _MOST_GAIN)
    gamma = np.clip(np.log(0.5) / np.log(np.clip(middle * gain, 0.02, 0.5)), 0.5, 1)
    curve = np.minimum(_LEVELS * balance * gain, 1) ** gamma
    table = (255 * (need * curve + (1 - need) * _LEVELS)).round().astype(np.uint8)
    smooth = cv2.GaussianBlur(crop, (5, 5), 0.3 + need)
    return cast(Pixels, cv2.LUT(smooth, table[None]))


def _middle(small: np.ndarray) -> float:
    return float(np.median(small[6:12, 5:11] @ _LUMA))
