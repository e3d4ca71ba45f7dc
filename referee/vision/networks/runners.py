"""Run one network on a square picture, through LiteRT or through OpenCV."""

from collections.abc import Callable

import cv2
import numpy as np

from referee.video.frame import Pixels
from referee.vision.hand import Points
from referee.vision.networks.tflite import Graph

Runner = Callable[[Pixels], list[Points]]
"""From RGB pixels to the network's outputs, without their batch axis."""

_SCALE = np.float32(1 / 255)


def on_litert(graph: Graph) -> Runner:
    from ai_edge_litert.interpreter import Interpreter

    interpreter = Interpreter(model_content=graph.network, num_threads=1)
    interpreter.allocate_tensors()
    entrance, outputs = interpreter.get_input_details()[0]["index"], graph.outputs

    def run(square: Pixels) -> list[Points]:
        interpreter.set_tensor(entrance, square[None] * _SCALE)
        interpreter.invoke()
        return [interpreter.get_tensor(output)[0] for output in outputs]

    return run


def on_opencv(graph: Graph) -> Runner:
    net = cv2.dnn.readNetFromTFLite(np.frombuffer(graph.network, np.uint8))
    names = [graph.name(output) for output in graph.outputs]
    if len(net.getUnconnectedOutLayersNames()) < len(names):
        # OpenCV 5.0 keeps a network's last result only. Asked for another, it may give a wrong one.
        parts = [on_opencv(graph.ending_at(output)) for output in graph.outputs]
        return lambda square: [part(square)[0] for part in parts]

    def run(square: Pixels) -> list[Points]:
        net.setInput(np.ascontiguousarray(square.transpose(2, 0, 1))[None] * _SCALE)
        return [np.array(answer[0], np.float32) for answer in net.forward(names)]

    return run
