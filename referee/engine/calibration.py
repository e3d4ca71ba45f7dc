"""Learning a table's seats and its players' fingers from what is observed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from referee.game.lock import Point
from referee.game.pose import Digit, Finger, Side
from referee.observe.profile import OwnHands, Profile
from referee.ruling.observations import Observations

_MARGIN = 0.15  # of the picture, round the hands that were seen
_EXTREMES = (0.1, 0.9)  # the quantiles of a finger's readings that are its folded and its open
_PLAIN = 3.0  # log-odds beyond which a finger reads well as it is
_NARROWEST = 3.5  # log-odds between folded and open, for both to be beyond doubt
_FEWEST_READINGS = 10


class Calibration:
    """Give it observations while the players show open hands and, to teach, fists as well."""

    def __init__(self) -> None:
        self.observations = Observations()
        self._odds: dict[tuple[int, Digit], list[float]] = defaultdict(list)
        self._corners: list[Point] = []

    def add(self, observations: Observations) -> None:
        if _places(observations) != _places(self.observations):
            self._odds.clear()  # a seat was added, so the numbers have changed
        is_new = observations.until_s > self.observations.until_s
        self.observations = observations
        for seat in observations.seats if is_new else ():
            for side in Side:
                if reading := seat.hands[side]:
                    self._corners = _bounds([*self._corners, *reading.points])
                    chances = np.clip(reading.open, 1e-6, 1 - 1e-6)
                    for finger, odds in zip(Finger, np.log(chances / (1 - chances)), strict=True):
                        self._odds[seat.number, (side, finger)].append(float(odds))

    def table(self, base: Profile) -> Profile:
        """`base`, with the area and the seats that were seen."""
        (left, top), (right, bottom) = self._corners
        low = np.subtract((left, top), _MARGIN).clip(0, 1).round(2).tolist()
        high = np.add((right, bottom), _MARGIN).clip(0, 1).round(2).tolist()
        area = (low[0], low[1]), (high[0], high[1])
        return replace(base, area=area, seats=_places(self.observations))

    def taught(self, seat: int, own: OwnHands) -> tuple[OwnHands, list[Digit]]:
        """A player's hands as they showed them, and the fingers whose two states look alike."""
        shifts, alike = {}, []
        for digit in ((side, finger) for side in Side for finger in Finger):
            odds = self._odds[seat, digit]
            if digit in own.left_out:
                continue
            folded, opened = np.quantile(odds or [0.0], _EXTREMES)
            if opened - folded < _NARROWEST or len(odds) < _FEWEST_READINGS:
                alike.append(digit)
            elif folded > -_PLAIN or opened < _PLAIN:
                shifts[digit] = round(-float(folded + opened) / 2, 1)
        return replace(own, shifts=shifts), alike


def untaught(players: Mapping[str, OwnHands], names: Sequence[str]) -> dict[str, OwnHands]:
    """The players with those of `names` read as anyone is, so that they can teach afresh."""
    return {n: replace(own, shifts={}) if n in names else own for n, own in players.items()}


def _places(observations: Observations) -> tuple[Point, ...]:
    return tuple((seat.x, seat.y) for seat in observations.seats)


def _bounds(points: Sequence[Point]) -> list[Point]:
    xs, ys = zip(*points, strict=True)
    return [(min(xs), min(ys)), (max(xs), max(ys))]
