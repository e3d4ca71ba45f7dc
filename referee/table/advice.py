"""What is wrong with the picture, if anything."""

import math
from collections import Counter, deque
from collections.abc import Iterator, Sequence

import numpy as np

from referee.observe.advice import Advice
from referee.observe.profile import Profile
from referee.table.reel import Reel
from referee.table.watch import SeatWatch
from referee.video.frame import Box, Frame
from referee.vision.hand import INDEX_KNUCKLE, LITTLE_KNUCKLE, WRIST, Hand
from referee.vision.light import TOO_DARK, brightness

SMALLEST_HAND_PX = 70
_SLOWEST_FRAME_S = 1 / 13
_CHECK_S = 0.95
_RECENT_CHECKS = 3
_RECENT_SHARE, _OVERALL_SHARE = 0.6, 0.3
_STEEPEST_SLANT = math.radians(22)  # what palms show when the camera is about 50 degrees up


class Adviser:
    def __init__(self, profile: Profile) -> None:
        self._facing = profile.facing
        self._recent: deque[set[Advice]] = deque(maxlen=_RECENT_CHECKS)
        self._counts: Counter[Advice] = Counter()
        self._checks = 0
        self._checked_s = -_CHECK_S

    @property
    def recent(self) -> frozenset[Advice]:
        """What has been wrong for the last few seconds."""
        counts = Counter(advice for check in self._recent for advice in check)
        return frozenset(a for a in counts if counts[a] > _RECENT_SHARE * _RECENT_CHECKS)

    @property
    def overall(self) -> frozenset[Advice]:
        """What was wrong for much of the time."""
        return frozenset(a for a, n in self._counts.items() if n > _OVERALL_SHARE * self._checks)

    def step(self, reel: Reel, seats: Sequence[SeatWatch]) -> None:
        if reel.now_s - self._checked_s >= _CHECK_S:
            self._checked_s, self._checks = reel.now_s, self._checks + 1
            self._recent.append(set(self._faults(reel, seats)))
            self._counts.update(self._recent[-1])

    def _faults(self, reel: Reel, seats: Sequence[SeatWatch]) -> Iterator[Advice]:
        frame = reel.newest
        width, height = frame.size
        hands = [hand for seat in seats for hand in seat.hands]
        boxes = [hand.box for hand in hands] or [Box(width / 2, height / 2, max(frame.size))]
        if min(brightness(frame, box) for box in boxes) < TOO_DARK:
            yield Advice.DARK
        if reel.frame_s > _SLOWEST_FRAME_S:
            yield Advice.LOW_FRAME_RATE
        if any(seat.length_px < SMALLEST_HAND_PX for seat in seats):
            yield Advice.SMALL_HANDS
        waiting = [track.home for seat in seats for track in seat.tracks]
        # One player's palms can slope by habit; it takes several to tell the camera's angle.
        if len(seats) > 1 and not self._facing and _slant(waiting) > _STEEPEST_SLANT:
            yield Advice.LOW_ANGLE
        missing = len(hands) < sum(len(seat.tracks) for seat in seats)
        if missing or any(_is_cut(hand, frame) for hand in hands):
            yield Advice.HAND_OUT_OF_VIEW


def _slant(hands: Sequence[Hand]) -> float:
    """How far the palms, on average, recede towards the top of the picture."""
    total = np.zeros(3)
    for hand in hands:
        points = np.column_stack([hand.points, hand.depths])
        normal = np.cross(*(points[[INDEX_KNUCKLE, LITTLE_KNUCKLE]] - points[WRIST]))
        total += normal / math.copysign(float(np.linalg.norm(normal)) + 1e-9, normal[2])
    return math.atan2(total[1], total[2])


def _is_cut(hand: Hand, frame: Frame) -> bool:
    fingers = hand.points[1:]
    return bool(np.any((fingers < 0) | (fingers > frame.size)))
