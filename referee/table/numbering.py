"""The order of the seats."""

import math
from collections.abc import Sequence

from referee.game.lock import Point

_AS_NEAR = 0.05


def seat_order(places: Sequence[Point]) -> list[int]:
    """Indices of the places: first the one nearest the bottom centre, then clockwise.

    Of two that are about as near, the right one is first.
    """
    if not places:
        return []
    indices = range(len(places))
    distances = [math.dist(place, (0.5, 1.0)) for place in places]
    nearest = sorted(indices, key=distances.__getitem__)[:2]
    rivals = [i for i in nearest if distances[i] - distances[nearest[0]] <= _AS_NEAR]
    first = max(rivals, key=lambda i: places[i][0])
    bearings = [math.atan2(y - 0.5, x - 0.5) for x, y in places]
    return sorted(indices, key=lambda i: (bearings[i] - bearings[first]) % math.tau)
