"""How alike two utterances are as words, whatever their pace: dynamic time warping."""

from collections.abc import Sequence

import numpy as np

from referee.hearing.impression import FRAMES, Take
from referee.hearing.samples import Floats

BEND_COST = 0.1
"""The likeness that a frame loses when it is held, or skips one."""
FURTHEST = 10
"""Frames of 20 ms by which the two may drift apart."""

_BARRED = -9.0
_BARS = _BARRED * (np.abs(np.subtract.outer(range(FRAMES), range(FRAMES))) > FURTHEST)


def word_likeness(take: Take, others: Sequence[Take]) -> Floats:
    """Up to 1, for each of `others`. Each must be found in the other, so "no" is not "nobody"."""
    alike = take.sounds @ np.array([other.sounds.T for other in others])
    spoken = np.array([take.spoken] * len(others) + [other.spoken for other in others])
    found = found_in(np.concatenate([alike, alike.transpose(0, 2, 1)]), spoken)
    return np.asarray(found.reshape(2, -1).mean(axis=0), np.float32)


def found_in(alike: Floats, spoken: Floats) -> Floats:
    """For each pair, the mean likeness of the first's spoken frames along the best path.

    `alike` is of shape (pairs, frames of the first, frames of the second).
    """
    weights = ((spoken + 1e-3) / (spoken + 1e-3).sum(axis=1, keepdims=True))[..., None]
    gains, costs = weights * alike + _BARS, BEND_COST * weights
    totals = np.zeros((len(alike), FRAMES + 2))
    totals[:, :2] = _BARRED
    for frame in range(FRAMES):
        bent = np.maximum(totals[:, 2:], totals[:, :-2]) - costs[:, frame]
        totals[:, 2:] = np.maximum(totals[:, 1:-1], bent) + gains[:, frame]
    return np.asarray(totals.max(axis=1), np.float32)
