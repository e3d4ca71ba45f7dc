"""Values that change over time: deliberate moves and involuntary wobble."""

import numpy as np

from tools.render.vectors import Array, smoothstep


class Track:
    """Named values that ease from one setting to the next. Add each value's moves in order."""

    def __init__(self, **initial: float) -> None:
        self._initial = initial
        self._latest = dict(initial)
        self._moves: list[tuple[float, float, dict[str, float]]] = []

    def move(self, start_s: float, end_s: float, **values: float) -> None:
        changes = {name: value - self._latest[name] for name, value in values.items()}
        self._moves.append((start_s, end_s, changes))
        self._latest |= values

    def latest(self, name: str) -> float:
        return self._latest[name]

    def at(self, time_s: float) -> dict[str, float]:
        values = dict(self._initial)
        for start_s, end_s, changes in self._moves:
            if time_s > start_s:
                share = 1.0 if time_s >= end_s else float(smoothstep(start_s, end_s, time_s))
                for name, change in changes.items():
                    values[name] += share * change
        return values


class Wobble:
    """Three smooth random signals of unit deviation, confined to a band of frequencies."""

    WAVES = 6

    def __init__(self, rng: np.random.Generator, low_hz: float, high_hz: float) -> None:
        self._rates = 2 * np.pi * rng.uniform(low_hz, high_hz, (3, self.WAVES))
        self._phases = rng.uniform(0, 2 * np.pi, (3, self.WAVES))

    def at(self, time_s: float) -> Array:
        waves = np.sin(self._rates * time_s + self._phases)
        return np.asarray(waves.sum(axis=1) / np.sqrt(self.WAVES / 2))
