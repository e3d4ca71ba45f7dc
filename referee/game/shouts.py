"""Shouts that were heard."""

from dataclasses import dataclass, replace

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

    def rounded(self) -> "Shout":
        """As it is judged and stored, whether it was heard live or in a file."""
        return Shout(round(self.time_s, 2), self.player, round(self.certainty, 3))


@dataclass(frozen=True, slots=True)
class Heard:
    """All that the referee has heard of a table."""

    shouts: tuple[Shout, ...] = ()
    listened: tuple[tuple[float, float], ...] = ()
    """From when until when a shout would have been noticed."""
    taught: tuple[str, ...] = ()
    """The names of the voices that it knew."""
    pending_s: float | None = None
    """Shouts from this time on may be yet to come."""

    def between(self, start_s: float, end_s: float) -> "Heard":
        """On a clock that begins at `start_s`."""
        shouts = (shout for shout in self.shouts if start_s <= shout.time_s <= end_s)
        spans = ((max(since, start_s), min(until, end_s)) for since, until in self.listened)
        return Heard(
            tuple(replace(shout, time_s=round(shout.time_s - start_s, 3)) for shout in shouts),
            tuple((round(a - start_s, 3), round(b - start_s, 3)) for a, b in spans if a < b),
            self.taught,
        )


@dataclass(frozen=True, slots=True)
class SeatShout:
    """A shout in a round. It holds no name, so a player can be renamed or forgotten."""

    time_s: float
    seat: int | None
    """Whose it is likeliest to be."""
    is_sure: bool = False
    is_vague: bool = False
    """Whether it may as well be another player's."""

    def may_be(self, seat: int) -> bool:
        return self.is_vague or self.seat in (seat, None)
