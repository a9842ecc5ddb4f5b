"""Passes that make a converted model correct on LiteRT, and small on disk and in memory."""

import functools
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

from tfs2s.export.tflite.flatbuffer import (
    Model,
    add_buffer,
    add_tensor,
    new_operator,
    operator_kind,
)

_CHILD_FIELDS = [f"{kind}SubgraphIndex" for kind in ("cond", "body", "then", "else")]
_LARGE_CONSTANT = 2048  # bytes


def clean_up(model: Model) -> None:
    _drop_unused_tensors(model)
    _fill_zeros_at_run_time(model)
    _separate_repeated_outputs(model)
    _drop_names_and_spare_buffers(model)
    _merge_equal_subgraphs(model)


def _separate_repeated_outputs(model: Model) -> None:
    """When a branch returns one tensor twice, LiteRT's IF fills only one of the two results."""
    for graph in model.subgraphs:
        outputs = list(graph.outputs)
        for place, index in enumerate(outputs):
            tensor = graph.tensors[index]
            if index in outputs[:place] and model.buffers[tensor.buffer].data is None:
                outputs[place] = add_tensor(graph, tensor.type, tensor.shape)
                copy = new_operator(model, "Concatenation", 1, [index], outputs[place])
                graph.operators = [*(graph.operators or []), copy]
        graph.outputs = np.array(outputs, np.int32)


def _fill_zeros_at_run_time(model: Model) -> None:
    """The converter stores the empty buffers that loops start from, byte by byte."""
    zero = add_buffer(model, bytes(4))
    for graph in model.subgraphs:
        weights = {  # these must stay constant for the delegate, even when all zeros
            index
            for operator in graph.operators or []
            if operator_kind(model, operator) == schema.BuiltinOperator.FULLY_CONNECTED
            for index in operator.inputs
        }
        for index, tensor in enumerate(list(graph.tensors)):
            data = model.buffers[tensor.buffer].data
            if data is None or data.size < _LARGE_CONSTANT or index in weights or data.any():
                continue
            if tensor.type in (schema.TensorType.FLOAT32, schema.TensorType.INT32):
                shape = add_buffer(model, tensor.shape.tobytes())
                inputs = [
                    add_tensor(graph, schema.TensorType.INT32, tensor.shape.shape, shape),
                    add_tensor(graph, tensor.type, [], zero),
                ]
                fill = new_operator(model, "Fill", 1, inputs, index)
                tensor.buffer, graph.operators = 0, [fill, *(graph.operators or [])]


def _drop_unused_tensors(model: Model) -> None:
    """LiteRT goes through all of a loop's tensors each time that it enters the loop."""
    for index, graph in enumerate(model.subgraphs):
        users = [graph, *(graph.operators or [])]
        used = sorted({int(i) for user in users for i in (*user.inputs, *user.outputs)} - {-1})
        numbers = {-1: -1} | {old: new for new, old in enumerate(used)}
        graph.tensors = [graph.tensors[old] for old in used]
        for user in users:
            user.inputs = np.array([numbers[old] for old in user.inputs], np.int32)
            user.outputs = np.array([numbers[old] for old in user.outputs], np.int32)
        for signature in model.signatureDefs:
            if signature.subgraphIndex == index:
                for end in (*signature.inputs, *signature.outputs):
                    end.tensorIndex = numbers[end.tensorIndex]


def _drop_names_and_spare_buffers(model: Model) -> None:
    entrances = {signature.subgraphIndex for signature in model.signatureDefs}
    for index, graph in enumerate(model.subgraphs):
        ends = {*graph.inputs, *graph.outputs}
        graph.name = None
        graph.debugMetadataIndex = -1
        for number, tensor in enumerate(graph.tensors):
            tensor.name = tensor.name if index in entrances and number in ends else None
            if tensor.quantization is not None and tensor.quantization.scale is None:
                tensor.quantization = None

    kept = {b"": 0}
    numbers: dict[int, int] = {}
    for user in [*(t for graph in model.subgraphs for t in graph.tensors), *model.metadata]:
        if user.buffer not in numbers:
            data = model.buffers[user.buffer].data
            numbers[user.buffer] = kept.setdefault(
                b"" if data is None else data.tobytes(), len(kept)
            )
        user.buffer = numbers[user.buffer]
    model.buffers = [schema.BufferT(data=np.frombuffer(b, np.uint8) if b else None) for b in kept]


def _merge_equal_subgraphs(model: Model) -> None:
    """Keep one of each: the runtime packs its own copy of the weights for every subgraph."""
    graphs = model.subgraphs
    model.subgraphs = [graphs[signature.subgraphIndex] for signature in model.signatureDefs]
    numbers: dict[bytes, int] = {}

    def merge_children_of(graph: Any) -> None:
        for operator in graph.operators or []:
            for field in _CHILD_FIELDS:
                if (child := getattr(operator.builtinOptions, field, None)) is not None:
                    setattr(operator.builtinOptions, field, number_of(child))

    @functools.cache
    def number_of(index: int) -> int:
        merge_children_of(graphs[index])
        builder = flatbuffers.Builder()
        builder.Finish(graphs[index].Pack(builder))
        number = numbers.setdefault(bytes(builder.Output()), len(model.subgraphs))
        if number == len(model.subgraphs):
            model.subgraphs.append(graphs[index])
        return number

    for index, signature in enumerate(model.signatureDefs):
        signature.subgraphIndex = index
        merge_children_of(model.subgraphs[index])
