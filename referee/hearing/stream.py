"""Stamped pieces of sound to onsets, in the same way however the sound is cut up."""

import math

import numpy as np

from referee.hearing.onsets import AFTER, BEFORE, HISTORY, Onset, find_onsets
from referee.hearing.samples import RATE, Samples
from referee.hearing.spectrum import BANDS, HOP, ROW_S, WINDOW, spectrum

_STEP = 8
"""The rows that are worked out at once."""
_JITTER_S = 0.06
"""A stamp that is out by less marks no gap or overlap. It is well within a shout's 0.2 s."""
_BREAK_S = 1.0
"""After a longer gap, or a longer jump back, the sound starts afresh."""
_LOUDEST = 16
"""A decoder overshoots 1, but only damage goes past this."""


class OnsetStream:
    def __init__(self) -> None:
        self.until_s = 0.0
        """The rows of every onset still to come begin at this time or later."""
        self._start(None)

    def feed(self, samples: Samples, time_s: float) -> list[Onset]:
        if not len(samples) or not math.isfinite(time_s):
            return []
        onsets: list[Onset] = []
        late_s = math.inf if self._start_s is None else time_s - self._start_s - self._fed / RATE
        if abs(late_s) > _BREAK_S:
            onsets += self.finish()
            self._start(time_s)
            self.until_s = time_s
        elif late_s > _JITTER_S:
            onsets += self._add(np.zeros(round(late_s * RATE), np.float32))
        elif late_s < -_JITTER_S:
            samples = samples[round(-late_s * RATE) :]
        return onsets + self._add(np.nan_to_num(samples).clip(-_LOUDEST, _LOUDEST))

    def finish(self) -> list[Onset]:
        """The onsets that were waiting for more sound. It can be fed again afterwards."""
        if self._start_s is None:
            return []
        end_s = self._start_s + self._fed / RATE
        onsets = self._add(np.zeros((AFTER + _STEP) * HOP + WINDOW, np.float32))
        self._start(None)
        self.until_s = end_s
        return onsets

    def _start(self, time_s: float | None) -> None:
        self._start_s, self._fed, self._done = time_s, 0, 0
        self._waiting = np.zeros(WINDOW // 2, np.float32)  # so that a row is timed by its middle
        self._rows = np.zeros((HISTORY + AFTER - 1 + _STEP, BANDS), np.float32)

    def _add(self, samples: Samples) -> list[Onset]:
        self._fed += len(samples)
        waiting = np.concatenate([self._waiting, samples], dtype=np.float32)
        start_s = self._start_s or 0.0
        onsets: list[Onset] = []
        while len(waiting) >= (needed := (_STEP - 1) * HOP + WINDOW):
            self._rows = np.concatenate([self._rows[_STEP:], spectrum(waiting[:needed])])
            waiting = waiting[_STEP * HOP :]
            self._done += _STEP
            now_s = start_s + self._done * ROW_S
            onsets += find_onsets(self._rows, now_s - len(self._rows) * ROW_S, start_s)
            self.until_s = max(self.until_s, now_s - (BEFORE + AFTER) * ROW_S)
        self._waiting = waiting.copy()
        return onsets
