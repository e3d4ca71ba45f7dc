"""Where dealt cards land: as large as possible, and never on one another."""

import math
import random
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

from pygame import Rect, Vector2

from referee.draw.primitives.layout import grid
from referee.draw.primitives.sketch import Xy

CARD_ASPECT = 63 / 88
_DIAGONAL = math.hypot(1, CARD_ASPECT)  # in card heights
_ROOM = 1.05  # a card keeps this much more than its own size free
_SPREAD = 1.15  # cards at an angle lie further apart, where there is room


@dataclass(frozen=True, slots=True)
class Placement:
    centre: Xy
    height_px: float
    angle: float = 0.0
    """Degrees, clockwise."""

    def reach_px(self, direction: Vector2) -> float:
        """How far the card extends from its centre, along a direction of length 1."""
        across, along = direction.rotate(-self.angle)
        return self.height_px * (abs(across) * CARD_ASPECT + abs(along)) / 2


def arranged(count: int, rect: Rect, seed: int | None = None) -> list[Placement]:
    """Places for a deal, in reading order: upright, or with a seed at any angle."""
    if not count or min(rect.size) < 1:
        return []
    width, height = (CARD_ASPECT, 1.0) if seed is None else (_DIAGONAL, _DIAGONAL)

    def height_px(across: int) -> float:
        return min(rect.w / across / width, rect.h / math.ceil(count / across) / height)

    across = max(range(1, count + 1), key=lambda across: (height_px(across), -across))
    cell_px, down = height_px(across), math.ceil(count / across)
    spread = 1.0 if seed is None else _SPREAD
    table = Rect(0, 0, across * width * cell_px * spread, down * height * cell_px * spread)
    table = table.move_to(center=rect.center).clip(rect)
    centres = tuple((float(c.centerx), float(c.centery)) for c in grid(table, count, across))
    if seed is None:
        return [Placement(centre, cell_px / _ROOM) for centre in centres]
    return list(_thrown(centres, cell_px, (rect.x, rect.y, rect.w, rect.h), seed))


def angles(count: int, seed: int | None) -> list[float]:
    """Those of `arranged`."""
    rng = random.Random(seed)
    return [0.0 if seed is None else 360 * rng.random() for _ in range(count)]


@lru_cache(maxsize=16)
def _thrown(
    centres: tuple[Xy, ...], safe_px: float, bounds: tuple[int, int, int, int], seed: int
) -> list[Placement]:
    turned = zip(centres, angles(len(centres), seed), strict=True)
    throw = [Placement(centre, safe_px, angle) for centre, angle in turned]
    height_px = safe_px * _growth(throw, Rect(bounds)) / _ROOM
    return [replace(place, height_px=height_px) for place in throw]


def _growth(throw: list[Placement], rect: Rect) -> float:
    """By how much the cards can grow before one touches another, or the edge."""
    limits = [_growth_apart(one, other) for one, other in combinations(throw, 2)]
    for place in throw:
        x, y = place.centre
        limits.append(min(x - rect.left, rect.right - x) / place.reach_px(Vector2(1, 0)))
        limits.append(min(y - rect.top, rect.bottom - y) / place.reach_px(Vector2(0, 1)))
    return min(limits)


def _growth_apart(one: Placement, other: Placement) -> float:
    """Two rectangles are apart as long as there is a gap along one of their sides."""
    apart = Vector2(other.centre) - one.centre
    sides = (Vector2(1, 0).rotate(place.angle + turn) for place in (one, other) for turn in (0, 90))
    return max(abs(apart.dot(side)) / (one.reach_px(side) + other.reach_px(side)) for side in sides)
