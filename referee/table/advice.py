"""What is wrong with the picture, if anything."""

from collections.abc import Sequence

from referee.table.observations import Advice
from referee.table.profile import Profile
from referee.table.reel import Reel
from referee.table.watch import SeatWatch


class Adviser:
    def __init__(self, profile: Profile) -> None:
        self.advice: frozenset[Advice] = frozenset()

    def step(self, reel: Reel, seats: Sequence[SeatWatch]) -> None:
        pass
