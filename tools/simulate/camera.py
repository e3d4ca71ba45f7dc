"""What an observer would make of a play: sparse, noisy readings, and spells of seeing nothing."""

import enum
import math
import random
from collections.abc import Iterator, Sequence

from referee.game.lock import Reading
from referee.game.pose import Finger, Pair, Side
from referee.observe.span import Span
from referee.observe.trace import (
    Glimpse,
    HeldHand,
    HoldAnswer,
    HoldQuestion,
    PlayerTrace,
    Sample,
    Sight,
    Traces,
)
from tools.simulate.play import Play, Posture

_SIZE, _LENGTH = (1280, 720), 120.0
_HOME = 2.2  # hand lengths below the middle of the picture
_CAMERA_HEIGHT = 7.0  # hand lengths
_EDGE = -1.0  # a hand this far back is out of the picture
_PIECE = 3  # frames
_COVERING_S = 0.15


class Mishap(enum.Enum):
    NONE = enum.auto()
    HEAD = enum.auto()
    UNNOTICED_HEAD = enum.auto()
    """It has the table's colour, so the hands are merely not found."""
    BLUR = enum.auto()
    STRANGER = enum.auto()
    MISSED_READINGS = enum.auto()


_SIGHTS = {
    Mishap.HEAD: Sight.COVERED,
    Mishap.UNNOTICED_HEAD: Sight.LOST,
    Mishap.BLUR: Sight.BLURRED,
}


