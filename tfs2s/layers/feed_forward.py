"""The position-wise branch of a block."""

from typing import Any

from tfs2s.layers.base import Layer, Shape, Tensor, normalize


class FeedForward(Layer):
    """`x + FFN(LN x)`."""

    def __init__(self, units: int, dropout: float, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.units = units
        self.inner_dropout = self.dropout_layer(dropout / 3)
        self.branch_dropout = self.dropout_layer(dropout)

    def build(self, input_shape: Shape) -> None:
        self.expand = self.dense("expand", input_shape[-1], self.units, activation="relu")
        self.contract = self.dense("contract", self.units, input_shape[-1])

    def call(self, x: Tensor, training: bool = False) -> Tensor:
        hidden = self.inner_dropout(self.expand(normalize(x)), training=training)
        return x + self.branch_dropout(self.contract(hidden), training=training)
