"""One layer of the decoder."""

from collections.abc import Callable
from typing import Any

from tfs2s.config import ModelConfig
from tfs2s.layers.attention import Attention, SourceKeys
from tfs2s.layers.base import Layer, Shape, Tensor, normalize
from tfs2s.layers.cell import Cell, CellState
from tfs2s.layers.feed_forward import FeedForward
from tfs2s.layers.luong_attention import LuongAttention

# Applies a cell to projected inputs: for one step, or along a whole sequence.
Recur = Callable[[Cell, Tensor, CellState], tuple[Tensor, CellState]]


class DecoderLayer(Layer):
    """`RNN(x)`, or the block `x += RNN(LN x); x += Attention(LN x); x += FFN(LN x)`."""

    def __init__(self, config: ModelConfig, attention: Attention | None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        policy, dropout = self.dtype_policy, config.dropout or 0.0
        self.cell = Cell(config.cell, config.width, name="cell", dtype=policy)
        self.dropout = self.dropout_layer(dropout)
        self.is_block = config.blocks
        if self.is_block:
            self.attention = attention or LuongAttention(
                config.score, config.heads, dropout=dropout / 3, name="attention", dtype=policy
            )
            self.feed_forward = FeedForward(
                config.feed_forward_width, dropout, name="feed_forward", dtype=policy
            )

    def build(self, input_shape: Shape) -> None:
        self.cell.build(input_shape)
        if self.is_block:
            if not self.attention.built:
                self.attention.build(input_shape, input_shape)
            self.feed_forward.build(input_shape)

    def advance(
        self, x: Tensor, state: CellState, source: SourceKeys | None, recur: Recur, training: bool
    ) -> tuple[Tensor, CellState, Tensor | None]:
        """Return the output, the new state and a block's attention weights."""
        if source is None:
            return *recur(self.cell, self.cell.project(x), state), None
        output, state = recur(self.cell, self.cell.project(normalize(x)), state)
        x = x + self.dropout(output, training=training)
        context, weights = self.attention.attend(normalize(x), source, training)
        x = x + self.dropout(context, training=training)
        return self.feed_forward(x, training=training), state, weights
