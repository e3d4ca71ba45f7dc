"""The first layers of Whisper's encoder, which turn a spectrum into speech sounds."""

from collections.abc import Mapping

import numpy as np

from referee.hearing.layers import Dense, gelu, softmax, standardised, with_neighbours
from referee.hearing.samples import Floats
from referee.hearing.spectrum import with_all_bands

ATTENTION_HEADS = 6


class Encoder:
    """The gains of its norms and the scale of its attention are folded into the weights."""

    def __init__(self, arrays: Mapping[str, Floats]) -> None:
        self._first, self._second = Dense(arrays, "first"), Dense(arrays, "second")
        self._places = arrays["places"]
        self._blocks = [
            [Dense(arrays, f"{block}.{part}") for part in ("ask", "answer", "widen", "narrow")]
            for block in range(sum(name.endswith("ask.bias") for name in arrays))
        ]

    def states(self, levels: Floats) -> list[Floats]:
        """Before the first block and after each, with a frame for every two rows of `levels`."""
        halves = np.split(with_neighbours(with_all_bands(levels)), 2)
        rows = gelu(np.vstack([self._first(half) for half in halves]))
        frames = gelu(self._second(with_neighbours(rows)[::2]))
        states = [standardised(frames)]
        frames = frames + self._places
        normed = standardised(frames)
        for ask, answer, widen, narrow in self._blocks:
            frames = frames + answer(_attention(ask(normed)))
            frames = frames + narrow(gelu(widen(standardised(frames))))
            states.append(normed := standardised(frames))
        return states


def _attention(asked: Floats) -> Floats:
    queries, keys, values = asked.reshape(len(asked), 3, ATTENTION_HEADS, -1).transpose(1, 2, 0, 3)
    mixed = softmax(queries @ keys.transpose(0, 2, 1)) @ values
    return np.asarray(mixed.transpose(1, 0, 2).reshape(len(asked), -1), np.float32)
