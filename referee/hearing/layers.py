"""The arithmetic of a network, in NumPy and on one core."""

from collections.abc import Mapping

import numpy as np

from referee.hearing.samples import Floats

_TILE_INPUTS, _TILE_OUTPUTS = 192, 32
"""BLAS wakes its threads for a product of over 2**18 terms. 36 frames by a tile have fewer."""


class Dense:
    """From the arrays NAME.weight (outputs, inputs), NAME.scale for each output, and NAME.bias."""

    def __init__(self, arrays: Mapping[str, Floats], name: str) -> None:
        weight = arrays[f"{name}.weight"] * arrays[f"{name}.scale"][:, None]
        self._bias = arrays[f"{name}.bias"]
        outputs, inputs = weight.shape
        self._spare = -inputs % _TILE_INPUTS
        whole = np.pad(weight, [(0, -outputs % _TILE_OUTPUTS), (0, self._spare)])
        tiles = whole.reshape(len(whole) // _TILE_OUTPUTS, _TILE_OUTPUTS, -1, _TILE_INPUTS)
        self._tiles = np.ascontiguousarray(tiles.transpose(2, 0, 3, 1), np.float32)

    def __call__(self, frames: Floats) -> Floats:
        if self._spare:
            frames = np.pad(frames, [(0, 0), (0, self._spare)])
        parts = frames.reshape(len(frames), -1, _TILE_INPUTS).transpose(1, 0, 2)
        total = parts[0] @ self._tiles[0]
        for part, tiles in zip(parts[1:], self._tiles[1:], strict=True):
            total += part @ tiles
        joined = total.transpose(1, 0, 2).reshape(len(frames), -1)
        return np.asarray(joined[:, : len(self._bias)] + self._bias, np.float32)


def with_neighbours(frames: Floats) -> Floats:
    """Each frame between the one before and the one after, so that a Dense is a convolution."""
    edge = np.zeros_like(frames[:1])
    return np.hstack([np.vstack([edge, frames[:-1]]), frames, np.vstack([frames[1:], edge])])


def gelu(x: Floats) -> Floats:
    return np.asarray(0.5 * x * (1 + np.tanh(x * (0.7978846 + 0.0356774 * x * x))), np.float32)


def standardised(frames: Floats) -> Floats:
    centred = frames - frames.mean(axis=-1, keepdims=True)
    spread = np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + 1e-5)
    return np.asarray(centred / spread, np.float32)


def unit(vectors: Floats) -> Floats:
    lengths = np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    return np.asarray(vectors / (lengths + 1e-9), np.float32)


def softmax(x: Floats) -> Floats:
    powers = np.exp(x - x.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True), np.float32)


def sigmoid(x: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(x / 2), np.float32)
