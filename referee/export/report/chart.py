"""The geometry of the chart of scores."""

import math
from dataclasses import dataclass

from referee.game.scoring import GameResult

Xy = tuple[float, float]

_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 386, 14, 196
_MOST_LEVELS, _MOST_ROUNDS = 5, 12
_LABEL = 14
_NUDGE = 2  # lines with equal scores lie this far apart, so that none hides another


@dataclass(frozen=True, slots=True)
class Chart:
    """In the units of an SVG that is 400 wide and 222 high."""

    lines: dict[int, list[Xy]]
    """Each seat's total before the game and after every round."""
    ends: dict[int, Xy]
    """Where each seat's number goes."""
    levels: list[tuple[float, int]]
    """The height and points of each grid line."""
    rounds: list[tuple[float, int]]
    """The place and number of each labelled round."""


def chart_of(result: GameResult) -> Chart:
    totals = {player.seat: [0] for player in result.players}
    for played in result.rounds:
        for outcome in played.outcomes:
            totals[outcome.seat].append(outcome.total)
    highest = max([1, *map(max, totals.values())])
    step = _round_step(highest / _MOST_LEVELS)
    top, count = math.ceil(highest / step) * step, max(1, len(result.rounds))

    def x(index: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * index / count, 1)

    def y(points: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * points / top, 1)

    def corner(seat: int, index: int) -> Xy:
        level = [other for other in totals if totals[other][index] == totals[seat][index]]
        nudges = level.index(seat) - (len(level) - 1) / 2
        return x(index), y(totals[seat][index]) + _NUDGE * nudges

    ends: dict[int, Xy] = {}
    for seat, line in totals.items():
        near = sum(abs(end_y - y(line[-1])) < _LABEL for _, end_y in ends.values())
        ends[seat] = _RIGHT - _LABEL * near, y(line[-1])
    numbered = list(enumerate(result.rounds, 1))[:: math.ceil(count / _MOST_ROUNDS)]
    return Chart(
        lines={seat: [corner(seat, i) for i in range(len(totals[seat]))] for seat in totals},
        ends=ends,
        levels=[(y(points), points) for points in range(0, top + 1, step)],
        rounds=[(x(index), played.round.number) for index, played in numbered],
    )


def _round_step(at_least: float) -> int:
    """1, 2, 5, 10, 20 and so on."""
    power = 10 ** int(math.log10(max(1.0, at_least)))
    return int(next(power * factor for factor in (1, 2, 5, 10) if power * factor >= at_least))
