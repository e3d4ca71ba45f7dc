"""Invent a game: the cards, what each player does about them, and when."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

import numpy as np

from tools.render.rules import BANG, BANG_POSES, CARDS, FIST, FLAT, LONG_BANG, Hands, target_of
from tools.render.seats import Seat
from tools.render.vectors import heading_of

T = TypeVar("T")
Deal = Callable[[Hands], bool]

ROLL_CALL_S = 3.0
FIRST_ROUND_S = 4.0
CLOSE_FINISH_S = 0.1
WIDEST_AIM = 68.0  # degrees from straight ahead


class Act(Enum):
    PLAIN = auto()
    SHOOTS = auto()
    HOLDS_FIRE = auto()  # locks a right Bang pose without shooting
    MISFIRES = auto()  # shoots, then locks wrong
    ONE_OFF = auto()
    SWAPS_HANDS = auto()
    FLAT_HAND = auto()
    NEVER_LOCKS = auto()
    CORRECTS = auto()  # locks wrong, then moves to the target
    SPOILS = auto()  # locks right, then moves a finger
    LEAVES = auto()  # takes both hands out of the picture before answering
    RESETS_LATE = auto()  # still holds the last round's lock when the cards are shown


@dataclass(frozen=True)
class Play:
    """One player's part in a round. Seats count from 0."""

    seat: int
    act: Act
    locked: Hands | None = None
    lock_s: float | None = None
    aim: int | None = None
    afterwards: Hands | None = None

    @property
    def shoots(self) -> bool:
        return self.act in (Act.SHOOTS, Act.MISFIRES)


@dataclass(frozen=True)
class Round:
    start_s: float
    reset_s: float  # players begin to turn their palms up again
    cards: list[str]
    plays: list[Play]  # by seat

    @property
    def target(self) -> Hands:
        return target_of(self.cards)


def ordinary(target: Hands) -> bool:
    return not target.bangs and FIST not in target and target.left != target.right


def fist(target: Hands) -> bool:
    return not target.bangs and FIST in target


def bang(target: Hands) -> bool:
    return target.bangs == 1 and BANG in target


def long_bang(target: Hands) -> bool:
    return target.bangs == 1 and LONG_BANG in target


def double_bang(target: Hands) -> bool:
    return target.bangs == 2


def toggled(hands: Hands, side: int, finger: int) -> Hands:
    poses = [list(pose) for pose in hands]
    poses[side][finger] = "10"[int(poses[side][finger])]
    return Hands(*("".join(pose) for pose in poses))


