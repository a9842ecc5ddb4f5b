"""SimpleRNN, LSTM and GRU, split so that the input's projection can be hoisted out of the loop."""

from typing import Any

import keras
from keras import ops

from tfs2s.layers.base import Layer, Shape, Tensor, by_rows
from tfs2s.layers.invariants import invariant

CellState = tuple[Tensor, ...]  # (h,) or, for an LSTM, (h, c)

_GATES = {"rnn": 1, "gru": 3, "lstm": 4}


class Cell(Layer):
    """One recurrent cell. Gates are laid out as in Keras: i, f, c, o, or z, r, h for a GRU.

        rnn:   h' = tanh(W x + U h)
        lstm:  c' = σ(f) c + σ(i) tanh(g);  h' = σ(o) tanh(c')  (Hochreiter and Schmidhuber, 1997)
        gru:   h' = σ(z) h + (1 - σ(z)) tanh(Wₕ x + σ(r) Uₕ h)  (Cho et al., 2014)

    Each gate is its own part of `W x + U h`.
    """

    def __init__(self, kind: str, units: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if kind not in _GATES:
            raise ValueError(f"cell must be one of {', '.join(_GATES)}, not {kind!r}")
        self.kind = kind
        self.units = units
        self.state_count = 2 if kind == "lstm" else 1

    def build(self, input_shape: Shape) -> None:
        width = _GATES[self.kind] * self.units
        forget_gate_open = [0.0] * self.units + [1.0] * self.units + [0.0] * 2 * self.units
        bias = keras.initializers.Constant(forget_gate_open if self.kind == "lstm" else 0.0)
        self.project = self.dense("input", input_shape[-1], width, bias_initializer=bias)
        self.recurrent_kernel = self.add_weight(
            (self.units, width), "orthogonal", name="recurrent_kernel"
        )

    def zero_state(self, *leading_shape: Any) -> CellState:
        return (ops.zeros((*leading_shape, self.units), self.compute_dtype),) * self.state_count

    def step(self, projected: Tensor, state: CellState) -> tuple[Tensor, CellState]:
        """Advance by one input, already passed through `project`."""
        h, kernel = state[0], invariant(self, "recurrent_kernel")
        recurrent = by_rows(lambda rows: ops.matmul(rows, kernel), h)
        if self.kind == "lstm":
            i, f, candidate, o = ops.split(projected + recurrent, 4, axis=-1)
            c = ops.sigmoid(f) * state[1] + ops.sigmoid(i) * ops.tanh(candidate)
            h = ops.sigmoid(o) * ops.tanh(c)
            return h, (h, c)
        if self.kind == "gru":
            x_z, x_r, x_h = ops.split(projected, 3, axis=-1)
            h_z, h_r, h_h = ops.split(recurrent, 3, axis=-1)
            candidate = ops.tanh(x_h + ops.sigmoid(x_r + h_r) * h_h)
            h = candidate + ops.sigmoid(x_z + h_z) * (h - candidate)
        else:
            h = ops.tanh(projected + recurrent)
        return h, (h,)
