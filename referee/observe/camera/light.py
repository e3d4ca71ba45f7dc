"""How the light changed between two frames: as a whole, and in the bands that lamps roll."""

import math
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.observe.thresholds import LIGHT

Floats = NDArray[np.float32]

_SAMPLES = 40  # along each row and column
_SPARSE = 8  # pixels between the samples of a steady light
_BLACK = 1.0  # grey levels added, as a ratio of two dark pixels is mostly noise


class Bands:
    """A rolling shutter makes bands along the rows, or along the columns of a turned phone."""

    def __init__(self) -> None:
        self._strengths = [0.0, 0.0]
        self._unchecked_s = 0.0
        self._gains: list[Floats | None] = [None, None]

    @property
    def strength(self) -> float:
        """The bands' usual change from frame to frame, as a share of the brightness."""
        return max(self._strengths)

    def change(self, before: Floats, after: Floats, step_s: float) -> Floats:
        """The gain from one grey picture to the next, in a shape that broadcasts over it.

        Medians leave out the hands. Bands are only believed once they have lasted, since a head
        that fills half of a column is none.
        """
        self._unchecked_s += step_s
        if self.strength < LIGHT.banded / 2 and self._unchecked_s < LIGHT.check_s:
            some = (after[::_SPARSE, ::_SPARSE] + _BLACK) / (before[::_SPARSE, ::_SPARSE] + _BLACK)
            return np.full((1, 1), np.sort(some, axis=None)[some.size // 2])
        weight, self._unchecked_s = min(self._unchecked_s / LIGHT.memory_s, 1), 0.0
        ratio = (after + _BLACK) / (before + _BLACK)
        lines = [_medians(ratio), _medians(ratio.T)]
        for axis, line in enumerate(lines):
            low, high = np.sort(line)[[len(line) // 4, len(line) * 3 // 4]]
            swing = min(float(high - low), LIGHT.flicker * 4)
            self._strengths[axis] += weight * (swing - self._strengths[axis])
        axis = int(np.argmax(self._strengths))
        whole = np.float32(np.sort(lines[0])[len(lines[0]) // 2])
        if self._strengths[axis] < LIGHT.banded:
            self._gains = [None, None]
            return np.full((1, 1), whole)
        line = cast(Floats, cv2.GaussianBlur(lines[axis][None], (5, 1), 0)[0])
        line = line.clip(whole / LIGHT.most_change, whole * LIGHT.most_change)
        # The bands of this frame are the sum of all changes, whose mean over time is none.
        last = self._gains[axis]
        kept = last * math.exp(-weight) if last is not None and len(last) == len(line) else 0
        self._gains = [None, None]
        self._gains[axis] = np.asarray(kept + np.log(line / whole), np.float32)
        return np.expand_dims(line, 1 - axis)

    @property
    def gain(self) -> Floats | None:
        """The bands in the newest frame, if there are any."""
        for axis, logs in enumerate(self._gains):
            if logs is not None:
                return np.expand_dims(np.exp(logs - logs.mean()), 1 - axis)
        return None


def _medians(rows: Floats) -> Floats:
    some = np.sort(rows[:, :: max(rows.shape[1] // _SAMPLES, 1)], axis=1)
    return some[:, some.shape[1] // 2]
