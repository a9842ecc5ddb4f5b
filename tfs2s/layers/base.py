"""What the layers have in common."""

import inspect
from annotationlib import Format
from collections.abc import Callable, Mapping
from typing import Any

import keras
from keras import ops

from tfs2s.layers.dropout import Dropout
from tfs2s.layers.invariants import invariant

Tensor = Any  # the backend's own tensor type
Shape = tuple[Any, ...]  # None where a size is unknown


def parameters_of(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    """A user's annotations may name what is imported only for type checking."""
    return inspect.signature(function, annotation_format=Format.FORWARDREF).parameters


def by_rows(function: Callable[[Tensor], Tensor], x: Tensor) -> Tensor:
    """Apply a product with a matrix to the last axis of `x`.

    With unknown sizes Keras uses `tensordot`, whose gradient XLA cannot compile in a loop.
    """
    if len(x.shape) == 2 or None not in tuple(x.shape):
        return function(x)
    rows = function(ops.reshape(x, (-1, x.shape[-1])))
    return ops.reshape(rows, (*ops.shape(x)[:-1], rows.shape[-1]))


class Dense(keras.layers.Dense):
    def call(self, inputs: Tensor, training: bool | None = None) -> Tensor:
        return by_rows(self._transform, inputs)

    def _transform(self, rows: Tensor) -> Tensor:
        rows = ops.matmul(rows, invariant(self, "kernel"))
        return self.activation(rows + invariant(self, "bias") if self.use_bias else rows)


class Layer(keras.layers.Layer):
    """A layer whose methods may be called one by one, outside `__call__`."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.supports_masking = True

    def dense(self, name: str, inputs: int, units: int, **options: Any) -> keras.layers.Dense:
        layer = Dense(units, name=name, dtype=self.dtype_policy, **options)
        layer.build((None, inputs))
        return layer

    def dropout_layer(self, rate: float) -> Dropout:
        return Dropout(rate, dtype=self.dtype_policy)


def normalize(x: Tensor, gain: Tensor | None = None) -> Tensor:
    """Layer norm. It needs no gain or bias before a matrix of its own, which learns both."""
    precise = ops.cast(x, "float32")
    centred = precise - ops.mean(precise, axis=-1, keepdims=True)
    variance = ops.mean(centred * centred, axis=-1, keepdims=True)
    if gain is not None:  # not last, or the converter would fold it into a copy of a tied table
        centred = centred * ops.cast(gain, "float32")
    return ops.cast(centred * ops.rsqrt(variance + 1e-5), x.dtype)
