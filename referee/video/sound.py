"""Timed sound, and where it comes from."""

from collections import deque
from dataclasses import dataclass
from typing import Protocol

import av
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


class SoundSource(Protocol):
    """A microphone, a phone's page or a sound track."""

    @property
    def is_live(self) -> bool: ...

    def take(self, until_s: float) -> list[SoundPiece]:
        """What is new, on the frames' clock. A sound track gives that up to `until_s`."""

    def close(self) -> None:
        """A second call does nothing."""


class Resampler:
    """For the pieces of one stream, in order."""

    def __init__(self, rate: int) -> None:
        self._rate, self._from = rate, 0
        self._filter = av.AudioResampler("flt", "mono", rate)

    def __call__(self, piece: SoundPiece) -> SoundPiece:
        if piece.rate == self._rate or not len(piece.samples):
            return piece
        if piece.rate != self._from:
            self._from, self._filter = piece.rate, av.AudioResampler("flt", "mono", self._rate)
        sound = av.AudioFrame.from_ndarray(piece.samples.reshape(1, -1), "flt", "mono")
        sound.sample_rate = piece.rate
        parts = [part.to_ndarray()[0] for part in self._filter.resample(sound)]
        samples = np.concatenate([piece.samples[:0], *parts], dtype=np.float32)
        return SoundPiece(piece.time_s, samples, self._rate)


class ClockOffset:
    """How far the computer's clock is ahead of a stream's, by what came soonest of late."""

    def __init__(self, remembered: int) -> None:
        self._offsets_s: deque[float] = deque(maxlen=remembered)

    @property
    def seconds(self) -> float | None:
        return min(self._offsets_s.copy(), default=None)

    def note(self, own_s: float, arrived_s: float) -> None:
        self._offsets_s.append(arrived_s - own_s)

    def forget(self) -> None:
        self._offsets_s.clear()
