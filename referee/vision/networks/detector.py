"""The palm detector alone, and the decoding of what it gives into boxes around hands."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from referee.video.frame import Box, Pixels
from referee.video.planes import resized
from referee.vision.hand import Points
from referee.vision.networks.bundle import DETECTOR, member, refusing_bad_networks
from referee.vision.networks.runners import on_litert, on_opencv
from referee.vision.networks.runtime import Runtime, first_to_load
from referee.vision.networks.tflite import Graph

LEAST_SCORE = 0.3
_PIXELS = 192
_GRIDS = ((24, 2), (12, 6))
"""The cells along a side of each grid, and the guesses that the network makes in each cell."""
_SAME_PALM = 0.3  # the overlap of two guesses, as a share of their union
_BOX_SCALE, _BOX_SHIFT = 2.6, 0.5  # from a palm to its whole hand, in palms

# A guess is nine pairs: the palm's centre, its width and height, and seven points on it.
_CENTRE, _SIZE, _WRIST, _MIDDLE_KNUCKLE = 0, 1, 2, 4

_ANCHORS = np.array(
    [
        ((column + 0.5) / cells, (row + 0.5) / cells)
        for cells, guesses in _GRIDS
        for row, column, _ in np.ndindex(cells, cells, guesses)
    ],
    np.float32,
)
"""The point from which each guess is measured."""


class Palm(NamedTuple):
    box: Box
    """Where the landmark network should read its hand, in fractions of the square's side."""
    score: float


class Detector:
    """Finds the palms in a square picture of any size, the surest first."""

    def __init__(self, bundle: bytes) -> None:
        graph = detector_graph(bundle)
        with refusing_bad_networks():
            self._run, self.choice = first_to_load(
                {
                    Runtime.LITERT: lambda: on_litert(graph),
                    Runtime.OPENCV: lambda: on_opencv(graph),
                }
            )
            self(np.zeros((_PIXELS, _PIXELS, 3), np.uint8))

    def __call__(self, square: Pixels) -> list[Palm]:
        return decode(*self._run(resized(square, (_PIXELS, _PIXELS))))


def detector_graph(bundle: bytes) -> Graph:
    """The bundle's palm detector. Another network in its place is refused."""
    with refusing_bad_networks():
        graph = Graph(member(bundle, DETECTOR))
        shapes = [graph.input_shape, *map(graph.shape, graph.outputs)]
        if shapes != [[1, _PIXELS, _PIXELS, 3], [1, len(_ANCHORS), 18], [1, len(_ANCHORS), 1]]:
            raise ValueError("this is not a palm detector")
    return graph


def decode(offsets: Points, log_odds: Points) -> list[Palm]:
    """The palms in the network's two outputs, which have a row for each anchor."""
    scores = (1 + np.tanh(log_odds.ravel() / 2)) / 2
    guesses: Points = offsets.reshape(-1, 9, 2) / np.float32(_PIXELS)
    (kept,) = np.nonzero((scores >= LEAST_SCORE) & (guesses[:, _SIZE] > 0).all(axis=1))
    kept = kept[np.argsort(-scores[kept], kind="stable")]
    placed = guesses[kept] + _ANCHORS[kept, None]
    placed[:, _SIZE] = guesses[kept, _SIZE]
    return [Palm(_hand_box(guess), score) for guess, score in _merged(placed, scores[kept])]


def _merged(guesses: Points, scores: Points) -> Iterator[tuple[Points, float]]:
    """The best guess that is left, averaged by score with all that overlap it, and so on."""
    while len(guesses):
        same = _overlaps_with_first(guesses) > _SAME_PALM
        same[0] = True
        yield np.average(guesses[same], axis=0, weights=scores[same]), float(scores[0])
        guesses, scores = guesses[~same], scores[~same]


def _overlaps_with_first(guesses: Points) -> Points:
    centres, sizes = guesses[:, _CENTRE], guesses[:, _SIZE]
    low, high = centres - sizes / 2, centres + sizes / 2
    shared = (np.minimum(high, high[0]) - np.maximum(low, low[0])).clip(0).prod(axis=1)
    areas = sizes.prod(axis=1)
    return np.asarray(shared / np.maximum(areas + areas[0] - shared, np.finfo(np.float32).tiny))


def _hand_box(guess: Points) -> Box:
    (x, y), (width, height) = guess[[_CENTRE, _SIZE]].tolist()
    across, down = (guess[_MIDDLE_KNUCKLE] - guess[_WRIST]).tolist()
    angle, shift = math.atan2(across, -down), _BOX_SHIFT * height
    size = _BOX_SCALE * max(width, height)
    return Box(x + shift * math.sin(angle), y - shift * math.cos(angle), size, angle)
