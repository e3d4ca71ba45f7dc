"""The rules that a table can choose, and who plays."""

import enum
from dataclasses import dataclass

from referee.game.pose import BANG, LONG_BANG, Digit, Pose, Side, Target

MOST_SEATS = 6
MOST_PLAYERS = 8
"""In one game, with those who have left the table."""
HOLD_S = 0.4
"""How long the hands stay in a pose for it to be a lock."""
AIM_S = 0.3
"""How long a hand is aimed for it to be a shot."""


class Scoring(enum.StrEnum):
    RACE = "race"
    WINNER = "winner"
    EVERYONE = "everyone"


class BangRule(enum.StrEnum):
    BOTH = "both"
    SHORT = "short"
    OFF = "off"

    @property
    def poses(self) -> tuple[Pose, ...]:
        return {"both": (BANG, LONG_BANG), "short": (BANG,), "off": ()}[self]

    def sides(self, target: Target) -> frozenset[Side]:
        """The hands with which this target lets a player shoot."""
        return frozenset(side for side in Side if target[side] in self.poses)


class LockMode(enum.StrEnum):
    FLIP = "flip"
    MATCH = "match"
    LAST = "last"


@dataclass(frozen=True, slots=True)
class Rules:
    lock: LockMode = LockMode.FLIP
    scoring: Scoring = Scoring.RACE
    last_out: bool = False
    bang: BangRule = BangRule.BOTH
    needs_shout: bool = False
    """Whether a shot counts only with its shout, while the referee listens."""


@dataclass(frozen=True, slots=True)
class Player:
    seat: int
    """Counted from 1."""
    name: str
    x: float = 0.5
    """Midway between the hands, as fractions of the picture."""
    y: float = 0.5
    head_start_s: float = 0.0
    left_out: frozenset[Digit] = frozenset()
    """Fingers that are not judged."""
    character: int = 0
    """0 stands for the seat's own."""

    @property
    def look(self) -> int:
        """The number of their character and colour."""
        return self.character or self.seat
