"""Values that change over time: deliberate moves and involuntary wobble."""

import numpy as np

from tools.render.vectors import Array


class Track:
    """Named values that ease from one setting to the next. Add each value's moves in order."""

    def __init__(self, **initial: float) -> None:
        self._initial = np.array(list(initial.values()))
        self._latest = dict(initial)
        self._spans_s = np.empty((0, 2))
        self._changes = np.empty((0, len(initial)))
        self._sudden = np.empty(0, bool)

    def move(self, start_s: float, end_s: float, **values: float) -> None:
        self.shift(start_s, end_s, **{name: values[name] - self._latest[name] for name in values})
        self._latest |= values

    def strike(self, start_s: float, end_s: float, **values: float) -> None:
        """A move that gathers speed all the way, and stops dead."""
        self.move(start_s, end_s, **values)
        self._sudden[-1] = True

    def shift(self, start_s: float, end_s: float, **changes: float) -> None:
        """Add to values, on top of whatever earlier and later moves do."""
        self._spans_s = np.vstack([self._spans_s, (start_s, end_s)])
        self._changes = np.vstack([self._changes, [changes.get(name, 0) for name in self._latest]])
        self._sudden = np.append(self._sudden, False)

    def nudge(self, start_s: float, end_s: float, **changes: float) -> None:
        """Shift values there and back again."""
        middle_s = (start_s + end_s) / 2
        self.shift(start_s, middle_s, **changes)
        self.shift(middle_s, end_s, **{name: -change for name, change in changes.items()})

    def latest(self, name: str) -> float:
        return self._latest[name]

    def at(self, time_s: float) -> dict[str, float]:
        starts_s, ends_s = self._spans_s.T
        gone = ((time_s - starts_s) / (ends_s - starts_s)).clip(0, 1)
        shares = gone * gone * np.where(self._sudden, 1, 3 - 2 * gone)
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
