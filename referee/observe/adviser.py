"""What is wrong with the picture, if anything."""

import math
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np

from referee.observe.advice import Advice
from referee.observe.camera.moments import Moment, Moments
from referee.observe.hands.search import stirring
from referee.observe.profile import Profile
from referee.observe.seats.person import Person
from referee.observe.seats.roster import Roster
from referee.observe.thresholds import ADVISING, LIGHT
from referee.video.frame import Box, Frame
from referee.vision.hand import INDEX_KNUCKLE, LITTLE_KNUCKLE, WRIST, Hand
from referee.vision.light import TOO_DARK, brightness

_CHECK_S = 0.95
_RECENT_CHECKS = 3
_SLANTS = 30
_RECENT_SHARE, _OVERALL_SHARE = 0.6, 0.3


class Adviser:
    def __init__(self, profile: Profile) -> None:
        self._facing = profile.facing
        self._recent: deque[set[Advice]] = deque(maxlen=_RECENT_CHECKS)
        self._counts: Counter[Advice] = Counter()
        self._slants: deque[float] = deque(maxlen=_SLANTS)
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

    @property
    def is_low(self) -> bool:
        """Whether the camera looks at the table from low down."""
        return bool(self._slants) and fmean(self._slants) > ADVISING.steepest_slant

    def step(self, moments: Moments, roster: Roster) -> None:
        now = moments.newest
        if now.time_s - self._checked_s >= _CHECK_S:
            since = moments.between(self._checked_s)
            seated = [person for person in roster.people if person.key in roster.seated]
            faults = {*_camera_faults(moments, since), *self._hand_faults(now, seated)}
            if not roster.people and _is_busy(since):
                faults.add(Advice.NO_HANDS)
            self._checked_s, self._checks = now.time_s, self._checks + 1
            self._recent.append(faults)
            self._counts.update(faults)

    def _hand_faults(self, now: Moment, seated: Sequence[Person]) -> Iterator[Advice]:
        frame = now.frame
        assert frame is not None
        width, height = frame.size
        hands = [hand for person in seated for hand in person.hands]
        boxes = [hand.box for hand in hands] or [Box(width / 2, height / 2, max(frame.size))]
        if min(brightness(frame, box) for box in boxes) < TOO_DARK:
            yield Advice.DARK
        if any(person.length_px < ADVISING.smallest_hand_px for person in seated):
            yield Advice.SMALL_HANDS
        waiting = [track.home for person in seated for track in person.tracks]
        # One player's palms can slope by habit; it takes several to tell the camera's angle.
        if len(seated) > 1 and not self._facing:
            self._slants.append(_slant([t.landed or t.home for p in seated for t in p.tracks]))
        if self.is_low:
            yield Advice.LOW_ANGLE
        if len(hands) < len(waiting) or any(_is_cut(hand, frame) for hand in hands):
            yield Advice.HAND_OUT_OF_VIEW


def _camera_faults(moments: Moments, since: Sequence[Moment]) -> Iterator[Advice]:
    if np.quantile([moment.step_s for moment in since], 0.75) > ADVISING.slowest_frame_s:
        yield Advice.LOW_FRAME_RATE
    if moments.bands.strength > LIGHT.flicker:
        yield Advice.FLICKER
    if moments.focus.blurred_s > since[0].time_s or moments.focus.sharpness < ADVISING.softest:
        yield Advice.OUT_OF_FOCUS


def _is_busy(since: Sequence[Moment]) -> bool:
    """Whether something moves in the picture."""
    width, height = since[-1].size
    return stirring(since, Box(width / 2, height / 2, max(width, height)), ()) > ADVISING.busy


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
