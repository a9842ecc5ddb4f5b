"""Cutting one converted function, which gives every signature's outputs, into the signatures."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema

from tfs2s.export.tflite.flatbuffer import Model


def joint_name(signature: str, output: str) -> str:
    """What the one function calls a signature's output."""
    return f"{signature}__{output}"


def split(model: Model, signatures: Mapping[str, Sequence[str]]) -> None:
    """`signatures` names the outputs of each signature, in order."""
    (whole,) = model.signatureDefs
    graph = model.subgraphs[whole.subgraphIndex]
    places = {end.name.decode(): end.tensorIndex for end in whole.outputs}
    model.signatureDefs = []
    for key, names in signatures.items():
        outputs = [
            schema.TensorMapT(name.encode(), places[joint_name(key, name)]) for name in names
        ]
        inputs, part = copy.deepcopy(whole.inputs), _needed_for(graph, outputs)
        for end in (*inputs, *outputs):
            part.tensors[end.tensorIndex].name = end.name
        model.signatureDefs.append(
            schema.SignatureDefT(inputs, outputs, key.encode(), len(model.subgraphs))
        )
        model.subgraphs.append(part)


def _needed_for(graph: Any, outputs: list[Any]) -> Any:
    indices = [end.tensorIndex for end in outputs]
    needed, operators = set(indices), []
    for operator in reversed(graph.operators):
        if not needed.isdisjoint(operator.outputs):
            needed.update(operator.inputs)
            operators.append(copy.deepcopy(operator))
    tensors = list(map(copy.copy, graph.tensors))
    return schema.SubGraphT(tensors, graph.inputs, np.array(indices, np.int32), operators[::-1])
