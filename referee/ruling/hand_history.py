"""What one hand has done lately, as far as its trace tells."""

import enum
import math
from collections import deque
from dataclasses import dataclass, replace
from itertools import takewhile
from statistics import fmean

from referee.game.rules import HOLD_S
from referee.observe.span import Span
from referee.observe.thresholds import FOLLOWING, GESTURES, HEIGHT, TIMING
from referee.observe.trace import Glimpse, Sample, Sight
from referee.ruling.stops import Speeds


class Stance(enum.Enum):
    READY = enum.auto()
    """Showing the face on which players fold."""
    EDGE = enum.auto()
    TURNED = enum.auto()
    UNCLEAR = enum.auto()
    """In view, but fitted poorly or as the other hand, so that its face can't be trusted."""
    AWAY = enum.auto()
    """Not found, with nothing in the way."""
    HIDDEN = enum.auto()
    """Covered or blurred, or not read since it was."""


def stance_of(glimpse: Glimpse) -> Stance:
    if abs(glimpse.turn) < GESTURES.edge:
        return Stance.EDGE
    if not glimpse.plain:
        return Stance.UNCLEAR
    return Stance.TURNED if glimpse.turn > 0 else Stance.READY


def is_down(glimpse: Glimpse) -> bool:
    """Whether the hand is turned over. A fist may land on its side."""
    return glimpse.turn > (-GESTURES.edge if glimpse.is_fist else 0)


def lies_as(one: Glimpse, other: Glimpse) -> bool:
    """Whether two readings show the same place and attitude. Tilt wavers too much to count."""
    return (
        abs(one.turn - other.turn) <= GESTURES.rolled
        and one.apart(other) <= GESTURES.shifted
        and one.swing(other) <= GESTURES.swung
    )


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    """The hand got into its present place and attitude at some time in `span`."""

    span: Span
    origin: Glimpse | None
    """How it was last seen before."""
    hidden: Span | None = None
    """When it could not be seen on the way."""
    was_away: bool = False
    far: bool = False
    """Whether it came a long way, as in a slam."""


