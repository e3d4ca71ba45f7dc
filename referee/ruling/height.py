"""Whether hands that were turned over went up or came down.

One camera does not see height, so three witnesses are heard: hands that come down shrink, move
toward the middle of the picture, and stop wavering.
"""

import enum
import math
from collections.abc import Mapping
from statistics import fmean, geometric_mean

from referee.game.pose import Side
from referee.observe.thresholds import GESTURES, HEIGHT
from referee.observe.trace import Glimpse, HoldAnswer, HoldQuestion

_LEAST_SWAY = HEIGHT.still / 3


class Descent(enum.Enum):
    ROSE = enum.auto()
    NONE = enum.auto()
    LEVEL = enum.auto()
    """They moved together, but no change of height was made out."""
    MAYBE = enum.auto()
    CAME_DOWN = enum.auto()


def sway_of(hands: HoldAnswer) -> float:
    """Of both hands. A neighbour who brushes one of them adds little to this mean."""
    return geometric_mean(max(hand.sway, _LEAST_SWAY) for hand in hands.values())


def descent(answer: HoldAnswer, question: HoldQuestion) -> Descent:
    """What the hands did between the `before` of a hold and the hold."""
    before = {side: hand.before for side, hand in answer.items() if hand.before}
    if len(before) < len(answer):
        return Descent.NONE if question.before_s is None else Descent.LEVEL
    pairs = [(before[side].glimpse, answer[side].glimpse) for side in answer]
    # Folding a finger changes a hand's spread far more than height does.
    shrinks = [math.log(a.spread / b.spread) for a, b in pairs if not a.is_refolded(b)]
    shrink = sum(_witness(share / HEIGHT.shrink) for share in shrinks) / len(pairs)
    inward = fmean(
        _witness((a.off_centre - b.off_centre) / b.length / HEIGHT.inward) for a, b in pairs
    )
    seen = shrink + inward
    then, now = sway_of(before), sway_of(answer)
    stilled = then > max(HEIGHT.still, HEIGHT.stiller * now)
    # Guns that are drawn back to land move outward too, but they stop wavering.
    in_the_air = now > (HEIGHT.wavering if stilled else HEIGHT.still)
    if in_the_air and seen - (now > HEIGHT.stiller * then) < -HEIGHT.plain:
        return Descent.ROSE
    if shrink < -HEIGHT.maybe:
        # Hands that grow have not come down, unless a slanted camera saw them foreshortened.
        levelled = fmean(b.turn - a.turn for a, b in pairs) > GESTURES.rolled / 2
        landed = now < HEIGHT.still and then > HEIGHT.wavering and inward > HEIGHT.hint
        return Descent.MAYBE if landed and levelled else Descent.NONE
    score = (
        seen
        + stilled * HEIGHT.one_witness
        - (then < HEIGHT.still)
        - (now > max(HEIGHT.wavering, then))
    )
    if seen < HEIGHT.hint or score < HEIGHT.maybe:
        refolded = not shrinks
        return Descent.NONE if refolded else Descent.LEVEL
    fitted = all(hand.glimpse.plain or hand.glimpse.is_fist for hand in answer.values())
    return Descent.CAME_DOWN if score >= HEIGHT.plain and fitted else Descent.MAYBE


def has_risen(before: Mapping[Side, Glimpse], now: Mapping[Side, Glimpse]) -> bool:
    """Whether both hands have gone far outward, as they do when they are lifted high."""
    return all(
        now[side].off_centre - hand.off_centre > HEIGHT.risen * hand.length
        for side, hand in before.items()
    )


def _witness(strength: float) -> float:
    return min(max(strength, -HEIGHT.one_witness), HEIGHT.one_witness)
