"""Whether a hand was aimed like a gun before it came down."""

import math
from itertools import groupby

import numpy as np

from referee.game.pose import Finger
from referee.table.observations import Aim, Span
from referee.table.reel import Reel
from referee.table.track import Sighting, Track, angle_between, apart
from referee.vision.hand import INDEX_TIP, WRIST, Hand
from referee.vision.reader import HandReader

AIM_S = 0.3
_LOOK_BACK_S = (0.3, 0.45, 0.6, 0.75, 0.9)
_STEP_S = 0.15
_REACH = 0.65  # from wrist to index tip, in hand lengths
_ROLLED = 0.75  # of the turn of the same hand on the table
_PUSHED = 0.2  # hand lengths
_SWUNG = math.radians(22)
_SWUNG_ASIDE = math.radians(50)
_STEADY = math.radians(15)


def could_shoot(hand: Hand) -> bool:
    """Whether a locked hand may be in a Bang pose."""
    folded = max(hand.open[Finger.RING], hand.open[Finger.LITTLE]) < 0.85
    return folded and min(hand.open[Finger.THUMB], hand.open[Finger.INDEX]) > 0.15


def points_a_finger(hand: Hand) -> bool:
    """An aimed hand hides its other fingers, so only the index is asked for."""
    reach = math.dist(hand.points[WRIST], hand.points[INDEX_TIP]) / hand.length_px
    return reach > _REACH and min(hand.open[Finger.RING], hand.open[Finger.LITTLE]) < 0.9


def find_aim(track: Track, landed: Hand, span: Span, reel: Reel, reader: HandReader) -> Aim | None:
    """The last steady aim during `span`, which ends when the hand came down as `landed`."""
    if not could_shoot(landed):
        return None
    sightings = [s for s in track.sightings if span.start_s <= s.time_s < span.end_s]
    for back_s in _LOOK_BACK_S:
        frame = reel.at(span.end_s - back_s)
        nearest = min(track.sightings, key=lambda s: abs(s.time_s - frame.time_s))
        if frame.time_s < span.start_s or abs(nearest.time_s - frame.time_s) < _STEP_S / 3:
            continue
        if hand := track.look(frame, reader, nearest.hand.box):
            sightings.append(Sighting(frame.time_s, hand, track.stance_of(hand)))
    sightings.sort(key=lambda sighting: sighting.time_s)
    runs = groupby(sightings, lambda sighting: _is_aimed(track, sighting.hand, landed))
    for run in reversed([list(run) for aimed, run in runs if aimed]):
        middle = sorted(run, key=lambda s: math.remainder(_line(s.hand) - landed.heading, math.tau))
        hand = middle[len(run) // 2].hand
        steady = [s.time_s for s in run if angle_between(_line(s.hand), _line(hand)) < _STEADY]
        held = Span(steady[0] - _STEP_S / 2, steady[-1] + _STEP_S / 2)
        if held.end_s - held.start_s >= AIM_S + _STEP_S / 3:
            points = hand.reading(reel.newest.size).points
            return Aim(track.side, held, points[WRIST], points[INDEX_TIP])
    return None


def is_raised(track: Track, hand: Hand) -> bool:
    """Whether a resting hand looks more like a gun than like a hand on the table."""
    flat = max(-track.turned(track.home), 0.5)
    return points_a_finger(hand) and track.turned(hand) < _ROLLED * flat


def _is_aimed(track: Track, hand: Hand, landed: Hand) -> bool:
    if not points_a_finger(hand):
        return False
    swung = angle_between(_line(hand), _line(landed))
    if track.turned(hand) < -0.35:  # still on the face on which players fold
        return swung > _SWUNG_ASIDE
    rolled = track.turned(hand) < _ROLLED * track.turned(landed)
    return rolled or swung > _SWUNG or apart(hand, landed) > _PUSHED


def _line(hand: Hand) -> float:
    x, y = np.subtract(hand.points[INDEX_TIP], hand.points[WRIST])
    return math.atan2(x, -y)
