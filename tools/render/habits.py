"""The ways in which people play, and who has which."""

from collections.abc import Sequence
from enum import StrEnum, auto

import numpy as np

from tools.render.script import ScriptError

ANY, NONE = "any", "none"


class Habit(StrEnum):
    AIR_FACE = auto()  # folds in the air, palms towards the face
    AIR_PALMS = auto()  # folds in the air, palms up
    OUT_OF_PICTURE = auto()  # folds out of the picture, and comes in turning
    BACKS_UP = auto()  # folds in the air with the backs up, and comes down
    HELPS = auto()  # bends one hand's fingers with the other hand
    SLAMS = auto()  # comes down fast towards the middle, and bounces
    HOVERS = auto()  # turns over in the air, waits, and comes down
    TOUCHING = auto()
    APART = auto()
    LOOSE = auto()
    CHEERS = auto()
    RESTS_BACKS_UP = auto()
    DRINKS = auto()
    GESTURES = auto()


Habits = frozenset[Habit]

FOLDS = (Habit.AIR_FACE, Habit.AIR_PALMS, Habit.OUT_OF_PICTURE, Habit.BACKS_UP, Habit.HELPS)
# A player is dealt one habit from each pack, or a blank.
PACKS: tuple[tuple[Habit | None, ...], ...] = (
    (*FOLDS, None),
    (Habit.SLAMS, Habit.HOVERS, Habit.HOVERS, None, None),
    (Habit.TOUCHING, Habit.APART, None, None, None),
    (Habit.LOOSE, None, None, None),
    (Habit.CHEERS, None, None, None),
    (Habit.RESTS_BACKS_UP, Habit.DRINKS, Habit.GESTURES, None, None),
)
NO_HOVER = frozenset({Habit.OUT_OF_PICTURE, Habit.BACKS_UP})  # they have their own way down
# What a habit adds to the least time from the cards to the lock.
DELAYS_S = {
    **dict.fromkeys([Habit.AIR_FACE, Habit.AIR_PALMS, Habit.BACKS_UP], 0.4),
    Habit.OUT_OF_PICTURE: 0.6,
    Habit.HELPS: 1.0,
    Habit.HOVERS: 1.2,
    Habit.RESTS_BACKS_UP: 0.4,
}


def delay_of(habits: Habits) -> float:
    return sum(delay_s for habit, delay_s in DELAYS_S.items() if habit in habits)


def clash(habits: Habits) -> bool:
    """Whether one person can't have all of these."""
    if Habit.HOVERS in habits and habits & NO_HOVER:
        return True
    return any(len(habits.intersection(pack)) > 1 for pack in PACKS)


def _named(text: str) -> Habits:
    try:
        habits = frozenset(Habit(name) for name in text.split("+") if name != NONE)
    except ValueError:
        raise ScriptError(
            f"write {text!r} as {ANY}, {NONE} or HABIT+HABIT, from {', '.join(Habit)}"
        ) from None
    if clash(habits):
        raise ScriptError(f"one player can't combine {text}: give them to different seats")
    return habits


def deal_habits(rng: np.random.Generator, wishes: Sequence[str], players: int) -> list[Habits]:
    """Each seat's habits. The last of `wishes` holds for the remaining seats."""
    if len(wishes) > players:
        raise ScriptError(f"give --habits for at most {players} seats")
    orders = [rng.permutation(len(pack)) for pack in PACKS]
    dealt = []
    for seat in range(players):
        wish = wishes[min(seat, len(wishes) - 1)] if wishes else NONE
        cards = (pack[order[seat % len(pack)]] for pack, order in zip(PACKS, orders, strict=True))
        drawn = frozenset(card for card in cards if card)
        if drawn & NO_HOVER:
            drawn -= {Habit.HOVERS}
        dealt.append(drawn if wish == ANY else _named(wish))
    return dealt
