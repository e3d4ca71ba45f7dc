"""The little of a `.tflite` file that we look into. LiteRT's own reader may not be installed."""

import struct
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from flatbuffers.table import Table
from numpy.typing import NDArray

from referee.vision.hand import Points

# The places of fields in their tables, in TFLite's schema.
_MODEL_CODES, _MODEL_GRAPHS, _MODEL_BUFFERS = 1, 2, 4
_GRAPH_TENSORS, _GRAPH_INPUTS, _GRAPH_OUTPUTS, _GRAPH_OPERATORS = 0, 1, 2, 3
_OPERATOR_CODE, _OPERATOR_INPUTS, _OPERATOR_OUTPUTS = 0, 1, 2
_TENSOR_SHAPE, _TENSOR_TYPE, _TENSOR_BUFFER, _TENSOR_NAME = 0, 1, 2, 3
_CODE_KIND = _BUFFER_DATA = 0

_DEQUANTIZE, _FULLY_CONNECTED, _LOGISTIC = 6, 9, 14
_FLOATS = {0: "<f4", 1: "<f2"}


@dataclass(frozen=True, slots=True, eq=False)
class Head:
    """A fully connected layer that makes one of a network's outputs from its last hidden layer."""

    weights: Points
    bias: Points
    is_chance: bool

    def __call__(self, layer: Points) -> Points:
        values = (self.weights * layer).sum(axis=1) + self.bias  # `@` would wake BLAS's threads
        return np.asarray((1 + np.tanh(values / 2)) / 2 if self.is_chance else values)


class Graph:
    """A network's tensors, which go by their numbers, and the operators that make them."""

    def __init__(self, network: bytes | bytearray) -> None:
        self.network = network
        self._model = Table(network, struct.unpack_from("<I", network)[0])
        self._graph = _tables(self._model, _MODEL_GRAPHS)[0]
        self._tensors = _tables(self._graph, _GRAPH_TENSORS)

    @property
    def outputs(self) -> list[int]:
        return _integers(self._graph, _GRAPH_OUTPUTS)

    @property
    def input_shape(self) -> list[int]:
        return self.shape(_integers(self._graph, _GRAPH_INPUTS)[0])

    def shape(self, tensor: int) -> list[int]:
        return _integers(self._tensors[tensor], _TENSOR_SHAPE)

    def name(self, tensor: int) -> str:
        return _vector(self._tensors[tensor], _TENSOR_NAME, "u1").tobytes().decode()

    def largest_weights(self) -> bytes:
        buffers = _tables(self._model, _MODEL_BUFFERS)
        return max((_vector(buffer, _BUFFER_DATA, "u1") for buffer in buffers), key=len).tobytes()

    def head(self, output: int) -> tuple[int, Head]:
        """The hidden layer from which an output is made, and how."""
        kind, inputs = self._makers[output]
        is_chance = kind == _LOGISTIC
        if is_chance:
            kind, inputs = self._makers[inputs[0]]
        if kind != _FULLY_CONNECTED:
            raise ValueError("the output does not come from a fully connected layer")
        layer, weights, bias = inputs
        return layer, Head(self._constant(weights), self._constant(bias), is_chance)

    def with_last_output(self, tensor: int) -> "Graph":
        """The same network, giving `tensor` in place of its last output."""
        network = bytearray(self.network)
        _vector(Graph(network)._graph, _GRAPH_OUTPUTS, "<i4")[-1] = tensor
        return Graph(bytes(network))

    def ending_at(self, tensor: int) -> "Graph":
        """The network as far as `tensor`, which is then its only output."""
        network = bytearray(self.network)
        _vector(Graph(network)._graph, _GRAPH_OUTPUTS, "<i4")[0] = tensor
        steps = list(self._makers).index(tensor) + 1
        for field, length in (_GRAPH_OUTPUTS, 1), (_GRAPH_OPERATORS, steps):
            start = self._graph.Vector(_offset(self._graph, field))
            struct.pack_into("<I", network, start - 4, length)
        return Graph(bytes(network))

    @cached_property
    def _makers(self) -> dict[int, tuple[int, list[int]]]:
        """For each computed tensor, in order, the kind of its operator and that one's inputs."""
        kinds = [_number(code, _CODE_KIND, "b") for code in _tables(self._model, _MODEL_CODES)]
        return {
            _integers(operator, _OPERATOR_OUTPUTS)[0]: (
                kinds[_number(operator, _OPERATOR_CODE, "<I")],
                _integers(operator, _OPERATOR_INPUTS),
            )
            for operator in _tables(self._graph, _GRAPH_OPERATORS)
        }

    def _constant(self, tensor: int) -> Points:
        kind, inputs = self._makers.get(tensor, (None, []))
        stored = self._tensors[inputs[0] if kind == _DEQUANTIZE else tensor]
        buffer = _tables(self._model, _MODEL_BUFFERS)[_number(stored, _TENSOR_BUFFER, "<I")]
        values = _vector(buffer, _BUFFER_DATA, "u1").view(
            _FLOATS[_number(stored, _TENSOR_TYPE, "b")]
        )
        return values.astype(np.float32).reshape(self.shape(tensor))


def _offset(table: Table, field: int) -> int:
    """Where a field lies in its table; 0 if it is left out, as zeros and empty vectors are."""
    return int(table.Offset(4 + 2 * field))


def _number(table: Table, field: int, layout: str) -> int:
    offset = _offset(table, field)
    return int(struct.unpack_from(layout, table.Bytes, table.Pos + offset)[0]) if offset else 0


def _vector(table: Table, field: int, dtype: str) -> NDArray[np.integer]:
    """A view of the network's own bytes."""
    offset = _offset(table, field)
    count, start = (table.VectorLen(offset), table.Vector(offset)) if offset else (0, 0)
    return np.frombuffer(table.Bytes, dtype, count, start)


def _integers(table: Table, field: int) -> list[int]:
    return [int(value) for value in _vector(table, field, "<i4")]


def _tables(table: Table, field: int) -> list[Table]:
    start = table.Vector(_offset(table, field))
    steps = _vector(table, field, "<u4").tolist()
    return [Table(table.Bytes, start + 4 * place + step) for place, step in enumerate(steps)]
