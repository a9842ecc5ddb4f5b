"""Dropout without a random number for each element, which would be a fifth of a CPU's work."""

from typing import Any

import keras
from keras import ops

_HALF_RANGE = 2**31


class Dropout(keras.layers.Dropout):
    """An element's draw is the product of one for its row and one for its column, modulo 2³².

    With odd factors, the draws in any row or column are uniform and independent.
    """

    def call(self, inputs: Any, training: bool = False) -> Any:
        if not training or not self.rate:
            return inputs
        *leading, width = ops.shape(inputs)
        rows = ops.shape(ops.reshape(inputs, (-1, width)))[0]
        draws = keras.random.randint((rows + width,), 0, _HALF_RANGE - 1, seed=self.seed_generator)
        odd = 2 * draws + 1
        products = ops.reshape(odd[:rows], (*leading, 1)) * odd[rows:]
        kept = products >= int((2 * self.rate - 1) * _HALF_RANGE)
        return inputs * ops.cast(kept, inputs.dtype) * (1 / (1 - self.rate))
