"""A piece of timed sound."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True, eq=False)
class SoundPiece:
    time_s: float
    """Of its first sample."""
    samples: NDArray[np.float32]
    """Mono, from -1 to 1."""
    rate: int

    @property
    def end_s(self) -> float:
        return self.time_s + len(self.samples) / self.rate
