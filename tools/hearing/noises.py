"""Made-up sounds that are sudden and loud, but are no word."""

import numpy as np
from numpy.random import Generator

from referee.hearing.samples import RATE, Samples
from tools.hearing.acoustics import add, filtered


def clap(chance: Generator) -> Samples:
    """Or a slap on the table, a card, or a gunshot."""
    envelope = _dying(chance.choice([0.04, 0.1, 0.3, 0.7]) * chance.uniform(0.7, 1.3))
    burst = (chance.standard_normal(len(envelope)) * envelope).astype(np.float32)
    return filtered(burst, chance.normal(0, 6, 7) + np.arange(7) * chance.uniform(-6, 2))


def cough(chance: Generator) -> Samples:
    """A rough burst of breath through the resonances of a throat."""
    envelope = _dying(chance.uniform(0.3, 0.7))
    times = np.arange(len(envelope)) / RATE
    flutter = 1 + 0.6 * np.sin(2 * np.pi * chance.uniform(30, 120) * times)
    hz = np.fft.rfftfreq(len(times), 1 / RATE)
    peaks = np.array([500, 1500, 2500]) * chance.uniform(0.7, 1.3, 3)
    throat = (1 / (1 + ((hz[:, None] - peaks) / chance.uniform(80, 300, 3)) ** 2)).sum(axis=1)
    breath = np.fft.rfft(chance.standard_normal(len(times)) * envelope * flutter)
    return np.fft.irfft(breath * throat).astype(np.float32)


def notes(chance: Generator) -> Samples:
    """A beep, a glass, or a few plucked strings."""
    sound, beat = np.zeros(RATE, np.float32), int(chance.uniform(0.01, 0.2) * RATE)
    overtones = np.arange(1, chance.integers(2, 9))[:, None] ** chance.choice([1, 1, 1.4])
    for index in range(chance.integers(1, 5)):
        envelope = _dying(chance.uniform(0.05, 1)) ** chance.choice([0.1, 1, 1])
        phase = 2 * np.pi * 2 ** chance.uniform(7, 10.7) * np.arange(len(envelope)) / RATE
        note = (np.sin(overtones * phase) / overtones).sum(axis=0) * envelope
        add(sound, note.astype(np.float32), index * beat)
    return sound


def _dying(duration_s: float) -> np.typing.NDArray[np.float64]:
    times = np.arange(round(duration_s * RATE)) / RATE
    return np.asarray(np.minimum(times / 0.003, 1) * np.exp(-6 * times / duration_s))
