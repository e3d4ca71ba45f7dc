"""The landmark network alone, which HandLandmarker cannot be told to run on a chosen crop."""

import zlib
from dataclasses import dataclass

import numpy as np

from referee.video.frame import Pixels
from referee.vision.hand import Points
from referee.vision.networks.bundle import LANDMARKER, member, refusing_bad_networks
from referee.vision.networks.runners import Runner, on_litert, on_opencv
from referee.vision.networks.runtime import Runtime, first_to_load
from referee.vision.networks.tflite import Graph

LANDMARK_PIXELS = 224
_DEPTH_SCALE = 0.4
_KNOWN_WEIGHTS_CRC = 1657459185


@dataclass(frozen=True, slots=True, eq=False)
class Landmarks:
    points: Points
    """Shape (21, 3), in fractions of the square crop's side."""
    rightness: float
    presence: float
    appearance: Points | None = None
    """The network's last hidden layer, if this is the network that the finger model knows."""


class Follower:
    """Places landmarks on the hand that fills a crop of `LANDMARK_PIXELS`."""

    def __init__(self, bundle: bytes) -> None:
        with refusing_bad_networks():
            graph = Graph(member(bundle, LANDMARKER))
            if graph.input_shape != [1, LANDMARK_PIXELS, LANDMARK_PIXELS, 3]:
                raise ValueError("this is not a landmark network")
            # The weights that we ship are known, whatever metadata comes with them.
            self._known = zlib.crc32(graph.largest_weights()) == _KNOWN_WEIGHTS_CRC
            self._run, self.choice = first_to_load(
                {
                    Runtime.LITERT: lambda: on_litert(_with_layer(graph) if self._known else graph),
                    Runtime.OPENCV: lambda: _on_opencv(graph),
                }
            )
            self(np.zeros((LANDMARK_PIXELS, LANDMARK_PIXELS, 3), np.uint8))

    def __call__(self, crop: Pixels) -> Landmarks:
        marks, presence, rightness, layer = self._run(crop)
        points = marks.reshape(21, 3) / np.float32(LANDMARK_PIXELS)
        points[:, 2] /= _DEPTH_SCALE
        return Landmarks(points, rightness.item(), presence.item(), layer if self._known else None)


def _with_layer(graph: Graph) -> Graph:
    """Make the network give its last hidden layer in place of its world landmarks."""
    return graph.with_last_output(graph.head(graph.outputs[0])[0])


def _on_opencv(graph: Graph) -> Runner:
    """OpenCV 4 gets the three small layers after the hidden one wrong, so NumPy does those."""
    (hidden, *_), heads = zip(*map(graph.head, graph.outputs[:3]), strict=True)
    run_body = on_opencv(graph.ending_at(hidden))

    def run(crop: Pixels) -> list[Points]:
        layer = run_body(crop)[0].ravel()
        return [*(head(layer) for head in heads), layer]

    return run
