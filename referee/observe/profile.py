"""What is known about a table and its players before a game."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from referee.game.lock import Point
from referee.game.pose import Digit, Face


@dataclass(frozen=True, slots=True)
class OwnHands:
    """How one player's fingers differ from most."""

    left_out: frozenset[Digit] = frozenset()
    shifts: Mapping[Digit, float] = field(default_factory=dict)
    """For a stiff finger, what to add to the log-odds that it is open."""

    def corrected(self, digit: Digit, chance: float) -> float:
        """The probability that this player's finger is open, given that for most people's."""
        if digit not in self.shifts:
            return chance
        return chance / (chance + (1 - chance) * math.exp(-self.shifts[digit]))


@dataclass(frozen=True, slots=True)
class Profile:
    name: str = "overhead"
    locked_face: Face = Face.BACK
    facing: bool = False
    """Whether the players face the camera with upright hands, as at a laptop."""
    area: tuple[Point, Point] = ((0.0, 0.0), (1.0, 1.0))
    """The top left and bottom right of the part of the picture where seats can be."""
    seats: tuple[Point, ...] = ()
    """Where to look first."""
    players: Mapping[str, OwnHands] = field(default_factory=dict)
    """By the player's name."""
