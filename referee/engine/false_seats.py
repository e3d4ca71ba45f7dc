"""Leaving out of the observations those seats that people said are no player's."""

import math
from collections.abc import Collection, Iterable
from dataclasses import replace

from referee.game.lock import Point
from referee.ruling.observations import Observations

_SAME_PLACE = 0.06  # of the picture: a second analysis finds a seat this near to where it was


def keys_at(observations: Observations, places: Iterable[Point]) -> set[int]:
    """The key of the seat at each of these places, where there is one."""
    keys: set[int] = set()
    for place in places:
        others = (seat for seat in observations.seats if seat.key not in keys)
        distances = ((math.dist(place, (seat.x, seat.y)), seat.key) for seat in others)
        distance, key = min(distances, default=(math.inf, 0))
        if distance <= _SAME_PLACE:
            keys.add(key)
    return keys


def without(observations: Observations, keys: Collection[int]) -> Observations:
    """Without the seats of these keys. Those after them move up."""
    if not keys:
        return observations
    kept = (seat for seat in observations.seats if seat.key not in keys)
    seats = tuple(replace(seat, number=number) for number, seat in enumerate(kept, 1))
    return replace(observations, seats=seats)
