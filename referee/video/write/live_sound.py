"""Sound that is still coming in, as the gapless track of a recording."""

import math
import threading
from collections import deque
from collections.abc import Iterator

import numpy as np

from referee.video.decode.sound import SAMPLE_RATE, Pcm, silence
from referee.video.sound import Resampler, SoundPiece

_LATE_S = 0.6
"""Sound that has not come when the frames are this far ahead counts as silence."""
_JITTER = round(0.04 * SAMPLE_RATE)
_PAUSE = SAMPLE_RATE // 20
_KEPT = 1000


class LiveSound:
    """One thread adds, and the writer's reads. A `patient` one waits for sound that lags."""

    def __init__(self, start_s: float, *, patient: bool) -> None:
        self._start_s = start_s
        self._filmed_s = start_s if patient else math.inf
        self._pieces: deque[SoundPiece] = deque(maxlen=_KEPT)
        self._changed = threading.Condition()

    def add(self, pieces: list[SoundPiece], filmed_s: float) -> None:
        """`filmed_s` is the time of the newest frame. Infinity ends all waiting."""
        with self._changed:
            self._pieces += pieces
            self._filmed_s = max(self._filmed_s, filmed_s)
            self._changed.notify_all()

    def __iter__(self) -> Iterator[Pcm]:
        resample, given = Resampler(SAMPLE_RATE), 0
        while True:
            piece = self._next(self._start_s + given / SAMPLE_RATE)
            if piece is None:
                given += _PAUSE
                yield silence(_PAUSE)
                continue
            gap = round((piece.time_s - self._start_s) * SAMPLE_RATE) - given
            gap = 0 if abs(gap) < _JITTER else gap
            for done in range(0, gap, SAMPLE_RATE):
                yield silence(min(SAMPLE_RATE, gap - done))
            mono = resample(piece).samples[max(-gap, 0) :]
            given += max(gap, 0) + len(mono)
            yield np.repeat((mono.clip(-1, 1) * 32767).astype(np.int16)[:, None], 2, axis=1)

    def _next(self, time_s: float) -> SoundPiece | None:
        with self._changed:
            self._changed.wait_for(lambda: self._pieces or self._filmed_s > time_s + _LATE_S)
            return self._pieces.popleft() if self._pieces else None
