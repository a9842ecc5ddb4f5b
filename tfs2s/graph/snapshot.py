"""Running the caller's own model in float32, on a copy of its weights."""

from collections.abc import Callable
from typing import Any

import keras
import tensorflow as tf

from tfs2s.layers.invariants import given
from tfs2s.model import Seq2Seq
from tfs2s.model.precision import in_float32


class Snapshot:
    """Later training does not change `variables`, and no two of them share a name."""

    def __init__(self, model: Seq2Seq) -> None:
        self._model = model
        named = model.named_weights()
        self._weights = list(named.values())
        self.variables = [tf.Variable(weight.numpy(), name=name) for name, weight in named.items()]
        # TensorFlow multiplies a few rows by a transposed matrix ten times as slowly.
        with in_float32(model):
            kernel = model.embeddings.output_kernel
        self.variables.append(tf.Variable(keras.ops.convert_to_numpy(kernel), name="output_kernel"))

    def bound(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any, **keywords: Any) -> Any:
            *values, kernel = (each.read_value() for each in self.variables)
            model = self._model
            scope = keras.StatelessScope(list(zip(self._weights, values, strict=True)))
            with in_float32(model), scope, given(model.embeddings, "output_kernel", kernel):
                return function(*arguments, **keywords)

        return run
