"""Running a step function along sequences."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import keras

from tfs2s.layers.base import Tensor
from tfs2s.layers.invariants import reading_once

State = tuple[Tensor, ...]
Step = Callable[[Tensor, State], tuple[Tensor, State]]


class Pass(NamedTuple):
    """One reading of `inputs` [batch, time, features], from a state of [batch, units] tensors."""

    step: Step
    inputs: Tensor
    state: State
    backward: bool = False


# Takes passes and a mask [batch, time]; gives each pass's outputs and final state.
Scan = Callable[[Sequence[Pass], Tensor | None], list[tuple[Tensor, State]]]


def keras_scan(passes: Sequence[Pass], mask: Tensor | None) -> list[tuple[Tensor, State]]:
    """The differentiable `Scan`. (`keras.ops.scan` has no gradient under TensorFlow's XLA.)"""
    results = []
    for step, inputs, state, backward in passes:
        loop = keras.layers.RNN(
            _StepCell(step, state, inputs.dtype),
            return_sequences=True,
            return_state=True,
            go_backwards=backward,
            zero_output_for_mask=True,
            dtype=keras.backend.standardize_dtype(inputs.dtype),
        )
        # In 16 bits, XLA would rewrite the gradient of all inputs at every step.
        precise = keras.ops.cast(inputs, "float32")
        with reading_once():
            step(inputs[:, 0], state)
            _, outputs, final = loop.inner_loop(precise, list(state), mask)
        results.append((keras.ops.flip(outputs, 1) if backward else outputs, tuple(final)))
    return results


class _StepCell:
    def __init__(self, step: Step, state: State, dtype: Any) -> None:
        self.step = step
        self.input_dtype = dtype
        self.state_size = [part.shape[-1] for part in state]

    def call(self, inputs: Tensor, state: Sequence[Tensor], **_: Any) -> tuple[Tensor, list]:
        output, state = self.step(keras.ops.cast(inputs, self.input_dtype), tuple(state))
        return output, list(state)

    __call__ = call
