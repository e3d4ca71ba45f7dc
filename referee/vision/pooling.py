"""Read a hand that is held still in several ways, and let the readings vote."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from referee.game.pose import Finger, Side
from referee.video.frame import Frame
from referee.vision.hand import Hand
from referee.vision.reader import HandReader

NO_SHIFTS = (0.0,) * len(Finger)
_VIEWS = [
    (0.5, 0, 1.0),
    (0.9, 1, 1.1),
    (0.1, 0, 1.2),
    (0.3, 1, 0.95),
    (0.7, 0, 0.9),
    (0.5, 1, 1.25),
]


def read_held(
    reader: HandReader,
    frames: Sequence[Frame],
    hand: Hand,
    side: Side | None = None,
    shifts: Sequence[float] = NO_SHIFTS,
) -> Hand:
    """The careful reading of `hand`, which keeps its pose throughout `frames`."""
    side = side or hand.side
    fits, weights = [], []
    for when, mirrored, scale in _VIEWS:
        box = replace(hand.box, mirrored=bool(mirrored), size=hand.box.size * scale)
        at = int(when * len(frames))
        fit = reader.read(frames[max(at - 1, 0) : at + 2], box)
        fits.append(fit)
        weights.append(fit.presence * (1 if fit.side is side else 0.3) + 1e-6)
        if fit.presence > 0.5 and fit.side is side:
            hand = fit
        odds = np.array([f.open for f in fits]).clip(1e-6, 1 - 1e-6)
        odds = odds / (1 - odds) * np.exp(shifts)
        votes = np.average(odds / (1 + odds), axis=0, weights=weights)
        if len(fits) > 1 and min(weights) > 0.8 and np.abs(votes - 0.5).min() > 0.47:
            break
    trust = min(1.0, sum(weights) / 1.5)
    return replace(hand, open=tuple((0.5 + (votes - 0.5) * trust).tolist()))
