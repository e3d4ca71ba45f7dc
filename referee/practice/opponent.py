"""The computer that races the player in Classic."""

import random
from typing import NamedTuple

from referee.game.lock import Lock, Reading, Round
from referee.game.pose import Finger, Pair, Side
from referee.game.rules import Player
from referee.records.plan import Opponent

PLAYER_SEAT = 1
COMPUTER = Player(2, "Computer", y=0.0)


class _Pace(NamedTuple):
    base_s: float
    card_s: float
    slips: float
    """The share of rounds that it gets wrong."""


_PACES = {
    Opponent.SLOW: _Pace(3.0, 1.3, 0.25),
    Opponent.STEADY: _Pace(2.0, 0.8, 0.15),
    Opponent.FAST: _Pace(1.2, 0.45, 0.08),
}
_SPREAD = 0.15
_SHOOTS = 0.7
"""The share of its chances to shoot that it notices."""


def computer_lock(opponent: Opponent, round_: Round, rng: random.Random) -> Lock:
    """Settled at the reveal, so that it never depends on what the player does."""
    pace = _PACES[opponent]
    time_s = (pace.base_s + pace.card_s * len(round_.cards)) * rng.uniform(1 - _SPREAD, 1 + _SPREAD)
    poses = {side: round_.target[side] for side in Side}
    if rng.random() < pace.slips:
        side = rng.choice(round_.cards).side
        poses[side] = poses[side].toggled([rng.choice(list(Finger))])
    return Lock(
        round(round_.start_s + time_s, 3),
        Pair(*map(Reading.of, poses.values())),
        aimed=frozenset(Side) if rng.random() < _SHOOTS else frozenset(),
        aim=PLAYER_SEAT,
    )
