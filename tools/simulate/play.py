"""What one player's hands really do in a round."""

import enum
import math
import random
from dataclasses import dataclass, field, replace

from referee.game.pose import BANG, FLAT, Finger, Pair, Pose, Side, Target
from referee.observe.span import Span

START_S = 1.0
_SECONDS_AFTER = 2.6


class Habit(enum.Enum):
    PLAIN = enum.auto()
    SLAMS = enum.auto()
    HOVERS = enum.auto()
    FOLDS_BACKS_UP = enum.auto()
    FOLDS_OUT_OF_VIEW = enum.auto()
    CHEERS = enum.auto()
    MENDS = enum.auto()
    SHOOTS = enum.auto()
    NEVER_LOCKS = enum.auto()


@dataclass(frozen=True, slots=True)
class Posture:
    forward: float = 0.0
    """Toward the middle of the table, in hand lengths."""
    height: float = 0.2
    roll: float = math.pi
    """0 is back up, and pi is palm up."""
    swing: float = 0.0
    pose: Pose = FLAT


@dataclass
class Hand:
    """Its moves, in order. Each eases from the posture before."""

    moves: list[tuple[Span, Posture]] = field(default_factory=list)

    def move(self, end_s: float, takes_s: float, **changes: float | Pose) -> None:
        last = self.moves[-1][1] if self.moves else Posture()
        self.moves.append((Span(end_s - takes_s, end_s), replace(last, **changes)))  # type: ignore[arg-type]

    def at(self, time_s: float) -> Posture:
        before = Posture()
        for span, after in self.moves:
            if time_s <= span.start_s:
                break
            if time_s < span.end_s:
                share = (time_s - span.start_s) / (span.end_s - span.start_s)
                return _between(before, after, share * share * (3 - 2 * share))
            before = after
        return before


@dataclass(frozen=True)
class Play:
    habit: Habit
    hands: Pair[Hand]
    target: Target
    locked: Pair[Pose] | None
    lock_s: float
    """Or when the player gave up."""

    @property
    def end_s(self) -> float:
        return self.lock_s + _SECONDS_AFTER


def invent(rng: random.Random, habit: Habit) -> Play:
    left, right = (Pose.folding(rng.sample(list(Finger), rng.randint(1, 5))) for _ in Side)
    target = Pair(left, BANG if habit is Habit.SHOOTS or rng.random() < 0.2 else right)
    slips = habit is Habit.MENDS or rng.random() < 0.25
    locked = Pair(left.toggled([rng.choice(list(Finger))]), target.right) if slips else target
    lock_s = START_S + rng.uniform(3.0, 4.0)
    hands = Pair(Hand(), Hand())
    late, hover_s = rng.choice(list(Side)), rng.uniform(0.3, 1.1)
    for side in Side:
        hand, end_s = hands[side], lock_s - (side is not late) * rng.uniform(0, 0.12)
        _approach(rng, hand, side, habit, locked[side], lock_s, hover_s)
        if habit is Habit.NEVER_LOCKS:
            continue
        slams = habit is Habit.SLAMS
        forward = rng.uniform(0.8, 1.3) if slams else rng.uniform(0, 0.1)
        takes_s = rng.uniform(0.17, 0.24) if slams else rng.uniform(0.25, 0.4)
        hand.move(end_s, takes_s, forward=forward, height=0, roll=0.1, swing=0)
        if habit is Habit.CHEERS:
            hand.move(lock_s + 0.8, 0.3, forward=-0.6, height=1.6, roll=0.7, pose=FLAT)
            hand.move(lock_s + 1.9, 0.35, forward=0, height=0, roll=0.1)
        elif habit is Habit.MENDS and side is Side.LEFT:
            hand.move(lock_s + rng.uniform(0.75, 1.2), 0.15, pose=target.left)
    return Play(habit, hands, target, None if habit is Habit.NEVER_LOCKS else locked, lock_s)


def _approach(
    rng: random.Random,
    hand: Hand,
    side: Side,
    habit: Habit,
    pose: Pose,
    lock_s: float,
    hover_s: float,
) -> None:
    """Everything before the hand goes down."""
    if habit is Habit.FOLDS_BACKS_UP:
        hand.move(START_S + 0.5, 0.35, forward=-0.2, height=rng.uniform(0.55, 1.1), roll=0.2)
    elif habit is Habit.FOLDS_OUT_OF_VIEW:
        hand.move(START_S + 0.5, 0.35, forward=-2.5)
    hand.move(START_S + rng.uniform(1.0, 1.3), 0.18, pose=pose)
    if habit is Habit.HOVERS:
        hand.move(lock_s - 0.45 - hover_s, 0.3, height=rng.uniform(0.5, 0.95), roll=0.15)
    elif habit is Habit.SHOOTS and side is Side.RIGHT:
        roll, swing = rng.uniform(0.75, 1.0), rng.uniform(-0.9, 0.9)
        hand.move(lock_s - 1.1, 0.3, forward=0.3, height=0.6, roll=roll, swing=swing)
    elif habit in (Habit.PLAIN, Habit.NEVER_LOCKS) and rng.random() < 0.5:
        hand.move(lock_s - 1.1, 0.2, roll=2.0)  # a feint
        hand.move(lock_s - 0.8, 0.25, roll=math.pi)


def _between(one: Posture, other: Posture, share: float) -> Posture:
    return Posture(
        one.forward + share * (other.forward - one.forward),
        one.height + share * (other.height - one.height),
        one.roll + share * (other.roll - one.roll),
        one.swing + share * (other.swing - one.swing),
        other.pose if share > 0.5 else one.pose,
    )
