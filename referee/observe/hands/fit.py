"""Reading a hand whose side and size are known, with a second try where the fit is poor."""

import math
from dataclasses import dataclass, replace

import numpy as np

from referee.game.pose import Face, Side
from referee.observe.camera.moments import Moment
from referee.observe.camera.steadier import Matrix, mapped
from referee.observe.thresholds import FOLLOWING, MATCHING
from referee.observe.trace import Glimpse, angle_between
from referee.video.frame import Box, Frame
from referee.vision.hand import (
    INDEX_KNUCKLE,
    INDEX_TIP,
    LITTLE_KNUCKLE,
    MIDDLE_KNUCKLE,
    WRIST,
    Hand,
)
from referee.vision.reader import HandReader

_WIDER = 1.3
_USUAL_BOX, _REFIT_BOX = 1.25, 1.35  # hand lengths
_REFRAME, _SWUNG = 0.15, 0.6  # of the box, and radians: further off, the hand is read again


def apart(one: Hand, other: Hand) -> float:
    """The distance between two palms, in hand lengths."""
    distance = math.dist(one.centre.tolist(), other.centre.tolist())
    return distance / max(one.length_px, other.length_px)


def is_same(one: Hand, other: Hand) -> bool:
    return apart(one, other) < MATCHING.same_hand


def is_side(hand: Hand, side: Side) -> float:
    """The network's probability that the hand is of that side."""
    return hand.rightness if side is Side.RIGHT else 1 - hand.rightness


def moved(hand: Hand, matrix: Matrix) -> Hand:
    """The same hand in another picture."""
    return replace(hand, points=mapped(matrix, hand.points).astype(np.float32))


@dataclass(frozen=True, slots=True)
class Expected:
    """What is known of a hand before it is read."""

    side: Side
    length_px: float
    locked_face: Face

    def read(
        self, reader: HandReader, frame: Frame, box: Box, *, retry: bool = True
    ) -> Hand | None:
        """The hand in or near `box`, if there is one of about this size."""
        hand = reader.read([frame], box)
        if hand.presence < FOLLOWING.present and retry:
            hand = reader.read([frame], replace(box, size=_WIDER * box.size, mirrored=True))
        if hand.presence < FOLLOWING.present:
            return None
        if not self.is_plain(hand):
            hand = max(reader.read([frame], self._refit_box(hand)), hand, key=self._credit)
        elif _misframed(box, self.box(hand)):
            hand = reader.read([frame], self.box(hand))
        return hand if self.could_be(hand, frame.size) else None

    def could_be(self, hand: Hand, size: tuple[int, int]) -> bool:
        x, y = hand.centre.tolist()
        fits = FOLLOWING.smallest < hand.length_px / self.length_px < FOLLOWING.largest
        return hand.presence >= FOLLOWING.present and 0 < x < size[0] and 0 < y < size[1] and fits

    def contradicts(self, hand: Hand) -> bool:
        """Whether the network takes it for the other hand. It often wavers on palms."""
        return is_side(hand, self.side) < FOLLOWING.contrary

    def is_plain(self, hand: Hand) -> bool:
        return not (self._is_poor(hand) or self.contradicts(hand))

    def turn(self, hand: Hand) -> float:
        return hand.turn(self.side) * (1 if self.locked_face is Face.PALM else -1)

    def box(self, hand: Hand) -> Box:
        """The hand's box, roomy enough for folded fingers to open."""
        box = self._refit_box(hand) if self._is_poor(hand) else hand.box
        return replace(box, size=max(box.size, _USUAL_BOX * self.length_px))

    def glimpse(self, hand: Hand, moment: Moment, *, own: bool = True) -> Glimpse:
        laid = moved(hand, moment.to_table)
        off_centre = math.dist(hand.centre, np.divide(moment.size, 2))
        place, wrist, tip = np.array([laid.centre, *laid.points[[WRIST, INDEX_TIP]]]).tolist()
        return Glimpse(
            moment.time_s,
            (place[0], place[1]),
            laid.length_px,
            spread(laid),
            off_centre * laid.length_px / hand.length_px,
            laid.heading,
            self.turn(hand),
            tilt(hand),
            (wrist[0], wrist[1]),
            (tip[0], tip[1]),
            hand.open,
            self.is_plain(hand),
            own,
        )

    def _is_poor(self, hand: Hand) -> bool:
        """Whether the landmarks may be a bad fit, such as a fist drawn out over its forearm."""
        stretched = hand.length_px > FOLLOWING.stretched * self.length_px
        return hand.presence < FOLLOWING.plain or stretched

    def _refit_box(self, hand: Hand) -> Box:
        """A mirrored box of the usual size, placed by the knuckles, which even a bad fit finds."""
        x, y = hand.points[MIDDLE_KNUCKLE].tolist()
        return Box(x, y, _REFIT_BOX * self.length_px, hand.heading, mirrored=True)

    def _credit(self, hand: Hand) -> float:
        return hand.presence * (1 + is_side(hand, self.side)) / (1 + self._is_poor(hand))


def spread(hand: Hand) -> float:
    return math.sqrt(hand.points.var(axis=0).sum())


def tilt(hand: Hand) -> float:
    across = math.dist(hand.points[INDEX_KNUCKLE], hand.points[LITTLE_KNUCKLE])
    return math.atan2(hand.depths[LITTLE_KNUCKLE] - hand.depths[INDEX_KNUCKLE], across)


def _misframed(used: Box, wanted: Box) -> bool:
    shift = math.hypot(used.x - wanted.x, used.y - wanted.y) / wanted.size
    zoom = abs(math.log(used.size / wanted.size))
    return (
        shift > _REFRAME or zoom > 2 * _REFRAME or angle_between(used.angle, wanted.angle) > _SWUNG
    )
