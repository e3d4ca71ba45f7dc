"""The committed training data: what the landmark network made of each picture, as numbers."""

from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from referee.vision.fingers import Floats
from referee.vision.networks import LANDMARK_PIXELS

PATH = Path(__file__).with_name("readings.npz")
RENDERED, RENDERED_PAIRS = "rendered", "rendered pairs"
"""The sources of the hands that are not real."""
UNKNOWN = -1
PLAIN_VIEWS = 4
"""How many of the referee's own views of each real hand are kept."""
_TRAIT_STEPS = 4  # to a standard deviation; finer steps only make the file larger

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Readings:
    """One row for each crop that was read. A picture has several."""

    picture: NDArray[np.int32]
    source: NDArray[np.str_]
    hold: NDArray[np.str_]
    """In a video, when the labelled hold starts."""
    pose: NDArray[np.str_]
    """The label, with `?` for a finger that is neither open nor folded."""
    face: NDArray[np.str_]
    length_px: NDArray[np.int16]
    plain: Mask
    """Whether the referee would read this crop; the others are spoiled on purpose."""
    angle: Floats
    """How a plain crop is turned in its picture, in radians."""
    points: Floats
    """Shape (rows, 21, 2), in fractions of the crop."""
    traits: Floats
    """Shape (rows, n), each with a standard deviation of 1."""
    presence: Floats
    rightness: Floats

    @classmethod
    def load(cls) -> Self:
        with np.load(PATH) as stored:
            columns = {name: column.T for name, column in stored.items()}
        for name, steps in _STEPS.items():
            columns[name] = np.ascontiguousarray(columns[name] / np.float32(steps))
        return cls(**columns)

    def save(self) -> None:
        columns = self._columns()
        for name, steps in _STEPS.items():
            whole = (columns[name] * steps).round()
            columns[name] = whole.astype(np.int8 if np.abs(whole).max() < 128 else np.int16)
        # Like numbers compress best side by side.
        np.savez_compressed(PATH, **{name: column.T.copy() for name, column in columns.items()})

    def __getitem__(self, rows: Mask | NDArray[np.intp]) -> Self:
        return type(self)(**{name: column[rows] for name, column in self._columns().items()})

    def __add__(self, more: Self) -> Self:
        added = more._columns() | {"picture": more.picture + self.picture.max() + 1}
        return type(self)(
            **{name: np.concatenate([old, added[name]]) for name, old in self._columns().items()}
        )

    def __len__(self) -> int:
        return len(self.picture)

    @cached_property
    def labels(self) -> NDArray[np.int8]:
        """Shape (rows, 5): 1 for open, 0 for folded, or UNKNOWN."""
        digits = self.pose.astype("U5").view("U1").reshape(-1, 5)
        return np.where(digits == "?", UNKNOWN, digits == "1").astype(np.int8)

    @property
    def is_real(self) -> Mask:
        return ~np.isin(self.source, (RENDERED, RENDERED_PAIRS))

    @property
    def is_pair(self) -> Mask:
        return np.asarray(self.source == RENDERED_PAIRS)

    @property
    def is_photo(self) -> Mask:
        return np.asarray(self.is_real & (self.hold == ""))

    def _columns(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}


_STEPS = {
    "angle": 30,
    "points": LANDMARK_PIXELS,
    "traits": _TRAIT_STEPS,
    "presence": 100,
    "rightness": 100,
}
