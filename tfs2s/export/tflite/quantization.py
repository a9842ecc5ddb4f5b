"""Int8 weights with a scale for each row; activations are quantised as the model runs.

The converter's own pass scales an embedding table differently for lookups and for the output
layer, and so stores it twice. Here both read one buffer.
"""

from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema

from tfs2s.export.tflite.flatbuffer import (
    Model,
    add_buffer,
    add_tensor,
    new_operator,
    operator_code,
    operator_kind,
)
from tfs2s.storage.weights import to_int8

_Op, _Type = schema.BuiltinOperator, schema.TensorType
_LEAST_WEIGHTS = 1024
_PER_CHANNEL_VERSION = 12  # of FULLY_CONNECTED


def quantize(model: Model) -> None:
    quantizer = _Quantizer(model)
    for graph in model.subgraphs:
        graph.operators = [
            new for old in graph.operators or [] for new in quantizer.rewrite(graph, old)
        ]


class _Quantizer:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._matrices: dict[tuple[int, int], tuple[int, np.ndarray]] = {}

    def rewrite(self, graph: Any, operator: Any) -> list[Any]:
        kind = operator_kind(self._model, operator)
        if kind == _Op.FULLY_CONNECTED and self._is_matrix(graph.tensors[operator.inputs[1]]):
            return self._product(graph, operator)
        is_lookup = kind == _Op.GATHER and not operator.builtinOptions.axis
        if is_lookup and self._is_matrix(graph.tensors[operator.inputs[0]]):
            return self._lookup(graph, operator)
        return [operator]

    def _is_matrix(self, tensor: Any) -> bool:
        data = self._model.buffers[tensor.buffer].data
        is_large = data is not None and data.size >= 4 * _LEAST_WEIGHTS
        return is_large and tensor.type == _Type.FLOAT32 and len(tensor.shape) == 2

    def _product(self, graph: Any, operator: Any) -> list[Any]:
        matrix, scales = self._int8(graph, operator.inputs[1])
        graph.tensors[matrix].quantization = schema.QuantizationParametersT(
            scale=scales, zeroPoint=np.zeros(len(scales), np.int64)
        )
        operator.inputs = np.array([operator.inputs[0], matrix, *operator.inputs[2:]], np.int32)
        operator.opcodeIndex = operator_code(self._model, _Op.FULLY_CONNECTED, _PER_CHANNEL_VERSION)
        operator.builtinOptions.asymmetricQuantizeInputs = True
        return [operator]

    def _lookup(self, graph: Any, operator: Any) -> list[Any]:
        """Gather int8 rows and their scales, and multiply."""
        table, scales = self._int8(graph, operator.inputs[0])
        ids, (output,) = operator.inputs[1], operator.outputs
        shape = graph.tensors[output].shape
        column = add_tensor(
            graph, _Type.FLOAT32, [len(scales), 1], add_buffer(self._model, scales.tobytes())
        )
        rows = add_tensor(graph, _Type.INT8, shape)
        floats = add_tensor(graph, _Type.FLOAT32, shape)
        factors = add_tensor(graph, _Type.FLOAT32, [*shape[:-1], 1])
        return [
            new_operator(self._model, "Gather", 2, [table, ids], rows),
            new_operator(self._model, "Gather", 1, [column, ids], factors),
            new_operator(self._model, "Cast", 1, [rows], floats),
            new_operator(self._model, "Mul", 1, [floats, factors], output),
        ]

    def _int8(self, graph: Any, index: int) -> tuple[int, np.ndarray]:
        """Add the int8 twin of a float tensor; return it and its scales."""
        tensor = graph.tensors[index]
        key = (tensor.buffer, int(tensor.shape[0]))
        if key not in self._matrices:
            weights = self._model.buffers[tensor.buffer].data.view(np.float32).reshape(tensor.shape)
            rounded, scales = to_int8(weights)
            self._matrices[key] = add_buffer(self._model, rounded.tobytes()), scales
        buffer, scales = self._matrices[key]
        return add_tensor(graph, _Type.INT8, tensor.shape, buffer), scales
