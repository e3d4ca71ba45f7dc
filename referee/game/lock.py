"""A round, and the locks that were seen in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from referee.game.cards import Card
from referee.game.pose import Finger, Pair, Pose, Side, Target
from referee.game.shouts import SeatShout
from referee.game.target import target_of

SURE = 0.85
"""A finger is in doubt unless its likelier state has this probability."""
TIE_S = 0.05
TIE_FRAMES = 1.5
MENDING_S = 0.5
"""Hands that are hidden for this long can mend a finger unseen."""
ROUNDING_S = 1e-9

Point = tuple[float, float]
"""Fractions of the picture's width and height."""


@dataclass(frozen=True, slots=True)
class Reading:
    """What the camera made of one hand. By default, nothing."""

    open: tuple[float, ...] = (0.5,) * len(Finger)
    """The probability that each finger is open."""
    points: tuple[Point, ...] = ()
    """The 21 landmarks, if the hand was seen."""

    @staticmethod
    def of(pose: Pose) -> "Reading":
        """A reading beyond doubt."""
        return Reading(tuple(float(finger not in pose.folded) for finger in Finger))

    @property
    def pose(self) -> Pose:
        return Pose.folding(finger for finger in Finger if self.open[finger] < 0.5)

    @property
    def doubtful(self) -> frozenset[Finger]:
        return frozenset(finger for finger in Finger if 1 - SURE < self.open[finger] < SURE)


UNREAD = Reading()


@dataclass(frozen=True, slots=True)
class Lock:
    time_s: float
    hands: Pair[Reading] = Pair(UNREAD, UNREAD)
    seen: bool = True
    """False when the seat only may have locked, at about that time."""
    aimed: frozenset[Side] = frozenset()
    """The hands that were aimed before the lock."""
    aim: int | None = None
    """The seat that they pointed at."""
    from_s: float | None = None
    """Only if its moment was hidden: it came between this and `time_s`."""
    shot_in_doubt: bool = False
    """There was a sign of a shot, but its hands or its victim were not made out."""
    own: bool = True
    """False if it is not `seen` because a hand may have been another person's."""
    is_unshouted: bool = False
    """Whether an aim does not count, as the house rule's shout was not heard."""

    @property
    def poses(self) -> Pair[Pose]:
        return Pair(self.hands.left.pose, self.hands.right.pose)

    @property
    def place(self) -> Point | None:
        """Midway between the hands, if both were seen."""
        if not all(hand.points for hand in self.hands):
            return None
        xs, ys = zip(*self.hands.left.points, *self.hands.right.points, strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)

    @property
    def earliest_s(self) -> float:
        return self.time_s if self.from_s is None else min(self.from_s, self.time_s)

    @property
    def long_hidden(self) -> bool:
        """Whether the pose that was seen afterwards may not be the one that was locked."""
        return self.time_s - self.earliest_s >= MENDING_S - ROUNDING_S

    @property
    def in_doubt(self) -> bool:
        """Whether it may not have been a lock, or its fingers may have been others."""
        return not self.seen or self.long_hidden or any(hand.doubtful for hand in self.hands)


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    start_s: float
    cards: tuple[Card, ...] = ()
    end_s: float | None = None
    """None: it lasts until the next round starts."""
    entered: Target | None = None
    """The target, where people gave its ten fingers in place of the cards."""
    missing: int = 0
    """How many more cards were dealt than could be seen or recognised."""
    unchecked: bool = False
    """Whether its cards were known by their faces alone, and nobody has checked them."""
    surplus: int = 0
    """How many more cards were seen than were due."""
    pauses: tuple[tuple[float, float], ...] = ()
    """From when until when its clock stood still."""
    is_guessed: bool = False
    """Whether nobody saw it start, so that there are no reaction times."""

    def elapsed_s(self, time_s: float) -> float:
        """What its clock showed at that time."""
        stood_s = sum(max(0.0, min(end_s, time_s) - start_s) for start_s, end_s in self.pauses)
        return max(0.0, time_s - self.start_s - stood_s)

    def earlier(self, by_s: float) -> "Round":
        """On a clock that began so much later."""
        return replace(
            self,
            start_s=max(0.0, self.start_s - by_s),
            end_s=None if self.end_s is None else self.end_s - by_s,
            pauses=tuple((start_s - by_s, end_s - by_s) for start_s, end_s in self.pauses),
        )

    @property
    def has_target(self) -> bool:
        """False while its cards are unknown."""
        return bool(self.cards or self.entered)

    @property
    def target(self) -> Target:
        return self.entered or target_of(self.cards)

    @property
    def worth(self) -> int:
        return len(self.cards) or self.number


@dataclass(frozen=True, slots=True)
class Played:
    """All that is needed to score a round."""

    round: Round
    locks: Mapping[int, Lock]
    """By seat. A seat that did not lock is absent."""
    tie_s: float = TIE_S
    """The camera can't tell apart locks this close."""
    sat_out: frozenset[int] = frozenset()
    shouts: tuple[SeatShout, ...] = ()


def with_ends(rounds: Sequence[Round], last_end_s: float | None = None) -> list[Round]:
    """The rounds, of which each that has no end of its own lasts until the next starts."""
    ends_s = [*(following.start_s for following in rounds[1:]), last_end_s]
    return [
        replace(round_, end_s=end_s) if round_.end_s is None else round_
        for round_, end_s in zip(rounds, ends_s, strict=False)
    ]


def tie_margin_s(frame_s: float) -> float:
    return max(TIE_S, TIE_FRAMES * frame_s)
