"""Small made-up games to draw."""

import math

import numpy as np

from referee.game.cards import parse_cards
from referee.game.lock import Lock, Played, Reading, Round
from referee.game.pose import Pair, Pose, Side
from referee.game.rules import Player, Rules
from referee.game.scoring import score_game
from referee.video.frame import Frame

NAMES = (
    "Zoë",
    "Maximiliana Wolkenstein-Bauers",
    "Bo",
    "Hubertusjohannesvandenbroeckje",
    "Al",
    "Di",
)
TEN_CARDS = "L-bang R-ring R-ring R-open R-open R-bang R-bang R-index R-thumb R-thumb"


def table(names):
    """Players round a table, the first at the bottom."""
    turns = [2 * math.pi * index / len(names) for index in range(len(names))]
    return [
        Player(seat, name, 0.5 - 0.36 * math.sin(turn), 0.5 + 0.3 * math.cos(turn))
        for seat, (name, turn) in enumerate(zip(names, turns, strict=True), 1)
    ]


def hand(pose, x=0.5, y=0.5):
    """A sure reading of a hand that points up, with its palm at `x`, `y`."""
    joints = [(x + 0.012 * (f - 2), y - 0.025 * j) for f in range(5) for j in range(4)]
    return Reading(Reading.of(pose).open, ((x, y + 0.08), *joints))


def lock(player, time_s, poses, **more):
    left, right = (Pose.parse(pose) if isinstance(pose, str) else pose for pose in poses)
    hands = Pair(hand(left, player.x - 0.04, player.y), hand(right, player.x + 0.04, player.y))
    return Lock(time_s, hands, **more)


def busy_game(names=NAMES):
    """One round with a shot, a close race, a wrong lock, an unseen one and a missing one."""
    players = table(names)
    round_ = Round(10, 1.0, parse_cards(TEN_CARDS))
    ways = (
        lambda p: lock(p, 3.0, round_.target, aimed=frozenset({Side.LEFT}), aim=2),
        lambda p: lock(p, 3.1, round_.target),
        lambda p: lock(p, 3.5, ("11010", "11110")),
        lambda p: Lock(3.6, seen=False),
        lambda p: lock(p, 3.8, ("00111", "01000")),
    )
    locks = {player.seat: way(player) for player, way in zip(players, ways, strict=False)}
    return score_game(players, [Played(round_, locks)], Rules())


def plain_frame(colour=(90, 120, 90), time_s=0.0, size=(640, 360)):
    return Frame.from_rgb(np.full((size[1], size[0], 3), colour, np.uint8), time_s)
