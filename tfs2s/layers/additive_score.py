"""The score that Bahdanau attention and Luong's `concat` share."""

from typing import Any

from keras import ops

from tfs2s.layers.base import Layer, Shape, Tensor
from tfs2s.layers.invariants import invariant


class AdditiveScore(Layer):
    """`vᵀ tanh(W [query, value])`, with W in two halves so that the source's is applied once."""

    def __init__(self, units: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.units = units

    def build(self, query_shape: Shape, values_shape: Shape) -> None:
        self.query = self.dense("query", query_shape[-1], self.units, use_bias=False)
        self.key = self.dense("key", values_shape[-1], self.units)
        self.energy = self.dense("energy", self.units, 1, use_bias=False)

    def keys(self, values: Tensor) -> Tensor:
        return ops.expand_dims(self.key(values), 1)

    def scores(self, query: Tensor, keys: Tensor) -> Tensor:
        hidden = ops.tanh(ops.expand_dims(self.query(query), 2) + keys)
        # As a matrix product, it would have a loop keep a second, flattened copy of `hidden`.
        return ops.sum(hidden * invariant(self.energy, "kernel")[:, 0], axis=-1)
