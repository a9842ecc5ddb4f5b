"""What a SavedModel may run here: arithmetic on tensors, and nothing that reaches outside them."""

from collections.abc import Iterable, Iterator
from typing import Any

import tensorflow as tf
from tensorflow.python.framework import op_def_registry

from tfs2s.errors import ModelError

_BY_KIND = (
    "Const Identity IdentityN NoOp Placeholder ReadVariableOp ResourceGather VarHandleOp",
    "Assert If PartitionedCall StatefulPartitionedCall StatelessIf StatelessWhile While",
    "TensorListFromTensor TensorListGetItem TensorListReserve TensorListSetItem",
    "TensorListStack DecodePaddedRaw ReduceJoin StringLength",
    "Cast ConcatV2 EnsureShape ExpandDims Fill GatherV2 Pack Pad PadV2 Range Reshape",
    "ReverseV2 ScatterNd SelectV2 Shape Size Split Squeeze StridedSlice Tile",
    "Transpose Unpack Where ZerosLike",
    "Equal Greater GreaterEqual Less LessEqual LogicalAnd LogicalNot LogicalOr NotEqual",
    "AddV2 BiasAdd FloorDiv FloorMod Log Maximum Minimum Mul Neg Pow RealDiv Relu Rsqrt",
    "Sigmoid Sub Tanh",
    "All Any ArgMax ArgMin BatchMatMulV2 Cumsum MatMul Max Mean Min Prod Softmax",
    "SparseSoftmaxCrossEntropyWithLogits Sum TopKV2",
    # Looking up a glossary's phrases.
    "LowerBound StaticRegexReplace StringLower StringToHashBucketFast Substr",
    # What users' own layers bring.
    "Abs Add AddN Atan Ceil Cos DivNoNan Elu Erf Erfc Exp Expm1 Floor LeakyRelu Log1p LogSoftmax",
    "Reciprocal Relu6 Rint Round Select Selu Sign Sin Softplus Softsign Sqrt Square Tan",
    "SquaredDifference IsFinite IsNan StopGradient OnesLike OneHot BroadcastTo BroadcastArgs Rank",
    "AvgPool MaxPool Conv2D DepthwiseConv2dNative BatchToSpaceND SpaceToBatchND FusedBatchNormV3",
    "Einsum GatherNd MatrixBandPart MirrorPad Roll Slice SplitV Cumprod BatchMatMulV3",
)
ALLOWED_OPS = frozenset(" ".join(_BY_KIND).split())


def vetted_subgraph(graph: Any, tensors: Iterable[str], origin: object) -> Any:
    """The part of a GraphDef that computes `tensors`, if it has only allowed ops.

    The rest is left behind, and with it the saver's ops, which write files.
    """
    part = tf.compat.v1.GraphDef(versions=graph.versions)
    nodes = {node.name: node for node in graph.node}
    wanted = list(tensors)
    while wanted:
        if (node := nodes.pop(wanted.pop().lstrip("^").partition(":")[0], None)) is not None:
            part.node.append(node)
            wanted += node.input

    functions = {function.signature.name: function for function in graph.library.function}
    called, seen = list(_called(part.node)), set(ALLOWED_OPS)
    while called:
        if (name := called.pop()) in seen:
            continue
        if name not in functions or op_def_registry.get(name):  # no function may pose as an op
            raise ModelError(f"{origin} is refused: no tfs2s export needs its op {name[:60]!a}")
        seen.add(name)
        part.library.function.append(functions[name])
        called += _called(functions[name].node_def)
    return part


def _called(nodes: Iterable[Any]) -> Iterator[str]:
    for node in nodes:
        yield node.op
        yield from _named_in(node.attr)


def _named_in(attributes: Any) -> Iterator[str]:
    for value in attributes.values():
        for function in [value.func] if value.HasField("func") else value.list.func:
            yield function.name
            yield from _named_in(function.attr)
