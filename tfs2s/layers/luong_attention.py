"""Multiplicative attention, with one head or several."""

from typing import Any

import keras
from keras import ops

from tfs2s.layers.additive_score import AdditiveScore
from tfs2s.layers.attention import Attention, SourceKeys
from tfs2s.layers.base import Shape, Tensor


@keras.saving.register_keras_serializable("tfs2s")
class LuongAttention(Attention):
    """Multiplicative attention. It is called as any `Attention` is.

        dot:      score(q, h) = qᵀ h
        general:  score(q, h) = qᵀ W h
        concat:   score(q, h) = vᵀ tanh(W [q, h])

    Luong, Pham and Manning (2015), "Effective Approaches to Attention-based Neural Machine
    Translation".

    Args:
        score: "general", "dot" or "concat".
        heads: Above 1, each head has a scaled, low-rank "general" score and a projection of the
            values, as in Vaswani et al. (2017). An output projection joins them, and the weights
            that are returned are the heads' mean.
        **kwargs: Those of `Attention`.
    """

    def __init__(self, score: str = "general", heads: int = 1, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if score not in ("dot", "general", "concat"):
            raise ValueError(f"score must be dot, general or concat, not {score!r}")
        if heads > 1 and score != "general":
            raise ValueError(f"score={score!r} needs heads=1")
        self.score = score
        self.heads = heads

    def build(self, query_shape: Shape, values_shape: Shape) -> None:
        units, width = query_shape[-1], values_shape[-1]
        if self.score == "dot" and units != width:
            raise ValueError(f"score='dot' needs equal widths, not {units} and {width}")
        if units % self.heads:
            raise ValueError(f"the query's width, {units}, is not a multiple of {self.heads} heads")
        if self.score == "concat":
            self.additive = AdditiveScore(units, name="additive", dtype=self.dtype_policy)
            self.additive.build(query_shape, values_shape)
        if self.score == "general":
            self.key = self.dense("key", width, units, use_bias=False)
        if self.heads > 1:
            self.query = self.dense("query", units, units)
            self.value = self.dense("value", width, units)
            self.merge = self.dense("merge", units, width)

    def attend(
        self, query: Tensor, prepared: SourceKeys, training: bool = False
    ) -> tuple[Tensor, Tensor]:
        if self.heads == 1:
            return super().attend(query, prepared, training)
        contexts, weights = super().attend(self._split(self.query(query)), prepared, training)
        joined = ops.reshape(ops.transpose(contexts, (0, 2, 1, 3)), ops.shape(query))
        return self.merge(joined), ops.mean(weights, axis=1)

    def keys_and_values(self, values: Tensor) -> tuple[Tensor, Tensor]:
        if self.score == "concat":
            return self.additive.keys(values), values
        keys = self.key(values) if self.score == "general" else values
        if self.heads > 1:
            keys = self._split(keys * (keys.shape[-1] // self.heads) ** -0.5)
            values = self._split(self.value(values))
        return ops.swapaxes(keys, -1, -2), values

    def scores(self, query: Tensor, keys: Tensor) -> Tensor:
        if self.score == "concat":
            return self.additive.scores(query, keys)
        return ops.matmul(query, keys)

    def _split(self, x: Tensor) -> Tensor:
        """[batch, time, units] to [batch, heads, time, units / heads]."""
        batch, time, units = ops.shape(x)
        by_head = ops.reshape(x, (batch, time, self.heads, units // self.heads))
        return ops.transpose(by_head, (0, 2, 1, 3))
