"""One hand of a seat, followed through time with as few readings as will do."""

import enum
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from referee.game.pose import Face, Finger, Side
from referee.table.motion import Stir
from referee.table.reel import Reel
from referee.video.frame import Box, Frame
from referee.vision.hand import EDGE_ON, MIDDLE_KNUCKLE, Hand
from referee.vision.reader import HandReader

PRESENT, PLAIN = 0.5, 0.8
"""The presence at which a hand is kept, and at which it is beyond doubt."""
SAME_PLACE = 0.25
"""Palms nearer than this many hand lengths are one hand."""
_CONTRARY = 0.25
_WAITS = 9  # sightings that decide where home is
_REMEMBERED = 120  # sightings
_TURN_TRAVEL, _TWITCH = 0.4, 0.15  # see `Stir`. A finger that folds travels less than a turn
_REFRAME = 0.15  # of the box: a hand that moved further is read again in its new box
_LEARNING = 0.2
_WIDER = 1.3
_SWUNG = 0.6  # radians
# In usual lengths of the hand:
_SIZE_RANGE = (0.55, 1.7)
_STRETCHED = 1.35
_USUAL_BOX, _REFIT_BOX = 1.25, 1.35


class Stance(enum.Enum):
    READY = enum.auto()
    """Showing the face on which players fold."""
    EDGE = enum.auto()
    TURNED = enum.auto()
    UNCLEAR = enum.auto()
    """In view, but fitted poorly or as the other hand, so that its face can't be trusted."""
    UNSEEN = enum.auto()


@dataclass(frozen=True, slots=True)
class Pace:
    """The longest wait between two readings of a hand, by what it does."""

    settling_s: float
    """It may have turned over, and has stopped."""
    moving_s: float
    watchful_s: float
    """It is new, on its edge, or the only one not yet turned."""
    fidgeting_s: float
    still_s: float


FLIP_PACE = Pace(settling_s=0.15, moving_s=0.55, watchful_s=0.8, fidgeting_s=2.0, still_s=3.0)
HOLD_PACE = Pace(settling_s=0.0, moving_s=0.0, watchful_s=0.0, fidgeting_s=0.0, still_s=0.0)


@dataclass(frozen=True, slots=True)
class Sighting:
    time_s: float
    hand: Hand
    stance: Stance


def apart(one: Hand, other: Hand) -> float:
    """The distance between two palms, in hand lengths."""
    return math.dist(one.centre.tolist(), other.centre.tolist()) / max(
        one.length_px, other.length_px
    )


def angle_between(one: float, other: float) -> float:
    return abs(math.remainder(one - other, math.tau))


def is_fist(hand: Hand) -> bool:
    return max(hand.open[Finger.INDEX :]) < 0.5


def is_side(hand: Hand, side: Side) -> float:
    """The network's probability that the hand is of that side."""
    return hand.rightness if side is Side.RIGHT else 1 - hand.rightness


