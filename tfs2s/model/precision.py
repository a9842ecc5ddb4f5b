"""The precision in which a model's layers compute. Their weights are float32 in any case."""

import contextlib
from collections.abc import Iterator
from typing import Any

import keras


def all_layers(layer: keras.layers.Layer) -> list[keras.layers.Layer]:
    return layer._flatten_layers()  # Keras has no public way into a layer's own layers


def set_policy(layer: keras.layers.Layer, policy: Any) -> None:
    for each in all_layers(layer):
        if each.dtype_policy.name != policy.name:
            each.dtype_policy = policy


@contextlib.contextmanager
def in_float32(model: keras.Model) -> Iterator[None]:
    """Searches and exports run the caller's own object, so a mixed one is switched for a while."""
    mixed = [
        (each, each.dtype_policy) for each in all_layers(model) if each.compute_dtype != "float32"
    ]
    try:
        for layer, _ in mixed:
            layer.dtype_policy = "float32"
        yield
    finally:
        for layer, policy in mixed:
            layer.dtype_policy = policy
