"""When turning hands came to rest, to a fraction of a frame."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from referee.game.rules import HOLD_S
from referee.observe.span import Span
from referee.table.motion import ABOVE_NOISE, Patch, change, patch
from referee.table.reel import Reel
from referee.video.frame import Box

Series = NDArray[np.float64]

_BURST = 0.5  # of a hand's peak speed: it is still on its way
_RESTING = 0.15  # of the peak, above the level that a resting hand keeps
_WAVERING = 0.35  # of that level, in a noisy picture
_SLOWEST_PEAK = 0.8  # `motion.change` per second
_CLEAR = 2.2  # how many times its floor a peak must be
_LAST_BIT_S = 0.02  # from that cut to a standstill
_FEWEST_STEPS = 3
_BYSTANDING = 0.7  # of the other hand's peak: the least that a hand's burst is measured against
_STILL = 0.2  # `motion.change` over a hold
_GENTLEST = 0.13  # of the other hand's peak, for a hand to be timed at all
_LAGGING_S = 0.12  # a gentle movement that starts later than this is a twitch after the lock
_BLIP_S = 0.05  # a shorter burst after the peak is noise
_TAIL_S = 0.3  # the longest that a hand takes from its burst to rest


class Landing:
    """The speed of each hand in every frame since `start_s`, in boxes where they now lie."""

    def __init__(self, boxes: Sequence[Box], start_s: float) -> None:
        self.boxes = boxes
        self._start_s = start_s
        self._times: list[float] = []
        self._patches: list[list[Patch]] = []
        self._changes: list[list[float]] = []

    def extend(self, reel: Reel) -> None:
        for frame in reel.between(self._start_s, reel.now_s):
            if self._times and frame.time_s <= self._times[-1]:
                continue
            patches = [patch(reel, frame, box) for box in self.boxes]
            if self._patches:
                self._changes.append(list(map(change, self._patches[-1], patches)))
            self._times.append(frame.time_s)
            self._patches.append(patches)
        stale = bisect_left(self._times, reel.oldest_s)
        del self._times[:stale], self._patches[:stale], self._changes[:stale]

    def is_still(self, hand: int, hold: Span) -> bool:
        """Whether that hand's picture stayed all but the same during the hold."""
        first, last = bisect_left(self._times, hold.start_s), bisect_right(self._times, hold.end_s)
        if last - first < 2:
            return False
        noise = min(changes[hand] for changes in self._changes[first : last - 1])
        later = (self._patches[index][hand] for index in ((first + last) // 2, last - 1))
        most = max(change(self._patches[first][hand], other) for other in later)
        return most < math.hypot(_STILL, ABOVE_NOISE * noise)

    @property
    def moved(self) -> bool:
        """Whether there has been any movement to time."""
        return self._bursts(-math.inf).size > 0

    def peak(self, span: Span) -> float:
        """The highest speed of either hand in that time."""
        during = (self._middles() >= span.start_s) & (self._middles() <= span.end_s)
        return float(self._speeds()[during].max(initial=0))

    def rest_s(self, after_s: float) -> float | None:
        """The end of the first movement after `after_s` that a whole hold has followed."""
        moments = self._bursts(after_s)
        if not moments.size:
            return None
        times, speeds = self._middles(), self._speeds()
        for last, next_s in zip(moments, [*times[moments[1:]], self._times[-1]], strict=True):
            if next_s - times[last] < HOLD_S:
                continue
            rest_s = _LAST_BIT_S + max(_stops_s(times, speeds, last, after_s))
            if rest_s + HOLD_S <= next_s:
                return rest_s
        return None

    def _bursts(self, after_s: float) -> NDArray[np.intp]:
        """The steps after that time in which a hand is fast."""
        if len(self._changes) < _FEWEST_STEPS:
            return np.empty(0, np.intp)
        floors = _floors(self._speeds())
        speeds = self._speeds() * (self._middles() > after_s)[:, None]
        stirred = speeds.max(axis=0) > np.maximum(_SLOWEST_PEAK, _CLEAR * floors)
        peaks = np.maximum(speeds.max(axis=0), _BYSTANDING * speeds.max())
        return np.flatnonzero(((speeds - floors > _BURST * (peaks - floors)) & stirred).any(axis=1))

    def _middles(self) -> Series:
        return np.array([(a + b) / 2 for a, b in pairwise(self._times)])

    def _speeds(self) -> Series:
        """Shape (frames - 1, hands)."""
        speeds = np.array(self._changes) / np.diff(self._times)[:, None]
        # A frame that the camera or an editor repeated is no pause.
        speeds[1:-1] = np.maximum(speeds[1:-1], np.minimum(speeds[:-2], speeds[2:]))
        # And one frame that jumps, as a key frame does in a noisy video, is no movement.
        speeds[1:-1] = np.minimum(speeds[1:-1], np.maximum(speeds[:-2], speeds[2:]))
        return np.asarray(speeds)


def _floors(speeds: Series) -> Series:
    """What noise and tremor alone make of each hand."""
    return np.asarray(np.quantile(speeds, 0.2, axis=0))


def _stops_s(times: Series, speeds: Series, last: int, after_s: float) -> Iterator[float]:
    """When each hand stopped, of those that took part in the burst that ends at `last`.

    Each is measured against its own peak there, as a gun comes down more gently than a hand turns.
    """
    since_s = max(times[last] - 2 * _TAIL_S, after_s)
    near = np.flatnonzero((times > since_s) & (times < times[last] + _TAIL_S))
    for speed, floor in zip(speeds.T, _floors(speeds), strict=True):
        peak = speed[near].max()
        if peak >= min(max(_CLEAR * floor, _GENTLEST * speeds[near].max()), speeds[near].max()):
            fast = near[speed[near] - floor >= _BURST * (peak - floor)]
            runs = np.split(fast, np.flatnonzero(np.diff(fast) > 1) + 1)
            ends = [
                int(run[-1])
                for run in runs
                if times[run[0]] <= times[last] + _LAGGING_S
                if peak in speed[run] or times[run[-1]] - times[run[0]] > _BLIP_S
            ]
            yield _stop_s(times, speed, ends[-1], peak) if ends else float(times[last])


def _stop_s(times: Series, speed: Series, burst: int, peak: float) -> float:
    """When one hand's speed fell to rest after its last fast frame."""
    later = (times > times[burst]) & (times < times[burst] + _TAIL_S + HOLD_S / 2)
    level = float(np.quantile(speed[later], 0.4)) if later.any() else 0.0
    cut = level + max(_RESTING * (peak - level), _WAVERING * level)
    for index in np.flatnonzero(later):
        if speed[index] <= cut:
            fall = speed[index - 1] - speed[index]
            share = np.clip((speed[index - 1] - cut) / fall, 0, 1) if fall > 0 else 0.0
            return float(times[index - 1] + share * (times[index] - times[index - 1]))
    return float(times[burst]) + _TAIL_S