class Track:
    def __init__(self, side: Side, hand: Hand, reel: Reel, locked_face: Face) -> None:
        self.side = side
        self._locked_sign = 1 if locked_face is Face.PALM else -1
        self.home = hand
        """The hand where and how it usually waits."""
        self._waits: deque[Hand] = deque([hand], maxlen=_WAITS)
        self.length_px = hand.length_px
        self.sightings: deque[Sighting] = deque(maxlen=_REMEMBERED)
        self.lost_s: float | None = None
        self._stir = Stir()
        self.see(hand, reel)

    @property
    def latest(self) -> Sighting:
        return self.sightings[-1]

    @property
    def hand(self) -> Hand:
        return self.latest.hand

    @property
    def stance(self) -> Stance:
        return self.latest.stance if self.lost_s is None else Stance.UNSEEN

    @property
    def box(self) -> Box:
        return self._framed(self.hand)

    def turned(self, hand: Hand) -> float:
        """About 1 when the hand shows the locked face squarely, and -1 for the other face."""
        return self._locked_sign * hand.turn(self.side)

    def contradicts(self, hand: Hand) -> bool:
        """Whether the network takes it for the other hand. It often wavers on palms."""
        return is_side(hand, self.side) < _CONTRARY

    def stance_of(self, hand: Hand) -> Stance:
        turned = self.turned(hand)
        if abs(turned) < EDGE_ON:
            return Stance.EDGE
        if self.contradicts(hand) or self._is_poor(hand):
            return Stance.UNCLEAR
        return Stance.TURNED if turned > 0 else Stance.READY

    def see(self, hand: Hand, reel: Reel) -> None:
        self.sightings.append(Sighting(reel.now_s, hand, self.stance_of(hand)))
        self.lost_s = None
        if self.stance is not Stance.EDGE and not self._is_poor(hand):
            self.length_px += _LEARNING * (hand.length_px - self.length_px)
        self._stir.restart(reel, self.box)

    def wait(self) -> None:
        """Count the latest sighting as waiting. Home follows a shift, but not a brief reach."""
        if self.hand is self._waits[-1]:
            return
        self._waits.append(self.hand)
        traits = np.array([(*h.centre / self.length_px, self.turned(h)) for h in self._waits])
        self.home = self._waits[np.abs(traits - np.median(traits, axis=0)).sum(axis=1).argmin()]

    def move_home(self, hand: Hand, reel: Reel) -> None:
        self.home, self.length_px = hand, hand.length_px
        self._waits = deque([hand], maxlen=_WAITS)
        self.see(hand, reel)

    @property
    def strayed(self) -> float:
        """Hand lengths from where the hand usually waits, or last did."""
        return min(apart(self.hand, self.home), apart(self.hand, self._waits[-1]))

    def give_up(self) -> Hand:
        """Return the latest hand, which was another track's, and forget having seen it."""
        hand = self.hand
        while len(self.sightings) > 1 and apart(self.hand, hand) < SAME_PLACE:
            self.sightings.pop()
        return hand

    def lose(self, time_s: float) -> None:
        if self.lost_s is None:
            self.lost_s = time_s

    def follow(self, reel: Reel, reader: HandReader, pace: Pace, partner_turned: bool) -> None:
        """Read the hand in the newest frame if it is due."""
        if self.lost_s is not None:
            return
        if pace.still_s:
            self._stir.step(reel)
        if reel.now_s < self._due_s(pace, partner_turned):
            return
        if hand := self.look(reel.newest, reader, self.box):
            self.see(hand, reel)
        else:
            self.lose(reel.now_s)

    def look(self, frame: Frame, reader: HandReader, box: Box) -> Hand | None:
        """This hand, if it is in or near `box` in any frame. The track stays as it is."""
        hand = reader.read([frame], box)
        if hand.presence < PRESENT:
            hand = reader.read([frame], replace(box, size=_WIDER * box.size, mirrored=True))
        if hand.presence < PRESENT:
            return None
        new = self._framed(hand)
        if self._is_poor(hand) or self.contradicts(hand):
            hand = max(reader.read([frame], self._refit_box(hand)), hand, key=self._credit)
        elif _misframed(box, new):
            hand = reader.read([frame], new)
        return hand if self.could_be(hand, frame) else None

    def could_be(self, hand: Hand, frame: Frame) -> bool:
        low, high = _SIZE_RANGE
        in_picture = np.all((hand.centre > 0) & (hand.centre < frame.size))
        fits = low < hand.length_px / self.length_px < high
        return bool(hand.presence >= PRESENT and in_picture and fits)

    def recover(self, reel: Reel, reader: HandReader, taken: Sequence[Hand]) -> None:
        """Look for a lost hand where it usually is."""
        hand = self.look(reel.newest, reader, self._framed(self.home))
        if hand and hand.presence >= PLAIN and not self.contradicts(hand) and is_free(hand, taken):
            self.see(hand, reel)

    def _is_poor(self, hand: Hand) -> bool:
        """Whether the landmarks may be a bad fit, such as a fist drawn out over its forearm."""
        return hand.presence < PLAIN or hand.length_px > _STRETCHED * self.length_px

    def _refit_box(self, hand: Hand) -> Box:
        """A mirrored box of the usual size, placed by the knuckles, which even a bad fit finds."""
        x, y = hand.points[MIDDLE_KNUCKLE].tolist()
        return Box(x, y, _REFIT_BOX * self.length_px, hand.heading, mirrored=True)

    def _credit(self, hand: Hand) -> float:
        return hand.presence * (1 + is_side(hand, self.side)) / (1 + self._is_poor(hand))

    def _framed(self, hand: Hand) -> Box:
        """The hand's box, roomy enough for folded fingers to open."""
        box = self._refit_box(hand) if self._is_poor(hand) else hand.box
        return replace(box, size=max(box.size, _USUAL_BOX * self.length_px))

    def _due_s(self, pace: Pace, partner_turned: bool) -> float:
        """When the hand must be read next. A reading in mid-turn says little, so it waits."""
        travel, read_s = self._stir.travel, self.latest.time_s
        doubtful = self.stance is Stance.UNCLEAR or (partner_turned and travel > _TWITCH)
        if doubtful or travel >= _TURN_TRAVEL:
            if self._stir.settled:
                return read_s + pace.settling_s
            return max(read_s, self._stir.settled_s) + pace.moving_s
        if partner_turned or len(self.sightings) < 2 or self.stance is Stance.EDGE:
            return read_s + pace.watchful_s
        return read_s + (pace.still_s if travel < _TWITCH else pace.fidgeting_s)


def is_free(hand: Hand, taken: Sequence[Hand]) -> bool:
    return all(apart(hand, other) > SAME_PLACE for other in taken)


def _misframed(used: Box, wanted: Box) -> bool:
    shift = math.hypot(used.x - wanted.x, used.y - wanted.y) / wanted.size
    zoom = abs(math.log(used.size / wanted.size))
    swing = angle_between(used.angle, wanted.angle)
    return shift > _REFRAME or zoom > 2 * _REFRAME or swing > _SWUNG
