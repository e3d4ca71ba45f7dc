"""Looking for the hands that a person has lost."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from referee.observe.camera.moments import Moments
from referee.observe.hands.fit import apart, is_same
from referee.observe.hands.gauge import forward
from referee.observe.hands.search import hands_in, stirring
from referee.observe.hands.track import Track
from referee.observe.seats.pairing import area_around
from referee.observe.seats.person import Person
from referee.observe.thresholds import FOLLOWING
from referee.video.frame import Box
from referee.vision.hand import Hand
from referee.vision.reader import HandReader

_REACH, _AHEAD = 4.0, 0.5  # hand lengths: the side of the area searched, and how far forward
_SWAYS = (0.0, 0.5, 0.0, -0.5)  # the detector misses a hand at one angle and finds it at another
_STIRRED = 0.04  # of a square hand length
_SLAMS = (0.7, 1.3)  # hand lengths toward the middle
_NEAR = 0.3  # hand lengths between two places that one reading covers


def is_worth_searching(
    person: Person, moments: Moments, taken: Sequence[Hand], hurried: bool
) -> bool:
    """Soon after anything has moved there, and now and then in any case."""
    now = moments.newest
    lost = [track for track in person.tracks if track.lost or not track.own]
    if now.blurred or all(track.is_covered(now) for track in lost):
        return False
    waited_s = now.time_s - person.searched_s
    if waited_s < FOLLOWING.search_s * (1 + hurried):
        return False
    if waited_s >= FOLLOWING.idle_search_s or person.searches < 2:
        return True
    since = moments.between(person.searched_s - FOLLOWING.step_s)
    return stirring(since, _area(person), taken) > _STIRRED / _REACH**2


def search(
    reader: HandReader, person: Person, moments: Moments, taken: Sequence[Hand]
) -> list[Hand]:
    """Read where each hand usually is, which finds what the detector misses; then ask that."""
    frame = moments.newest.frame
    assert frame is not None
    found: list[Hand] = []
    lost = [track for track in person.tracks if track.lost or not track.own]
    for track in lost:
        for place in _usual_places(track, person, moments, [*taken, *found]):
            hand = track.expected.read(reader, frame, track.expected.box(place), retry=False)
            new = hand and not any(is_same(hand, other) for other in [*taken, *found])
            if hand and new and track.expected.is_plain(hand):
                found.append(hand)
                break
    if len(found) < len(lost):
        area = _area(person)
        if person.searches % 2 and any(apart(track.hand, track.home) > 1 for track in lost):
            area = area_around([track.hand for track in person.tracks], _REACH)
        area = replace(area, angle=area.angle + _SWAYS[person.searches % len(_SWAYS)])
        found += hands_in(reader, frame, area, [*taken, *found])
    return found


def _usual_places(
    track: Track, person: Person, moments: Moments, taken: Sequence[Hand]
) -> list[Hand]:
    """Those in which something has changed since the last search."""
    places: list[Hand] = []
    since_s = max(person.searched_s - FOLLOWING.step_s, moments.newest.time_s - FOLLOWING.moving_s)
    since = moments.between(since_s)
    idle = (
        moments.newest.time_s - person.searched_s >= FOLLOWING.idle_search_s or not person.searches
    )
    # Hands that land far from home do so side by side.
    beside = [
        replace(track.home, points=track.home.points + partner.hand.centre - partner.home.centre)
        for partner in person.tracks
        if not partner.lost and partner.turned
    ]
    middle = np.divide(moments.newest.size, 2) - person.place
    way = forward(track.home) + middle / (np.linalg.norm(middle) + 1e-9)
    way *= track.expected.length_px / (np.linalg.norm(way) + 1e-9)
    slams = [
        replace(track.home, points=np.float32(reach * way) + track.home.points) for reach in _SLAMS
    ]
    for place in filter(None, (*beside, track.landed, track.home, track.hand, *slams)):
        if all(apart(place, other) > _NEAR for other in [*places, *taken]):
            box = replace(place.box, size=place.length_px)
            if (idle and place not in slams) or stirring(since, box, ()) > _STIRRED:
                places.append(place)
    return places


def _area(person: Person) -> Box:
    homes = [track.home for track in person.tracks]
    area = area_around(homes, _REACH)
    x, y = _AHEAD * person.length_px * forward(homes[0])
    return replace(area, x=area.x + x, y=area.y + y, angle=math.remainder(area.angle, math.tau))
