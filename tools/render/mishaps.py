"""What spoils the picture, in which round, at which seat and when."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

import numpy as np

from tools.render.habits import ANY, NONE
from tools.render.script import Act, Play, Round, ScriptError


class Mishap(StrEnum):
    HEAD_SHORT = auto()  # a head covers a seat round its lock
    HEAD_LONG = auto()
    HEAD_SHORT_MEND = auto()  # the lock is wrong, and is mended in view afterwards
    HEAD_LONG_MEND = auto()  # the lock is wrong, and is mended under the head
    FOCUS = auto()
    BANDS = auto()  # of light, rolling over the picture
    BUMP = auto()  # the camera is knocked
    REAIM = auto()  # the camera is turned slowly
    POSTER = auto()  # a picture of two palms lies on the table
    STRANGER_BESIDE = auto()  # someone lays a hand beside the player's
    STRANGER_HAND = auto()  # someone's hand plays in place of one of the player's
    STRANGER_PAIR = auto()  # the player is away, and someone else plays at the seat


MENDS = {Mishap.HEAD_SHORT_MEND, Mishap.HEAD_LONG_MEND}
HEADS = {Mishap.HEAD_SHORT, Mishap.HEAD_LONG, *MENDS}
STAND_INS = {Mishap.STRANGER_HAND, Mishap.STRANGER_PAIR}
STRANGERS = {Mishap.STRANGER_BESIDE, *STAND_INS}
# The ranges of how long before a seat's lock a mishap begins, and how long after it ends.
ROUND_LOCK_S = {
    Mishap.HEAD_SHORT: ((0.05, 0.2), (0.03, 0.15)),
    Mishap.HEAD_SHORT_MEND: ((0.05, 0.2), (0.03, 0.15)),
    Mishap.HEAD_LONG: ((0.3, 0.8), (0.5, 1.0)),
    Mishap.HEAD_LONG_MEND: ((0.3, 0.6), (1.5, 1.7)),
    Mishap.FOCUS: ((0.3, 0.8), (0.4, 0.9)),
    Mishap.STRANGER_BESIDE: ((0.8, 1.4), (0.6, 1.0)),
}
CAMERA_MOVES_S = {Mishap.BUMP: (0.12, 0.25), Mishap.REAIM: (0.8, 1.5)}
BEFORE_CARDS_S = 0.3  # a mishap that lasts all round has begun by then


@dataclass(frozen=True)
class Incident:
    """A mishap in its round. It is at its full strength from `start_s` to `end_s`."""

    mishap: Mishap
    round: Round
    seat: int  # counted from 0
    start_s: float
    end_s: float


def deal_mishaps(
    rng: np.random.Generator, wishes: Sequence[str], rounds: int
) -> list[Mishap | None]:
    """Each round's mishap. The last of `wishes` holds for the remaining rounds."""
    if len(wishes) > rounds:
        raise ScriptError(f"give --mishaps for at most {rounds} rounds")
    pack = [list(Mishap)[index] for index in rng.permutation(len(Mishap))]
    dealt: list[Mishap | None] = []
    for number in range(rounds):
        wish = wishes[min(number, len(wishes) - 1)] if wishes else NONE
        named = None if wish in (ANY, NONE) else Mishap(wish)
        dealt.append(pack[number % len(pack)] if wish == ANY else named)
    return dealt


def _suited(mishap: Mishap, round_: Round) -> list[Play]:
    """The plays that a mishap falls on, if there are any."""
    locks = [play for play in round_.plays if play.locked]
    if mishap in MENDS:
        return [play for play in locks if play.act is Act.CORRECTS]
    if mishap in STAND_INS:  # nobody shoots at a player who has left
        victims = {play.aim for play in locks}
        return [play for play in locks if play.seat not in victims] or locks
    if mishap in HEADS:
        return [play for play in locks if not play.afterwards] or locks
    return locks


def plan(
    rng: np.random.Generator, mishaps: Sequence[Mishap | None], rounds: Sequence[Round]
) -> list[Incident]:
    incidents = []
    for mishap, round_ in zip(mishaps, rounds, strict=True):
        if mishap is None:
            continue
        plays = _suited(mishap, round_) or round_.plays
        play = plays[rng.integers(len(plays))]
        lock_s = play.lock_s or round_.reset_s - 2
        start_s, end_s = round_.start_s - BEFORE_CARDS_S, round_.reset_s
        if mishap in ROUND_LOCK_S:
            before, after = ROUND_LOCK_S[mishap]
            start_s, end_s = lock_s - rng.uniform(*before), lock_s + rng.uniform(*after)
        elif mishap in CAMERA_MOVES_S:
            start_s = rng.uniform(round_.start_s - 1, lock_s + 0.3)
            end_s = start_s + rng.uniform(*CAMERA_MOVES_S[mishap])
        elif round_ is rounds[0] and mishap not in STAND_INS:
            start_s = 0  # so that it is there at the roll call
        incidents.append(Incident(mishap, round_, play.seat, start_s, end_s))
    return incidents


def as_played(rounds: Sequence[Round], incidents: Sequence[Incident]) -> list[Round]:
    """The rounds without the locks that strangers made."""
    absent = {i.round.start_s: i.seat for i in incidents if i.mishap in STAND_INS}
    return [
        replace(
            round_,
            plays=[
                Play(play.seat, Act.NEVER_LOCKS)
                if play.seat == absent.get(round_.start_s)
                else play
                for play in round_.plays
            ],
        )
        for round_ in rounds
    ]