class Playwright:
    """Writes rounds so that even a short game holds as many different mishaps as fit."""

    def __init__(self, rng: np.random.Generator, seats: Sequence[Seat]) -> None:
        self.rng, self.seats = rng, seats
        self.mishaps: list[Act] = []  # those not yet shown

    def write(self, count: int) -> list[Round]:
        deals = self._deals(count)
        last_ordinary = max(i for i, deal in enumerate(deals) if deal is ordinary)
        rounds: list[Round] = []
        start_s = FIRST_ROUND_S
        for number, deal in enumerate(deals):
            close = len(self.seats) > 1 and number == last_ordinary
            cards = self._cards(deal, most=2 + number)
            acts = self._acts(target_of(cards), close, rounds[-1] if rounds else None)
            rounds.append(self._round(start_s, cards, acts, close))
            start_s = round(rounds[-1].reset_s + self.rng.uniform(1.1, 1.4), 1)
        return rounds

    def _shuffled(self, items: Sequence[T]) -> list[T]:
        return [items[i] for i in self.rng.permutation(len(items))]

    def _deals(self, count: int) -> list[Deal]:
        third_bang = long_bang if len(self.seats) > 1 else ordinary
        deals: list[Deal] = [ordinary, *self._shuffled([bang, fist, double_bang, third_bang])]
        while len(deals) < count:
            deals += [ordinary, *self._shuffled([ordinary, fist, ordinary, bang])]
        return deals[:count]

    def _cards(self, deal: Deal, most: int) -> list[str]:
        while True:
            count = self.rng.integers(min(most - 1, 3), min(most, 6) + 1)
            cards = [CARDS[i] for i in self.rng.integers(len(CARDS), size=count)]
            if deal(target_of(cards)):
                return cards

    def _acts(self, target: Hands, close: bool, previous: Round | None) -> list[Act]:
        """What the players do, in the order in which they lock."""
        players = len(self.seats)
        acts = [Act.PLAIN] * 2 if close else []
        if target.bangs:
            acts += [Act.SHOOTS] * (1 if players < 5 else 2)
        elif FIST in target:
            acts += [Act.FLAT_HAND]

        if not self.mishaps:
            common = [Act.ONE_OFF, Act.SWAPS_HANDS, Act.NEVER_LOCKS, Act.CORRECTS, Act.SPOILS]
            self.mishaps = self._shuffled([Act.MISFIRES, Act.HOLDS_FIRE])
            self.mishaps += self._shuffled([*common, Act.LEAVES, Act.RESETS_LATE])
        possible = {
            Act.MISFIRES: target.bangs > 0,
            Act.HOLDS_FIRE: target.bangs > 0,
            Act.SWAPS_HANDS: target.left != target.right,
            Act.RESETS_LATE: previous is not None,
        }
        room = min(players - len(acts), max(2, players // 2))
        for act in [act for act in self.mishaps if possible.get(act, True)][:room]:
            self.mishaps.remove(act)
            acts.append(act)
        acts += [Act.HOLDS_FIRE if target.bangs else Act.PLAIN] * (players - len(acts))
        fixed = 2 if close else 0
        return acts[:fixed] + self._shuffled(acts[fixed:])

    def _round(self, start_s: float, cards: list[str], acts: list[Act], close: bool) -> Round:
        slow = (Act.SHOOTS, Act.MISFIRES, Act.LEAVES, Act.RESETS_LATE)
        acts = sorted(acts, key=lambda act: act is Act.LEAVES)
        lock_s, reset_s = start_s + self.rng.uniform(1.5, 2.1), start_s + 4.2
        plays = []
        for place, seat in enumerate(self._shuffled(range(len(acts)))):
            act = acts[place]
            if act is Act.NEVER_LOCKS:
                plays.append(Play(seat, act))
                continue
            gap_s = self.rng.uniform(0.25, 0.3 + 1.5 / len(acts))
            lock_s += CLOSE_FINISH_S if close and place == 1 else gap_s
            lock_s = round(max(lock_s, start_s + self.rng.uniform(3.0, 3.4) * (act in slow)), 2)
            plays.append(self._play(seat, act, target_of(cards), lock_s))
            reset_s = max(reset_s, lock_s + (2.2 if plays[-1].afterwards else 1.5))
        return Round(start_s, reset_s, cards, sorted(plays, key=lambda play: play.seat))

    def _play(self, seat: int, act: Act, target: Hands, lock_s: float) -> Play:
        # A slip spares a lone Bang hand, and never makes the flat hand that has its own verdict.
        sides = [side for side in (0, 1) if target[side] not in BANG_POSES] or [0, 1]
        slips = [toggled(target, side, finger) for side in sides for finger in range(5)]
        slip = self._shuffled([hands for hands in slips if FLAT not in hands])[0]
        flat = Hands(FLAT, target.right) if target.left == FIST else Hands(target.left, FLAT)
        locked = {
            Act.ONE_OFF: slip,
            Act.MISFIRES: slip,
            Act.CORRECTS: slip,
            Act.SWAPS_HANDS: Hands(target.right, target.left),
            Act.FLAT_HAND: flat,
        }.get(act, target)
        afterwards = {Act.CORRECTS: target, Act.SPOILS: slip}.get(act)
        aim = self._victim(seat) if act in (Act.SHOOTS, Act.MISFIRES) else None
        return Play(seat, act, locked, lock_s, aim, afterwards)

    def _victim(self, seat: int) -> int | None:
        others = self._shuffled([i for i in range(len(self.seats)) if i != seat])
        turns = {i: abs(heading_of(self.seats[seat].sees(self.seats[i]))) for i in others}
        return min(others, key=lambda i: max(turns[i], WIDEST_AIM), default=None)
