"""Whether a hand was aimed like a gun before it came down.

An aimed hand hides its fingers, so the lock proves the pose. What marks an aim is that the hand
was held steady, rolled, swung or pushed away from how it then lay on the table.
"""

import math
from dataclasses import replace
from itertools import groupby

from referee.game.pose import Finger
from referee.game.rules import AIM_S
from referee.observe.span import Span
from referee.ruling.observations import Aim
from referee.table.reel import Reel
from referee.table.track import PLAIN, Sighting, Track, angle_between, apart
from referee.video.frame import Frame
from referee.vision.hand import EDGE_ON, INDEX_TIP, WRIST, Hand
from referee.vision.reader import HandReader

_STEP_S = 0.15
_LOOK_BACK_S = (0.45, 0.6, 0.75, 0.3, 0.9)  # the likeliest first
_REACH = 0.7  # from wrist to index tip, in hand lengths
_ROLLED = 0.83  # of the turn of the same hand on the table
_STILL_READY = 0.55  # of the turn of the same hand while it waits
_PUSHED, _FARTHEST = 0.22, 1.2  # hand lengths
_SWUNG, _SWUNG_ASIDE = math.radians(25), math.radians(50)
_AIMED = 1.2  # the sum of the roll, swing and push, each in the units above
_STEADY, _UNROLLED = math.radians(15), 0.35
_COMING_DOWN_S = 0.15
_ROOMY = 1.7  # hand lengths
_POSSIBLE = 0.15


def could_shoot(hand: Hand) -> bool:
    """Whether a locked hand may be in a Bang pose."""
    folded = 1 - max(hand.open[Finger.RING], hand.open[Finger.LITTLE])
    return min(folded, hand.open[Finger.THUMB], hand.open[Finger.INDEX]) > _POSSIBLE


def is_raised(track: Track, hand: Hand) -> bool:
    """Whether a resting hand looks more like a gun than like a hand on the table."""
    rolled = track.turned(hand) < _ROLLED * _squarest(track)
    return could_shoot(hand) and (rolled or _swing(hand, track.home) > _SWUNG_ASIDE)


def find_aim(track: Track, landed: Hand, span: Span, reel: Reel, reader: HandReader) -> Aim | None:
    """The last steady aim during `span`, which ends when the hand came down as `landed`."""
    if not could_shoot(landed):
        return None
    plain = (s for s in track.sightings if s.hand.presence >= PLAIN)
    sightings = [s for s in plain if span.start_s <= s.time_s < span.end_s - _COMING_DOWN_S]
    for count, back_s in enumerate(_LOOK_BACK_S):
        if count > 1 and not any(_is_aimed(track, s.hand, landed) for s in sightings):
            break
        frame = reel.at(span.end_s - back_s)
        nearest = min(sightings, key=lambda s: abs(s.time_s - frame.time_s), default=track.latest)
        if frame.time_s < span.start_s or abs(nearest.time_s - frame.time_s) < _STEP_S / 3:
            continue
        if hand := _look_round(track, nearest.hand, frame, reader):
            sightings.append(Sighting(frame.time_s, hand, track.stance_of(hand)))
    sightings.sort(key=lambda sighting: sighting.time_s)
    runs = groupby(sightings, lambda sighting: _is_aimed(track, sighting.hand, landed))
    for run in reversed([list(run) for aimed, run in runs if aimed]):
        steady = max(
            ([s for s in run if _is_alike(track, s.hand, one.hand)] for one in run), key=len
        )
        if steady[-1].time_s - steady[0].time_s >= AIM_S - _STEP_S / 2:
            hand = min(steady, key=lambda one: _stray(one.hand, steady)).hand
            # A slanted camera displaces a raised hand, but hardly turns it.
            lowered = replace(hand, points=hand.points + landed.centre - hand.centre)
            points = lowered.reading(reel.newest.size).points
            held = Span(steady[0].time_s - _STEP_S / 2, steady[-1].time_s + _STEP_S / 2)
            return Aim(track.side, held, points[WRIST], points[INDEX_TIP])
    return None


def _look_round(track: Track, near: Hand, frame: Frame, reader: HandReader) -> Hand | None:
    """The hand as it was in an earlier frame, also if it had swung far to either side."""
    hands = []
    for swing in (0.0, -_SWUNG_ASIDE, _SWUNG_ASIDE):
        box = replace(near.box, size=_ROOMY * track.length_px, angle=near.heading + swing)
        hand = track.look(frame, reader, box if swing else near.box)
        if hand and apart(hand, near) < _FARTHEST:
            hands.append(hand)
            if hand.presence >= PLAIN:
                break
    return max(hands, key=lambda hand: hand.presence, default=None)


def _is_aimed(track: Track, hand: Hand, landed: Hand) -> bool:
    if apart(hand, landed) > _FARTHEST:
        return False
    if -track.turned(hand) > _STILL_READY * _squarest(track):
        return _swing(hand, landed) > _SWUNG_ASIDE
    rolled = max(1 - track.turned(hand) / max(track.turned(landed), EDGE_ON), 0) / (1 - _ROLLED)
    return rolled + _swing(hand, landed) / _SWUNG + apart(hand, landed) / _PUSHED > _AIMED


def _is_alike(track: Track, one: Hand, other: Hand) -> bool:
    return _swing(one, other) < _STEADY and abs(track.turned(one) - track.turned(other)) < _UNROLLED


def _squarest(track: Track) -> float:
    """How squarely the camera sees this hand when it lies flat."""
    return max(abs(track.turned(track.home)), 2 * EDGE_ON)


def _stray(hand: Hand, others: list[Sighting]) -> float:
    """How badly one reading's index finger stands for the aim of them all."""
    hidden = math.pi * (_reach(hand) < _REACH)
    return hidden + sum(_swing(hand, other.hand) for other in others) / len(others)


def _reach(hand: Hand) -> float:
    return math.dist(hand.points[WRIST], hand.points[INDEX_TIP]) / hand.length_px


def _swing(one: Hand, other: Hand) -> float:
    return angle_between(one.heading, other.heading)
