"""One layer of the encoder."""

from typing import Any

from keras import ops

from tfs2s.layers.base import Layer, Shape, Tensor, normalize
from tfs2s.layers.cell import Cell, CellState
from tfs2s.layers.feed_forward import FeedForward
from tfs2s.layers.scan import Pass, Scan


class EncoderLayer(Layer):
    """`RNN(x)` or, with `feed_forward_units`, the block `x += RNN(LN x); x += FFN(LN x)`.

    `backward` has one entry for each direction, and they share the `units`.
    """

    def __init__(
        self,
        cell: str,
        units: int,
        backward: tuple[bool, ...],
        feed_forward_units: int,
        dropout: float,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        policy = self.dtype_policy
        self.backward = backward
        self.cells = [
            Cell(cell, units // len(backward), name=f"cell_{index}", dtype=policy)
            for index in range(len(backward))
        ]
        self.dropout = self.dropout_layer(dropout)
        self.feed_forward = None
        if feed_forward_units:
            self.feed_forward = FeedForward(
                feed_forward_units, dropout, name="feed_forward", dtype=policy
            )

    def build(self, input_shape: Shape) -> None:
        for part in (*self.cells, self.feed_forward):
            if part is not None:
                part.build(input_shape)

    def read(
        self, x: Tensor, mask: Tensor | None, scan: Scan, training: bool
    ) -> tuple[Tensor, CellState]:
        inputs = x if self.feed_forward is None else normalize(x)
        passes = [
            Pass(cell.step, cell.project(inputs), cell.zero_state(ops.shape(x)[0]), backward)
            for cell, backward in zip(self.cells, self.backward, strict=True)
        ]
        outputs, states = zip(*scan(passes, mask), strict=True)
        output = self.dropout(ops.concatenate(outputs, axis=-1), training=training)
        state = tuple(ops.concatenate(parts, axis=-1) for parts in zip(*states, strict=True))
        if self.feed_forward is None:
            return output, state
        return self.feed_forward(x + output, training=training), state
