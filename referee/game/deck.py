"""Seeded deals from a deck of four of each card."""

import random
from collections.abc import Sequence

from referee.game.cards import CARDS, Card
from referee.game.pose import Pose
from referee.game.target import target_of

ROUNDS = 10
COPIES = 4
_RUDE_POSES = (Pose.parse("00100"), Pose.parse("10100"))


def is_rude(cards: Sequence[Card]) -> bool:
    """Whether the target raises a middle finger alone."""
    return any(pose in _RUDE_POSES for pose in target_of(cards))


def deal_game(seed: int | str, *, allow_rude: bool = False) -> tuple[tuple[Card, ...], ...]:
    """The cards of the ten rounds, N in round N, all from one shuffled deck."""
    rng = random.Random(seed)
    while True:
        # Only `random()` is promised to give the same numbers in every version of Python.
        deck = sorted(CARDS * COPIES, key=lambda _: rng.random())
        deals = tuple(tuple(deck.pop() for _ in range(n)) for n in range(1, ROUNDS + 1))
        if allow_rude or not any(map(is_rude, deals)):
            return deals
