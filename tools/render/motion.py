"""Values that change over time: deliberate moves and involuntary wobble."""

import numpy as np

from tools.render.vectors import Array, smoothstep


class Track:
    """Named values that ease from one setting to the next. Add each value's moves in order."""

    def __init__(self, **initial: float) -> None:
        self._initial = np.array(list(initial.values()))
        self._latest = dict(initial)
        self._spans_s = np.empty((0, 2))
        self._changes = np.empty((0, len(initial)))

    def move(self, start_s: float, end_s: float, **values: float) -> None:
        changes = [values.get(name, latest) - latest for name, latest in self._latest.items()]
        self._spans_s = np.vstack([self._spans_s, (start_s, end_s)])
        self._changes = np.vstack([self._changes, changes])
        self._latest |= values

    def latest(self, name: str) -> float:
        return self._latest[name]

    def at(self, time_s: float) -> dict[str, float]:
        starts_s, ends_s = self._spans_s.T
        shares = smoothstep(0, 1, (time_s - starts_s) / (ends_s - starts_s))
        values = self._initial + shares @ self._changes
        return dict(zip(self._latest, values.tolist(), strict=True))


class Wobble:
    """Three smooth random signals of unit deviation, confined to a band of frequencies."""

    WAVES = 6

    def __init__(self, rng: np.random.Generator, low_hz: float, high_hz: float) -> None:
        self._rates = 2 * np.pi * rng.uniform(low_hz, high_hz, (3, self.WAVES))
        self._phases = rng.uniform(0, 2 * np.pi, (3, self.WAVES))

    def at(self, time_s: float) -> Array:
        waves = np.sin(self._rates * time_s + self._phases)
        return np.asarray(waves.sum(axis=1) / np.sqrt(self.WAVES / 2))
