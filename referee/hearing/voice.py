"""A player's shout, as it was taught."""

from dataclasses import dataclass, field

from referee.hearing.impression import Take

FEWEST_TAKES, MOST_TAKES = 2, 6
"""One could be any word that was overheard. More than six add work, and nothing else."""


@dataclass(frozen=True, slots=True)
class Voice:
    name: str
    takes: tuple[Take, ...] = field(repr=False)
