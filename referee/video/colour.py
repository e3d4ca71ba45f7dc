"""From the YUV of a video, with its range, matrix and dynamic range, to ordinary RGB."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.video.planes import Pixels

_HDR_WHITE_NITS = 203
_HIGHLIGHT_KNEE = 0.6
_DISPLAY_GAMMA = 2.4
_BT2020_TO_BT709 = np.array(
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]]
)


class Matrix(enum.Enum):
    """The shares of red and blue in luma."""

    BT601 = (0.299, 0.114)
    BT709 = (0.2126, 0.0722)
    BT2020 = (0.2627, 0.0593)


class Transfer(enum.Enum):
    SDR = enum.auto()
    PQ = enum.auto()
    HLG = enum.auto()


@dataclass(frozen=True)
class Colours:
    """What the numbers in a video's Y, U and V planes mean."""

    matrix: Matrix
    full_range: bool = False
    transfer: Transfer = Transfer.SDR

    def grey(self, luma: Pixels) -> Pixels:
        gain, _, _, offset = self._to_rgb[0]
        black = offset + 128 * self._to_rgb[0, 2]
        return self._tone_mapped(cast(Pixels, cv2.addWeighted(luma, gain, luma, 0, black)))

    def rgb(self, planes: Sequence[Pixels]) -> Pixels:
        """Convert Y, U and V planes of one size."""
        rgb = self._tone_mapped(cast(Pixels, cv2.transform(cv2.merge(planes), self._to_rgb)))
        if self.matrix is Matrix.BT2020:
            # Exact only in linear light, but close for skin and wood, and ten times as cheap.
            return cast(Pixels, cv2.transform(rgb, _BT2020_TO_BT709))
        return rgb

    def _tone_mapped(self, pixels: Pixels) -> Pixels:
        if self.transfer is Transfer.SDR:
            return pixels
        return cast(Pixels, cv2.LUT(pixels, self._tone_curve))

    @cached_property
    def _to_rgb(self) -> NDArray[np.float64]:
        red, blue = self.matrix.value
        green = 1 - red - blue
        black, gains = (0, 1.0) if self.full_range else (16, 255 / np.array([219, 224, 224]))
        linear = gains * np.array(
            [
                [1, 0, 2 * (1 - red)],
                [1, -2 * blue * (1 - blue) / green, -2 * red * (1 - red) / green],
                [1, 2 * (1 - blue), 0],
            ]
        )
        return np.column_stack([linear, -linear @ np.array([black, 128, 128])])

    @cached_property
    def _tone_curve(self) -> Pixels:
        """Keep everything up to skin and paper as it is, and roll the highlights off."""
        signal = np.linspace(0, 1, 256)
        nits = _pq_nits(signal) if self.transfer is Transfer.PQ else _hlg_nits(signal)
        light, room = nits / _HDR_WHITE_NITS, 1 - _HIGHLIGHT_KNEE
        excess = np.maximum(light - _HIGHLIGHT_KNEE, 0)
        light = np.minimum(light, _HIGHLIGHT_KNEE) + room * excess / (room + excess)
        return cast(Pixels, np.rint(255 * light ** (1 / _DISPLAY_GAMMA)).astype(np.uint8))


def _pq_nits(signal: NDArray[np.float64]) -> NDArray[np.float64]:
    """The perceptual quantiser of ITU-R BT.2100."""
    power = signal ** (1 / 78.84375)
    ratio = np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)
    return 10_000 * ratio ** (1 / 0.1593017578125)


def _hlg_nits(signal: NDArray[np.float64]) -> NDArray[np.float64]:
    """The hybrid log-gamma of ITU-R BT.2100, on a display of 1,000 nits."""
    bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    return 1000 * np.where(signal <= 0.5, signal**2 / 3, bright) ** 1.2
