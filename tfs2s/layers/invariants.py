"""Reading a weight once for a whole loop.

For the gradient, TensorFlow keeps whatever a loop's body computes, at every step. A kernel that is
read or cast inside the body is thus copied once for each token, which costs more than using it.
"""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

import keras

_read: ContextVar[dict[tuple[int, str], Any] | None] = ContextVar("read", default=None)
_given: ContextVar[tuple[tuple[int, str], Any] | None] = ContextVar("given", default=None)


@contextlib.contextmanager
def reading_once() -> Iterator[None]:
    """Within this, `invariant` gives what it first gave. Run the body once before its loop."""
    with _read.set({}):
        yield


@contextlib.contextmanager
def given(layer: keras.layers.Layer, name: str, value: Any) -> Iterator[None]:
    """Within this, `invariant` gives `value`, which the caller has worked out beforehand."""
    with _given.set(((id(layer), name), value)):
        yield


def invariant(layer: keras.layers.Layer, name: str) -> Any:
    """The layer's weight of that name, in the type that the layer computes in."""
    read, known, key = _read.get(), _given.get(), (id(layer), name)
    if known and known[0] == key:
        return known[1]
    read = {} if read is None else read
    if key not in read:
        weight = keras.ops.convert_to_tensor(getattr(layer, name))
        read[key] = keras.ops.cast(weight, layer.compute_dtype)
    return read[key]
