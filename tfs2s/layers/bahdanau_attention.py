"""Additive attention."""

from typing import Any

import keras

from tfs2s.layers.additive_score import AdditiveScore
from tfs2s.layers.attention import Attention
from tfs2s.layers.base import Shape, Tensor


@keras.saving.register_keras_serializable("tfs2s")
class BahdanauAttention(Attention):
    """Additive attention. It is called as any `Attention` is.

        score(q, h) = vᵀ tanh(W [q, h])

    Bahdanau, Cho and Bengio (2015), "Neural Machine Translation by Jointly Learning to Align and
    Translate".

    Args:
        units: The width of the hidden layer.
        **kwargs: Those of `Attention`.
    """

    def __init__(self, units: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.units = units
        self.additive = AdditiveScore(units, name="additive", dtype=self.dtype_policy)

    def build(self, query_shape: Shape, values_shape: Shape) -> None:
        self.additive.build(query_shape, values_shape)

    def keys_and_values(self, values: Tensor) -> tuple[Tensor, Tensor]:
        return self.additive.keys(values), values

    def scores(self, query: Tensor, keys: Tensor) -> Tensor:
        return self.additive.scores(query, keys)
