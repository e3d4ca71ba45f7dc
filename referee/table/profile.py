"""What is known about a table and its players before a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from referee.game.lock import Point
from referee.game.pose import Digit
from referee.vision.hand import Face


@dataclass(frozen=True, slots=True)
class OwnHands:
    """How one player's fingers differ from most."""

    left_out: frozenset[Digit] = frozenset()
    shifts: Mapping[Digit, float] = field(default_factory=dict)
    """For a stiff finger, the log-odds of "open" that lie midway between its folded and open."""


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