class Camera:
    def __init__(
        self,
        rng: random.Random,
        play: Play,
        mishap: Mishap,
        rate_fps: float,
        hidden: Span | None = None,
    ) -> None:
        """The mishap lasts for `hidden`, or else for some time round the lock."""
        self._rng, self._play, self._mishap = rng, play, mishap
        self._noise = rng.uniform(0.01, 0.06)
        start_s = play.lock_s + rng.uniform(-1.2, 0.5)
        end_s = min(start_s + rng.uniform(0.15, 2.0), play.end_s - 0.7)
        self._hidden = hidden or Span(start_s, end_s)
        steps = range(round(play.end_s * rate_fps))
        self._times_s = [n / rate_fps for n in steps if n == 0 or rng.random() > 0.02]

    def traces(self) -> Iterator[Traces]:
        samples = {side: list(self._samples(side)) for side in Side}
        hands = Pair(Reading(), Reading())
        for first in range(0, len(self._times_s), _PIECE):
            piece = {side: tuple(samples[side][first : first + _PIECE]) for side in Side}
            player = PlayerTrace(1, (0.5, 0.85), piece, hands)
            yield Traces(piece[Side.LEFT][-1].time_s, _SIZE, (player,))

    def answer(self, questions: Sequence[HoldQuestion]) -> list[HoldAnswer]:
        return [{side: self._answer(question, side) for side in Side} for question in questions]

    def _answer(self, question: HoldQuestion, side: Side) -> HeldHand:
        span, stop_s = question.span, dict(question.approach).get(side)
        first, last = (self._play.hands[side].at(s) for s in (span.start_s, span.end_s))
        held = self._held(side, (span.start_s + span.end_s) / 2, span.end_s)
        before_s = question.before_s
        unseen = before_s is None or self._sight(side, before_s) is not Sight.CLEAR
        return HeldHand(
            held.reading,
            held.glimpse,
            drift=abs(last.forward - first.forward) / 2 + self._rng.uniform(0, 0.04),
            roll=abs(math.cos(last.roll) - math.cos(first.roll)) / 2 + self._rng.uniform(0, 0.15),
            sway=held.sway,
            before=None if unseen or before_s is None else self._held(side, before_s, before_s),
            seen_coming=stop_s is None or not self._is_hidden(stop_s - _COVERING_S - 0.05),
        )

    def _held(self, side: Side, time_s: float, end_s: float) -> HeldHand:
        glimpse = self._glimpse(side, time_s, care=0.6)
        aloft = self._play.hands[side].at(end_s - 0.1).height > 0.1
        sway = self._rng.uniform(0.016, 0.06) if aloft else self._rng.uniform(0.002, 0.010)
        hidden = self._sight(side, time_s) is not Sight.CLEAR
        return HeldHand(Reading() if hidden else Reading(glimpse.open), glimpse, sway=sway)

    def _samples(self, side: Side) -> Iterator[Sample]:
        hand, rng = self._play.hands[side], self._rng
        before_s, read_s, stirred, lost = 0.0, -math.inf, True, False
        for index, time_s in enumerate(self._times_s):
            now, sight = hand.at(time_s), self._sight(side, time_s)
            speed = _travel(hand.at(before_s), now) / max(time_s - before_s, 1e-3)
            speed = min(speed, 5) * rng.uniform(0.8, 1.2) * (sight is Sight.CLEAR)
            speed += 4 * self._is_covering(time_s)
            moving = speed > 0.3
            speed += rng.uniform(0, self._noise) + rng.uniform(0, 0.12) * (now.height > 0.1)
            stirred |= moving or sight is not Sight.CLEAR
            due = (stirred and (not moving or rng.random() < 0.15)) or time_s - read_s > 3
            glimpse = None
            if index % _PIECE == 0 and due and sight is Sight.CLEAR:
                lost = self._mishap is Mishap.MISSED_READINGS and index > 0 and rng.random() < 0.3
                glimpse = None if lost else self._glimpse(side, time_s)
                vague = glimpse is not None and (not glimpse.plain or abs(glimpse.turn) < 0.25)
                read_s, stirred = time_s - 2.2 * vague, moving or lost
            yield Sample(time_s, speed, Sight.LOST if lost else sight, glimpse)
            before_s = time_s

    def _is_hidden(self, time_s: float) -> bool:
        return self._mishap in _SIGHTS and self._hidden.start_s <= time_s <= self._hidden.end_s

    def _is_covering(self, time_s: float) -> bool:
        """Whether a head's edge is passing."""
        edges_s = self._hidden.start_s, self._hidden.end_s + _COVERING_S / 2
        is_head = self._mishap in (Mishap.HEAD, Mishap.UNNOTICED_HEAD)
        return is_head and any(0 <= edge_s - time_s < _COVERING_S for edge_s in edges_s)

    def _sight(self, side: Side, time_s: float) -> Sight:
        if self._is_hidden(time_s):
            return _SIGHTS[self._mishap]
        return Sight.OUT if self._play.hands[side].at(time_s).forward < _EDGE else Sight.CLEAR

    def _glimpse(self, side: Side, time_s: float, care: float = 1.0) -> Glimpse:
        posture, rng = self._play.hands[side].at(time_s), self._rng

        def noise(size: float) -> float:
            return rng.gauss(0, size * care)

        zoom = _CAMERA_HEIGHT / (_CAMERA_HEIGHT - posture.height)
        across = zoom * _LENGTH * ((-0.7 if side is Side.LEFT else 0.7) + noise(0.015))
        down = zoom * _LENGTH * (_HOME - posture.forward + noise(0.015))
        x, y, length = _SIZE[0] / 2 + across, _SIZE[1] / 2 + down, zoom * _LENGTH
        heading = posture.swing + noise(0.05)
        ahead = math.sin(heading) * length, -math.cos(heading) * length
        reach = 0.2 if Finger.INDEX in posture.pose.folded else 0.65
        stranger = self._mishap is Mishap.STRANGER and side is Side.RIGHT and time_s > 2
        return Glimpse(
            time_s,
            (x, y),
            length * (1 + noise(0.04)),
            spread=length * (0.4 - 0.025 * len(posture.pose.folded)) * (1 + noise(0.02)),
            off_centre=math.hypot(across, down),
            heading=heading,
            turn=1.1 * math.cos(posture.roll) + noise(0.05),
            tilt=0.7 * min(posture.roll, math.pi - posture.roll) + noise(0.07),
            wrist=(x - 0.35 * ahead[0], y - 0.35 * ahead[1]),
            tip=(x + reach * ahead[0], y + reach * ahead[1]),
            open=tuple(abs((f not in posture.pose.folded) - abs(noise(0.03))) for f in Finger),
            plain=rng.random() > 0.03 * care,
            own=not stranger,
        )


def _travel(one: Posture, other: Posture) -> float:
    """In hand lengths, as the picture shows it."""
    return (
        1.2 * abs(other.forward - one.forward)
        + 0.25 * abs(other.height - one.height)
        + 0.15 * abs(other.roll - one.roll)
        + 0.3 * abs(other.swing - one.swing)
        + 0.02 * (one.pose != other.pose)
    )
