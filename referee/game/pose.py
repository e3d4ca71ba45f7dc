"""Fingers, sides and poses."""

import enum
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, Self, TypeVar

from referee.errors import RefereeError

T_co = TypeVar("T_co", covariant=True)


class Face(enum.StrEnum):
    """The side of the hand that the camera sees."""

    PALM = "palm"
    BACK = "back"
    EDGE = "edge"


class Finger(enum.IntEnum):
    THUMB, INDEX, MIDDLE, RING, LITTLE = range(5)


class Side(enum.StrEnum):
    """Always the player's own left and right."""

    LEFT = "left"
    RIGHT = "right"

    @property
    def other(self) -> "Side":
        return Side.RIGHT if self is Side.LEFT else Side.LEFT


Digit = tuple[Side, Finger]
"""One of a player's ten fingers."""


@dataclass(frozen=True, slots=True)
class Pose:
    """The fingers of one hand, written thumb first: 1 is open and 0 is folded.

    >>> print(Pose.folding([Finger.INDEX]))
    10111
    """

    folded: frozenset[Finger] = frozenset()

    @classmethod
    def folding(cls, fingers: Iterable[Finger]) -> Self:
        return cls(frozenset(fingers))

    @classmethod
    def parse(cls, text: str) -> Self:
        if not re.fullmatch("[01]{5}", text):
            raise RefereeError(f"{text!r} is not a pose. Write five digits 0 or 1, such as 10111.")
        return cls.folding(finger for finger in Finger if text[finger] == "0")

    def toggled(self, fingers: Iterable[Finger]) -> "Pose":
        return Pose(self.folded.symmetric_difference(fingers))

    def __str__(self) -> str:
        return "".join("0" if finger in self.folded else "1" for finger in Finger)

    def __repr__(self) -> str:
        return f"Pose.parse({str(self)!r})"


FLAT = Pose()
FIST = Pose.folding(Finger)
BANG = Pose.parse("11000")
LONG_BANG = Pose.parse("11100")


@dataclass(frozen=True, slots=True)
class Pair(Generic[T_co]):
    """One value for each hand. It iterates left, then right."""

    left: T_co
    right: T_co

    def __getitem__(self, side: Side) -> T_co:
        return self.left if side is Side.LEFT else self.right

    def __iter__(self) -> Iterator[T_co]:
        return iter((self.left, self.right))

    def swapped(self) -> "Pair[T_co]":
        return Pair(self.right, self.left)


Target = Pair[Pose]
