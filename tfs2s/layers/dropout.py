"""Dropout with a quarter of the random numbers, which are a fifth of a CPU's training time."""

from typing import Any

import keras
from keras import ops

_LANES, _BITS = 4, 7


class Dropout(keras.layers.Dropout):
    """Cuts each random integer into four draws, so the rate is rounded to 128ths."""

    def call(self, inputs: Any, training: bool = False) -> Any:
        width, levels = inputs.shape[-1], 2**_BITS
        dropped = round(self.rate * levels)
        if not training or width is None or width % _LANES or not 0 < dropped < levels:
            return super().call(inputs, training=training)
        shape = (*ops.shape(inputs)[:-1], width // _LANES)
        bits = keras.random.randint(shape, 0, levels**_LANES, seed=self.seed_generator)
        lanes = [ops.right_shift(bits, _BITS * lane) for lane in range(_LANES)]
        kept = ops.bitwise_and(ops.concatenate(lanes, axis=-1), levels - 1) >= dropped
        return inputs * ops.cast(kept, inputs.dtype) * (levels / (levels - dropped))
