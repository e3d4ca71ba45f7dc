"""A seat's flips: landmarks say that both hands are turned over, and motion says since when."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean

from referee.game.lock import Reading
from referee.game.pose import Pair, Side
from referee.game.rules import HOLD_S
from referee.observe.span import Span
from referee.ruling.observations import Aim, Flip
from referee.table.guns import find_aim, is_raised
from referee.table.held import Glance, as_readings
from referee.table.landing import Landing
from referee.table.track import Stance, Track, apart, is_fist, is_side
from referee.vision.hand import EDGE_ON, Hand

_LOOK_BACK_S = 0.9  # from the first reading of turned hands to before they began to turn
_AWAY_S = 0.4  # a hand unseen for this long no longer lies where it locked
_TURN_S = 0.3  # a hand can still read as ready this long after it began to turn
_SETTLE_S = 0.04
_REACHING = 1.3  # hand lengths from its place: dealing, not locking
_LINGER_S = 1.5  # hands that moved about turned over for longer were busy with something else
_SLIDING, _ROLLING = 0.18, 0.5  # during the hold: hand lengths, and `Track.turned`
_DRIFT_S, _GENTLE = 0.9, 0.35  # the longest and, against the turn, the fastest drift
_LEFT_BOX = 0.3  # of its side
# What makes a new flip of hands that already lie turned over:
_SHIFTED, _ROLLED, _FINGER_MOVED = 0.15, 0.15, 0.7  # hand lengths, `Track.turned`, probability


class FlipWatch:
    def __init__(self, tracks: Sequence[Track]) -> None:
        self.flips: tuple[Flip, ...] = ()
        self._tracks = tracks
        self._ready_s: dict[Side, float] = {}  # when each hand was first ready since the last lock
        self._last_ready_s = {track.side: -math.inf for track in tracks}
        self._armed: set[Side] = set()
        self._has_been_ready = False
        self._after_s = -math.inf  # no flip ends before this
        self._landing: Landing | None = None
        self._unturned_s = self._tried_s = 0.0
        self._drift: tuple[float, float] | None = None  # a turn's end and speed, if hands slid on
        self._landed: list[Hand] = []

    def step(self, glance: Glance) -> None:
        now_s = glance.reel.now_s
        self._arm(now_s)
        if not self._lie_down():
            self._landing = None
            return
        if self._landing is None and not self._is_news():
            return
        if self._landing is None or self._left_boxes(self._landing):
            self._tried_s = now_s
            # One reading can be wrong, so go back to where both hands were last ready.
            self._after_s = max(self._after_s, min(self._last_ready_s.values()) - _TURN_S)
            since_s = min(now_s - _LOOK_BACK_S, self._after_s)
            start_s = max(since_s, self.flips[-1].time_s if self.flips else 0)
            self._landing = Landing([track.box for track in self._tracks], start_s)
        landing = self._landing
        landing.extend(glance.reel)
        rest_s = landing.rest_s(self._after_s)
        if rest_s is not None:
            self._confirm(glance, landing, rest_s, timed=True)
        elif now_s - self._tried_s >= (3 * HOLD_S if landing.moved else HOLD_S):
            self._confirm(glance, landing, now_s - HOLD_S, timed=False)

    def _arm(self, now_s: float) -> None:
        for track in self._tracks:
            if track.stance is Stance.READY:
                if track.side not in self._armed or track.side not in self._ready_s:
                    self._ready_s[track.side] = track.latest.time_s
                self._armed.add(track.side)
                self._last_ready_s[track.side] = track.latest.time_s
            elif track.lost_s is not None and now_s - track.lost_s >= _AWAY_S:
                self._armed.add(track.side)
        if any(track.stance is not Stance.TURNED for track in self._tracks):
            self._unturned_s = now_s
        self._has_been_ready |= len(self._ready_s) == len(self._tracks)

    def _lie_down(self) -> bool:
        stances = {track.stance for track in self._tracks}
        if stances & {Stance.READY, Stance.UNSEEN}:
            return False
        return Stance.TURNED in stances or all(is_fist(track.hand) for track in self._tracks)

    def _is_news(self) -> bool:
        """Whether the hands have turned, shifted or changed pose since the last flip."""
        if len(self._armed) == len(self._tracks) or not self._landed:
            return True
        return any(
            apart(track.hand, landed) > _SHIFTED
            or abs(track.turned(track.hand) - track.turned(landed)) > _ROLLED
            or _differ(track.hand, landed)
            for track, landed in zip(self._tracks, self._landed, strict=True)
            if track.latest.time_s > self._after_s and track.stance is not Stance.UNCLEAR
        )

    def _left_boxes(self, landing: Landing) -> bool:
        return any(
            math.hypot(track.box.x - box.x, track.box.y - box.y) > _LEFT_BOX * box.size
            for track, box in zip(self._tracks, landing.boxes, strict=True)
        )

    def _confirm(self, glance: Glance, landing: Landing, rest_s: float, timed: bool) -> None:
        """Report a flip at `rest_s`, if the hands then stayed in place and are turned over."""
        hold = Span(rest_s + _SETTLE_S, rest_s + HOLD_S)
        self._after_s, self._tried_s = hold.start_s, glance.reel.now_s
        for index, track in enumerate(self._tracks):
            if self._last_ready_s[track.side] > hold.start_s and _was_ready(track, hold, glance):
                return
            if not landing.is_still(index, hold) and _slides(track, hold, glance):
                if timed and (self._drift is None or rest_s - self._drift[0] > _DRIFT_S):
                    self._drift = rest_s, landing.peak(Span(rest_s - _TURN_S, rest_s))
                return
        held = [(track, glance.read_held(track, hold)) for track in self._tracks]
        own = fmean(is_side(hand, track.side) for track, hand in held) > 0.5
        if not (own and all(_is_down(track, hand) for track, hand in held)):
            return
        aims = tuple(self._aims(glance, held, rest_s))
        armed = timed and self._is_a_lock(rest_s, aimed=bool(aims))
        readings = as_readings(held, glance.reel.newest.size)
        raised = all(is_raised(track, hand) for track, hand in held)
        if armed or aims or self._armed or not self._repeats(readings):
            time_s = rest_s if aims else self._turn_end_s(landing, rest_s)
            self.flips += (Flip(round(time_s, 3), readings, armed, raised, aims),)
        if not armed:  # after an armed flip the hands may yet turn out to be guns, and come down
            self._ready_s.clear()
        self._armed.clear()
        self._after_s = hold.end_s
        self._landing, self._landed = None, [hand for _, hand in held]

    def _is_a_lock(self, rest_s: float, aimed: bool) -> bool:
        """Whether both hands were ready, and then went straight to the table in their own place."""
        promptly = aimed or rest_s - self._unturned_s <= _LINGER_S
        near = all(track.strayed < _REACHING for track in self._tracks)
        return promptly and near and self._has_been_ready and len(self._armed) == len(self._tracks)

    def _turn_end_s(self, landing: Landing, rest_s: float) -> float:
        """Real hands can drift on after they have turned. That does not make their lock later."""
        if self._drift is None or rest_s - self._drift[0] > _DRIFT_S:
            return rest_s
        turned_s, turn_speed = self._drift
        return turned_s if landing.peak(Span(turned_s, rest_s)) < _GENTLE * turn_speed else rest_s

    def _aims(self, glance: Glance, held: list[tuple[Track, Hand]], rest_s: float) -> Iterator[Aim]:
        for track, hand in held:
            span = Span(self._ready_s.get(track.side, rest_s), rest_s)
            if aim := find_aim(track, hand, span, glance.reel, glance.reader):
                yield aim

    def _repeats(self, readings: Pair[Reading]) -> bool:
        if not self.flips:
            return False
        last = self.flips[-1]
        return not last.raised and not any(map(_differ, last.hands, readings))


def _differ(one: Hand | Reading, other: Hand | Reading) -> bool:
    return any(abs(a - b) > _FINGER_MOVED for a, b in zip(one.open, other.open, strict=True))


def _is_down(track: Track, hand: Hand) -> bool:
    """Whether the hand is turned over. A fist may land on its side."""
    return track.turned(hand) > (-EDGE_ON if is_fist(hand) else 0)


def _was_ready(track: Track, hold: Span, glance: Glance) -> bool:
    frame = glance.reel.at((hold.start_s + hold.end_s) / 2)
    hand = track.look(frame, glance.reader, track.box)
    return hand is None or track.stance_of(hand) is not Stance.TURNED


def _slides(track: Track, hold: Span, glance: Glance) -> bool:
    """Whether the palm travels or rolls during the hold. Fingers may fidget."""
    frames = glance.reel.between(hold.start_s, hold.end_s)
    views = (frames[0], frames[len(frames) // 2], frames[-1])
    hands = filter(None, (track.look(frame, glance.reader, track.box) for frame in views))
    return any(
        apart(one, other) / _SLIDING + abs(track.turned(one) - track.turned(other)) / _ROLLING > 1
        for one, other in combinations(hands, 2)
    )
