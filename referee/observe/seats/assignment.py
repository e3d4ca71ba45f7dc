"""One assignment of the hands that were just read to the tracks of the whole table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from referee.observe.hands.arm import Arm
from referee.observe.hands.fit import apart, is_side
from referee.observe.hands.gauge import forward
from referee.observe.hands.track import Track
from referee.observe.seats.person import Person
from referee.observe.thresholds import MATCHING
from referee.observe.trace import angle_between
from referee.vision.hand import Hand

_OUT_OF_REACH = 4.5  # hand lengths from its home


@dataclass(frozen=True, slots=True)
class Match:
    person: Person
    track: Track
    hand: Hand
    arm: Arm
    contested: bool
    """Whether it would do nearly as well for someone else who lacks a hand."""


def assign(
    wanting: Sequence[tuple[Person, Track]],
    found: Sequence[tuple[Hand, Arm]],
    size: tuple[int, int],
) -> list[Match]:
    """The matches of least cost in all. A track that no hand suits gets none."""
    costs = np.array([[cost(*one, *other, size) for other in found] for one in wanting])
    costs = costs.reshape(len(wanting), len(found))
    pairs = cheapest(costs, MATCHING.dearest)
    idle = set(range(len(wanting))) - {row for row, _ in pairs}
    return [
        Match(
            *wanting[row],
            *found[column],
            contested=any(
                costs[rival, column] < costs[row, column] + MATCHING.margin
                for rival in idle
                if wanting[rival][0] is not wanting[row][0]
            ),
        )
        for row, column in pairs
    ]


def cost(person: Person, track: Track, hand: Hand, arm: Arm, size: tuple[int, int]) -> float:
    """About the log-odds against this being the track's hand."""
    expected = track.expected
    if math.dist(hand.centre, track.home.centre) > _OUT_OF_REACH * expected.length_px:
        return math.inf
    if not expected.could_be(hand, size):
        return math.inf
    places = [(track.hand, MATCHING.stale * track.lost), (track.home, 0.2), (track.landed, 0.2)]
    way = min(_way(known, hand, track) + extra for known, extra in places if known)
    if MATCHING.per_length * way > MATCHING.dearest:
        return math.inf
    # An arm comes from its shoulder, wherever its hand is.
    shoulder = person.place - MATCHING.arm * expected.length_px * forward(track.home)
    x, y = hand.centre - shoulder
    bend = min(angle_between(hand.heading, h) for h in (math.atan2(x, -y), track.hand.heading))
    if angle_between(hand.heading, track.home.heading) > MATCHING.turned_round:
        bend += math.pi / 2
    partners = (t for t in person.tracks if t is not track and t.is_placed)
    gap = max((apart(hand, t.hand) - apart(track.home, t.home) for t in partners), default=0)
    geometry = (
        MATCHING.per_length * way
        + max(gap - 1, 0)
        + max(bend / MATCHING.bend - 1, 0)
        + abs(math.log(hand.length_px / expected.length_px))
        + MATCHING.other_side * (1 - is_side(hand, track.side))
    )
    if geometry > MATCHING.dearest:
        return math.inf
    return geometry + min(person.looks.unlike(arm, expected.turn(hand)), MATCHING.most_unlike)


def _way(known: Hand, hand: Hand, track: Track) -> float:
    """In hand lengths. Reaching and drawing back count for less than moving aside."""
    ahead = math.sin(track.home.heading), -math.cos(track.home.heading)
    x, y = ((hand.centre - known.centre) / track.expected.length_px).tolist()
    along, across = x * ahead[0] + y * ahead[1], x * ahead[1] - y * ahead[0]
    return math.hypot(MATCHING.reaching * along, across)


def cheapest(costs: NDArray[np.float64], dearest: float) -> list[tuple[int, int]]:
    """Rows with their columns, at the least total cost if a row without one costs `dearest`.

    This is the Hungarian method: each row in turn takes the cheapest chain of swaps.
    """
    rows, real = costs.shape
    costs = np.hstack([np.minimum(costs, 2 * dearest), np.full((rows, rows), dearest)])
    holders = np.full(costs.shape[1], -1)
    prices = np.zeros(costs.shape[1])
    for row in range(rows):
        totals = costs[row] - prices
        via = np.full(len(totals), -1)
        done = np.zeros(len(totals), bool)
        while holders[column := int(np.argmin(np.where(done, np.inf, totals)))] >= 0:
            done[column] = True
            moving = costs[holders[column]] - prices
            onward = totals[column] + moving - moving[column]
            better = ~done & (onward < totals)
            totals[better], via[better] = onward[better], column
        prices[done] += totals[done] - totals[column]
        while via[column] >= 0:
            holders[column], column = holders[via[column]], via[column]
        holders[column] = row
    return sorted((int(row), column) for column, row in enumerate(holders[:real]) if row >= 0)
