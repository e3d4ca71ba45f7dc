"""Which two hands are one player's."""

import math
from collections.abc import Mapping, Sequence
from itertools import permutations

import numpy as np

from referee.game.pose import Side
from referee.observe.hands.arm import Arm, skin_difference, sleeve_difference
from referee.observe.hands.fit import apart, is_side
from referee.observe.thresholds import MATCHING
from referee.observe.trace import angle_between
from referee.video.frame import Box
from referee.vision.hand import Hand

_USUAL_GAP, _WIDEST_GAP = 1.3, 3.7  # hand lengths between the palms
_WIDEST_SPLAY = math.radians(100)
_DEAREST = 3.6
_AREA = 3.2  # hand lengths


def mean_heading(hands: Sequence[Hand]) -> float:
    return math.atan2(*(sum(f(hand.heading) for hand in hands) for f in (math.sin, math.cos)))


def area_around(hands: Sequence[Hand], reach: float = _AREA) -> Box:
    """An upright square round a player's hands, `reach` hand lengths wide or more."""
    x, y = np.mean([hand.centre for hand in hands], axis=0).tolist()
    length = max(hand.length_px for hand in hands)
    size = max(reach * length, math.dist(hands[0].centre, hands[-1].centre) + 1.8 * length)
    return Box(x, y, size, mean_heading(hands))


def pair_up(
    hands: Sequence[Hand], facing: bool | None, arms: Mapping[Hand, Arm] | None = None
) -> list[dict[Side, Hand]]:
    """Pair what can be paired, likeliest first.

    The left hand is on the left, unless the players are `facing` the camera. None is for a
    player alone, whose hands may lie either way round and any distance apart.
    """
    costs = [
        (_cost(left, right, facing), left, right)
        for left, right in permutations(hands, 2)
        if not arms or _are_one_persons(arms[left], arms[right], left.face is right.face)
    ]
    free, pairs = set(hands), []
    for cost, left, right in sorted(costs, key=lambda entry: entry[0]):
        if cost < _DEAREST and {left, right} <= free:
            free -= {left, right}
            pairs.append({Side.LEFT: left, Side.RIGHT: right})
    return pairs


def _are_one_persons(one: Arm, other: Arm, same_face: bool) -> bool:
    skin = skin_difference(one, [other.skin]) / (1 if same_face else MATCHING.other_face)
    sleeves = [
        sleeve_difference(arm, [partner.sleeve])
        for arm, partner in ((one, other), (other, one))
        if partner.sleeve is not None
    ]
    unlike = math.hypot(skin / MATCHING.skin, min(sleeves, default=0) / MATCHING.sleeve)
    return unlike < MATCHING.odd_pair


def _cost(left: Hand, right: Hand, facing: bool | None) -> float:
    heading, gap = mean_heading([left, right]), apart(left, right)
    x, y = right.centre - left.centre
    across: float = (x * math.cos(heading) + y * math.sin(heading)) / max(math.hypot(x, y), 1)
    across = abs(across) if facing is None else -across if facing else across
    if facing is None:
        gap = min(gap, _USUAL_GAP + 1)
    splay = angle_between(left.heading, right.heading)
    if across < 0.5 or gap > _WIDEST_GAP or splay > _WIDEST_SPLAY:
        return math.inf
    sides = is_side(left, Side.LEFT), is_side(right, Side.RIGHT)
    return (
        -sum(math.log(max(chance, 1e-3)) for chance in sides)
        + max(gap - _USUAL_GAP, 0)
        + 2 * (1 - across)
        + splay
        + 4 * abs(math.log(left.length_px / right.length_px))
    )
