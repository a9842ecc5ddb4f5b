"""The encoder's loop at inference."""

from collections.abc import Sequence

import tensorflow as tf

from tfs2s.graph.rows import count, size_of
from tfs2s.layers.scan import Pass, State


def true_length_scan(passes: Sequence[Pass], mask: tf.Tensor) -> list[tuple[tf.Tensor, State]]:
    """A `Scan` that runs all passes in one loop, and stops at the longest row's true length."""
    length = tf.reduce_max(count(mask))
    last = length - 1
    inputs = [tf.transpose(each.inputs, [1, 0, 2]) for each in passes]

    def advance(done: tf.Tensor, states: list[State], outputs: list[tf.TensorArray]) -> tuple:
        new_states, new_outputs = [], []
        for each, steps, state, written in zip(passes, inputs, states, outputs, strict=True):
            time = last - done if each.backward else done
            output, new_state = each.step(tf.gather(steps, time), state)
            if mask.shape[0] != 1:  # shorter rows wait
                real = tf.gather(mask, time, axis=1)[:, None]
                new_state = tuple(
                    tf.where(real, *both) for both in zip(new_state, state, strict=True)
                )
            new_states.append(new_state)
            new_outputs.append(written.write(time, output))
        return done + 1, new_states, new_outputs

    empty = [
        tf.TensorArray(each.inputs.dtype, size_of(mask, 1), element_shape=each.state[0].shape)
        for each in passes
    ]
    first = (0, [each.state for each in passes], empty)
    _, states, outputs = tf.while_loop(lambda done, *_: done < length, advance, first)
    return [
        (tf.transpose(written.stack(), [1, 0, 2]), state)
        for written, state in zip(outputs, states, strict=True)
    ]