class HandHistory:
    def __init__(self) -> None:
        self.samples: deque[Sample] = deque()
        self.glimpse: Glimpse | None = None
        """The latest that was taken in clear view."""
        self.waiting: Glimpse | None = None
        """The latest in which it was ready."""
        self.stance = Stance.AWAY
        self.move = Move(Span(-math.inf, -math.inf), None)
        self.away_s: float | None = None
        self._settled: Glimpse | None = None  # the glimpse at which `move` ended
        self._hidden: Span | None = None  # since the latest glimpse
        self._was_away = False
        self._times_s: deque[float] = deque()
        self._measured: deque[float] = deque()
        self._speeds: Speeds | None = None

    @property
    def speeds(self) -> Speeds:
        self._speeds = self._speeds or Speeds(self._times_s, self._measured)
        return self._speeds

    def glimpses(self, span: Span) -> list[Glimpse]:
        clear = (s for s in self.samples if span.start_s <= s.time_s <= span.end_s)
        return [s.glimpse for s in clear if s.glimpse and not s.sight.is_blind]

    def is_gone(self, now_s: float) -> bool:
        return self.away_s is not None and now_s - self.away_s >= GESTURES.away_s

    def steady(self, time_s: float) -> Span:
        """For how long it was seen to keep still round that time."""
        still = self.speeds.steady(time_s)
        blind_s = [sample.time_s for sample in self.samples if sample.sight.is_blind]
        return Span(
            max([still.start_s, *(at_s for at_s in blind_s if at_s < time_s)]),
            min([still.end_s, *(at_s for at_s in blind_s if at_s > time_s)]),
        )

    def peak_of(self, move: Move) -> float:
        """Its highest speed, also before a reading that was taken on the way."""
        end_s = move.span.end_s
        return self.speeds.peak(Span(min(move.span.start_s, end_s - TIMING.tail_s), end_s))

    def lies_still(self) -> bool:
        """Whether it has lain turned over, without the least wavering, for about a hold."""
        if self.stance is not Stance.TURNED:
            return False
        since_s = self._times_s[-1] - HOLD_S
        recent = list(takewhile(lambda s: s.time_s >= since_s, reversed(self.samples)))
        return (
            self.move.span.end_s < since_s + TIMING.tail_s
            and fmean(s.speed for s in recent) < HEIGHT.dead_still
        )

    def add(self, sample: Sample) -> None:
        time_s, before_s = sample.time_s, (self.samples or [sample])[-1].time_s
        blind = sample.sight.is_blind
        self.samples.append(sample)
        self._times_s.append(time_s)
        self._measured.append(0.0 if blind else sample.speed)
        self._speeds = None
        while self.samples[0].time_s < time_s - GESTURES.memory_s:
            for series in (self.samples, self._times_s, self._measured):
                series.popleft()
        if blind:
            self._hidden = Span(self._hidden.start_s if self._hidden else before_s, time_s)
            self.stance, self.away_s = Stance.HIDDEN, None
        elif sample.glimpse:
            self._note(sample.glimpse)
        elif sample.sight is not Sight.CLEAR:
            self.away_s = time_s if self.away_s is None else self.away_s
            self.stance, self._was_away = Stance.AWAY, True

    def _note(self, glimpse: Glimpse) -> None:
        settled, last = self._settled, self.glimpse
        if self._hidden and self._hidden.end_s - self._hidden.start_s < TIMING.quickest_s:
            self._hidden = None  # nothing happens in one bad frame
        if settled is None or last is None:
            self.move, self._settled = Move(Span(glimpse.time_s, glimpse.time_s), None), glimpse
        else:
            span = Span(max(settled.time_s, last.time_s - TIMING.tail_s), glimpse.time_s)
            since = Span(last.time_s + TIMING.quickest_s, span.end_s)
            if self._has_moved(settled, glimpse, since):
                if self.away_s is not None and self._is_arrival(self.away_s, glimpse.time_s):
                    span = Span(max(self.away_s, span.end_s - FOLLOWING.held_back_s), span.end_s)
                elif is_down(settled) and is_down(glimpse) and not self._hidden:
                    span = since  # the tail of the turn before is faster than coming down
                self.move, self._settled = self._move_to(glimpse, last, span), glimpse
        self.glimpse, self.stance = glimpse, stance_of(glimpse)
        self.waiting = glimpse if self.stance is Stance.READY else self.waiting
        self._hidden, self._was_away, self.away_s = None, False, None

    def _move_to(self, glimpse: Glimpse, last: Glimpse, span: Span) -> Move:
        before, way = self.move, glimpse.apart(last)
        move = Move(span, last, self._hidden, self._was_away, far=way > GESTURES.slammed)
        if glimpse.time_s - before.span.end_s >= TIMING.tail_s:
            return move
        if before.far:  # one slam
            return replace(move, span=Span(before.span.start_s, span.end_s), far=True)
        if before.was_away and is_down(last) and way < GESTURES.shifted:
            # It was found lying there. That it then stirs does not show when it came.
            return replace(move, origin=before.origin, was_away=True)
        return move

    def _is_arrival(self, away_s: float, time_s: float) -> bool:
        """Whether it moved after it was lost, so that what lost it was its leaving."""
        since_s = max(away_s + TIMING.tail_s / 2, time_s - FOLLOWING.held_back_s)
        peak = self.speeds.peak(Span(since_s, time_s))
        return peak > GESTURES.gentle * self.speeds.peak(Span(away_s - TIMING.tail_s, away_s))

    def _has_moved(self, settled: Glimpse, glimpse: Glimpse, since: Span) -> bool:
        if not (is_down(settled) and is_down(glimpse)):
            return self._was_away or bool(self._hidden) or _differs(settled, glimpse)
        if self._hidden or self._was_away:
            return True
        # Coming down changes the look of a hand less than its landmarks waver.
        peak = self.speeds.peak(since)
        return peak > GESTURES.stirred or (peak > TIMING.slowest and _differs(settled, glimpse))


def _differs(one: Glimpse, other: Glimpse) -> bool:
    return not lies_as(one, other) or abs(one.tilt - other.tilt) > GESTURES.tilted
