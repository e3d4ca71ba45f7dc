"""The order of a round's right locks, and whose place the camera can't vouch for."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from referee.game.corrections import Correction
from referee.game.lock import ROUNDING_S


@dataclass(frozen=True, slots=True)
class Finish:
    """When a right lock came, less any head start. By default, after all the others."""

    earliest_s: float = math.inf
    latest_s: float = math.inf


@dataclass(frozen=True, slots=True)
class Order:
    finishes: Mapping[int, Finish]
    words: Mapping[int, Correction]
    """What people said, by seat."""
    tie_s: float

    @property
    def places(self) -> dict[int, int]:
        """By seat, in the order of the race. A hidden lock counts from when it was first seen."""
        return self._places({seat: finish.latest_s for seat, finish in self.finishes.items()})

    @property
    def in_doubt(self) -> list[int]:
        """The seats whose place depends on a hidden moment, and those that they may tie with."""
        ranges = {seat: self._range(seat) for seat in self.finishes}
        doubted = {seat for seat, (best, worst) in ranges.items() if best != worst}
        if any(ranges[seat][0] == 1 for seat in doubted):
            doubted |= {seat for seat, (best, _worst) in ranges.items() if best == 1}
        return sorted(doubted)

    def _range(self, seat: int) -> tuple[int, int]:
        """A seat's best and worst place: early with all others late, and the reverse."""
        early = {other: finish.earliest_s for other, finish in self.finishes.items()}
        late = {other: finish.latest_s for other, finish in self.finishes.items()}
        best, worst = late | {seat: early[seat]}, early | {seat: late[seat]}
        return self._places(best)[seat], self._places(worst)[seat]

    def _places(self, times: Mapping[int, float]) -> dict[int, int]:
        words = self.words
        said = {seat: place for seat in times if (place := words[seat].place)}
        # Seats that people placed trade their times, so any other right lock still fits between.
        slots = sorted(times[seat] for seat in said)
        traded = {s: slots[sum(other < said[s] for other in said.values())] for s in said}
        counted = {**times, **traded}
        order = sorted(times, key=lambda seat: (counted[seat], said.get(seat, 0), times[seat]))
        behind = {seat for seat in said if said[seat] > min(said.values())}
        racing = [s for s in order if words[s].first is not False and s not in behind] or order
        first = [seat for seat in order if words[seat].first] or [
            seat for seat in racing if counted[seat] <= counted[racing[0]] + self.tie_s + ROUNDING_S
        ]
        others = [seat for seat in order if seat not in first]
        return dict.fromkeys(first, 1) | {s: n for n, s in enumerate(others, len(first) + 1)}
