"""The recurrent encoder."""

from typing import Any

import keras
from keras import ops

from tfs2s.layers.base import Layer, Shape, Tensor, normalize, parameters_of
from tfs2s.layers.cell import CellState
from tfs2s.layers.encoder_layer import EncoderLayer
from tfs2s.layers.scan import Scan, keras_scan


@keras.saving.register_keras_serializable("tfs2s")
class Encoder(Layer):
    """A stack of recurrent layers over embedded tokens.

        a plain layer:  hₜ = f(hₜ₋₁, xₜ)
        a block:        x += RNN(LN x);  x += FFN(LN x)

    The plain stack is that of Sutskever, Vinyals and Le (2014), "Sequence to Sequence Learning with
    Neural Networks".

    Args:
        units: The width of the outputs.
        layers: How many are stacked.
        cell: "lstm", "gru" or "rnn".
        bidirectional: Read in both directions, with half of the units for each.
        reverse: Read the source from its end.
        feed_forward_units: Above 0, each layer is a block with a feed-forward branch of this width,
            and the input must be `units` wide.
        dropout: It is applied to each layer's output.
        **kwargs: Those of any Keras layer.
    """

    def __init__(
        self,
        units: int,
        layers: int = 1,
        cell: str = "lstm",
        bidirectional: bool = False,
        reverse: bool = False,
        feed_forward_units: int = 0,
        dropout: float = 0.0,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if bidirectional and units % 2:
            raise ValueError(f"a bidirectional encoder needs an even number of units, not {units}")
        self.units = units
        self.cell = cell
        self.bidirectional = bidirectional
        self.reverse = reverse
        self.feed_forward_units = feed_forward_units
        self.dropout = dropout
        backward = (reverse, not reverse) if bidirectional else (reverse,)
        shape = (cell, units, backward, feed_forward_units, dropout)
        self.stack = [
            EncoderLayer(*shape, name=f"layer_{index}", dtype=self.dtype_policy)
            for index in range(layers)
        ]

    def build(self, input_shape: Shape) -> None:
        if self.feed_forward_units and input_shape[-1] != self.units:
            raise ValueError(f"blocks need inputs {self.units} wide, not {input_shape[-1]}")
        for layer in self.stack:
            layer.build(input_shape)
            input_shape = (*input_shape[:-1], self.units)

    def call(
        self, x: Tensor, mask: Tensor | None = None, training: bool = False
    ) -> tuple[Tensor, CellState]:
        """Read a batch of sequences.

        Args:
            x: [batch, time, features].
            mask: [batch, time], false on padding. Keras passes the mask that `x` carries.
            training: Whether dropout acts.

        Returns:
            The outputs [batch, time, units], in the input's order even with `reverse`, and the top
            layer's final state: `(h, c)` for an LSTM, else `(h,)`, each [batch, units].
        """
        outputs, states = self.read(ops.cast(x, self.compute_dtype), mask, keras_scan, training)
        return outputs, states[-1]

    def read(
        self, x: Tensor, mask: Tensor | None, scan: Scan, training: bool
    ) -> tuple[Tensor, list[CellState]]:
        """Read `x` [batch, time, features] under `mask` [batch, time], looping with `scan`.

        Returns the outputs [batch, time, units] and every layer's final state.
        """
        states = []
        for layer in self.stack:
            x, state = layer.read(x, mask, scan, training)
            states.append(state)
        return normalize(x) if self.feed_forward_units else x, states

    def compute_mask(self, x: Tensor, previous_mask: Tensor | None) -> tuple[Any, tuple]:
        return previous_mask, (None,) * self.stack[0].cells[0].state_count

    def compute_output_shape(self, input_shape: Shape) -> tuple[Shape, tuple[Shape, ...]]:
        state = ((input_shape[0], self.units),) * self.stack[0].cells[0].state_count
        return (*input_shape[:2], self.units), state


def read_source(
    encoder: keras.layers.Layer, x: Tensor, mask: Tensor, scan: Scan, training: bool
) -> tuple[Tensor, list[CellState]]:
    """As `Encoder.read`, for any layer. Without a state of its own, its mean output stands in."""
    if isinstance(encoder, Encoder) and type(encoder).call is Encoder.call:
        if not encoder.built:
            encoder.build((None, None, x.shape[-1]))
        return encoder.read(x, mask, scan, training)
    real = ops.expand_dims(ops.cast(mask, x.dtype), -1)
    taken = parameters_of(encoder.call)
    result = encoder(x * real, training=training, **({"mask": mask} if "mask" in taken else {}))
    outputs, *state = keras.tree.flatten(result)
    if not state:
        state = [ops.sum(outputs * real, axis=1) / ops.maximum(ops.sum(real, axis=1), 1)]
    return outputs, [tuple(state)]
