"""The order of the seats."""

import math
from collections.abc import Sequence
from statistics import fmean

from referee.game.lock import Point

_AS_NEAR = 0.05
_ROW = 0.15  # seats that spread less than this sit side by side
_ABOVE_A_ROW = 0.3  # so that hands held up at a laptop, at about mid-height, keep one order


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
    pivot_x, pivot_y = _pivot(places)
    bearings = [math.atan2(y - pivot_y, x - pivot_x) for x, y in places]
    return sorted(indices, key=lambda i: (bearings[i] - bearings[first]) % math.tau)


def _pivot(places: Sequence[Point]) -> Point:
    """The middle of the table, which need not be that of the picture."""
    xs, ys = zip(*places, strict=True)
    if max(ys) - min(ys) < _ROW:
        return fmean(xs), _ABOVE_A_ROW
    return (fmean(xs) if max(xs) - min(xs) >= _ROW else 0.5), fmean(ys)
