"""When a hand stopped, to a fraction of a frame, and for how long it kept still."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from referee.observe.span import Span
from referee.observe.thresholds import GESTURES, TIMING

Series = NDArray[np.float64]


class Speeds:
    """A hand's speeds, each at the middle of the two frames that it lies between."""

    def __init__(self, times_s: Iterable[float], measured: Iterable[float]) -> None:
        ends, speeds = np.fromiter(times_s, np.float64), np.fromiter(measured, np.float64)
        self._steps = np.diff(ends, prepend=ends[0])
        self._times = ends - self._steps / 2
        # A frame that the camera or an editor repeated is no pause.
        brief = self._steps[1:-1] < TIMING.quickest_s
        around = np.minimum(speeds[:-2], speeds[2:])
        speeds[1:-1] = np.where(brief & (TIMING.jump * speeds[1:-1] < around), around, speeds[1:-1])
        # And one frame that jumps, as a key frame does in a noisy video, is no movement.
        alone = np.minimum(speeds[1:-1], TIMING.jump * np.maximum(speeds[:-2], speeds[2:]))
        speeds[1:-1] = np.where(brief, alone, speeds[1:-1])
        recent = self._times > self._times[-1] - TIMING.floor_s
        self._speeds: Series = np.maximum(speeds - _quantile(speeds[recent], 0.2), 0)
        self._lasting = self._speeds.copy()
        three = np.sort([self._speeds[:-2], self._speeds[1:-1], self._speeds[2:]], axis=0)[1]
        self._lasting[1:-1] = np.where(brief, three, self._speeds[1:-1])

    def peak(self, span: Span) -> float:
        return float(self._speeds[self._within(span)].max(initial=0))

    def frame_s(self, time_s: float) -> float:
        """The longest wait for a frame, just before and after that time."""
        near = np.abs(self._times - time_s) <= TIMING.quickest_s + self._steps / 2
        return float(self._steps[near].max(initial=0))

    def start_s(self, stop_s: float) -> float:
        """When the movement began that ended at that time."""
        within = self._within(Span(stop_s - TIMING.tail_s, stop_s))
        if not len(within):
            return stop_s
        first = int(within[np.argmax(self._speeds[within])])
        slow = self._speeds[first] * TIMING.resting
        while first > 0 and self._speeds[first] > slow:
            first -= 1
        return float(self._times[first] - self._steps[first] / 2)

    def stop_s(self, span: Span, *, slammed: bool = False) -> float | None:
        """The end of the last large movement in `span`; None if there is none, or it goes on."""
        times, speeds, within = self._times, self._speeds, self._within(span)
        peak = self.peak(span)
        if peak < TIMING.slowest:
            return None
        # A jerk of one frame, late in a slow turn, is not where the turn ended.
        lasting = self._lasting[within]
        last = int(within[lasting >= TIMING.burst * lasting.max()][-1])
        while last + 1 < len(speeds) and speeds[last + 1] >= TIMING.burst * peak:
            last += 1
        peak = self.peak(Span(times[last] - TIMING.tail_s, times[last]))
        later = self._within(Span(times[last], times[last] + 1.5 * TIMING.tail_s))
        later = later[later > last]
        # Real hands don't stop, so the cut lies above the speed that they keep.
        kept = min(_quantile(speeds[later], 0.4), peak / 3) if len(later) else 0.0
        cut = kept + max(TIMING.resting * (peak - kept), TIMING.wavering * kept)
        # A slam ends as it hits the table, and not when it has stopped bouncing.
        slammed = slammed and self._hits(later, peak)
        cut = max(cut, TIMING.bounce * peak * slammed)
        for index in later[speeds[later] <= cut][:1]:
            fall = speeds[index - 1] - speeds[index]
            share = np.clip((speeds[index - 1] - cut) / fall, 0, 1) if fall > 0 else 0.0
            crossing = times[index - 1] + share * (times[index] - times[index - 1])
            return float(crossing) + TIMING.last_bit_s * (not slammed)
        return float(times[-1] if not len(later) else times[later[-1]])

    def _hits(self, later: NDArray[np.intp], peak: float) -> bool:
        """Whether the speed collapses and then lingers, where a hand that is laid down slows."""
        slow = later[self._speeds[later] <= TIMING.bounce * peak]
        if not len(slow):
            return False
        slow_s = float(self._times[slow[0]])
        before = self.peak(Span(slow_s - 1.25 * TIMING.quickest_s, slow_s))
        after = self.peak(Span(slow_s + TIMING.quickest_s, slow_s + TIMING.tail_s / 2))
        return before > 2 * TIMING.bounce * peak and after > GESTURES.stirred

    def fast_s(self, span: Span, speed: float) -> float | None:
        """When in `span` it first moved faster than that."""
        within = self._within(span)
        fast = within[self._speeds[within] > speed]
        return float(self._times[fast[0]] - self._steps[fast[0]]) if len(fast) else None

    def steady(self, time_s: float) -> Span:
        """The time round `time_s` in which the hand moved far less than before and after."""
        times = self._times
        peak = self.peak(Span(time_s - 1, time_s + 1))
        fast = self._speeds > max(TIMING.steady * peak, TIMING.slowest)
        before, after = times[fast & (times <= time_s)], times[fast & (times > time_s)]
        return Span(float(before.max(initial=times[0])), float(after.min(initial=times[-1])))

    def _within(self, span: Span) -> NDArray[np.intp]:
        return np.flatnonzero((self._times >= span.start_s) & (self._times <= span.end_s))


def _quantile(values: Series, share: float) -> float:
    return float(np.sort(values)[int(share * len(values))])
