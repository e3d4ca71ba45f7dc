"""A shout that was heard."""

from dataclasses import dataclass

SURE_SHOUT = 0.95
"""Only a shout this certain, in a taught voice, may move a point by itself."""


@dataclass(frozen=True, slots=True)
class Shout:
    time_s: float
    """When it begins, on the frames' clock."""
    player: str | None
    """The name under which the voice was taught, or None for one that was not."""
    certainty: float
    """From 0 to 1: that it is a shout and, with a player, that it is theirs."""

    @property
    def is_sure(self) -> bool:
        return self.player is not None and self.certainty >= SURE_SHOUT
