"""Training on several devices."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import keras

from tfs2s.data.hardware import device_and_precision
from tfs2s.data.pipeline import Arrays, as_dataset
from tfs2s.vocabulary.special_ids import PAD

if TYPE_CHECKING:
    import tensorflow as tf


class Placement(NamedTuple):
    name: str
    scope: Callable[[], Any]  # in which to make the model
    feed: Callable[[Callable[[], Iterator[Arrays]]], Any]  # from batches to what `fit` takes


def placement() -> Placement:
    """On TensorFlow, the strategy in whose scope we are, or else all the GPUs."""
    name = f"the {device_and_precision()[0].upper()}"
    if keras.backend.backend() != "tensorflow":
        return Placement(name, contextlib.nullcontext, lambda batches: (each for each in batches()))
    import tensorflow as tf

    strategy = tf.distribute.get_strategy()
    if not tf.distribute.has_strategy() and len(tf.config.list_logical_devices("GPU")) > 1:
        strategy = tf.distribute.MirroredStrategy()
    replicas = strategy.num_replicas_in_sync
    return Placement(
        name if replicas == 1 else f"{replicas} devices",
        strategy.scope,
        lambda batches: for_replicas(as_dataset(batches), replicas),
    )


def for_replicas(dataset: tf.data.Dataset, replicas: int) -> tf.data.Dataset:
    """Weigh each replica's rows by its tokens, so that their mean loss is the whole batch's."""
    import tensorflow as tf

    def weigh(inputs: Any, target: tf.Tensor) -> tuple:
        missing = -tf.shape(target)[0] % replicas
        inputs, target = tf.nest.map_structure(
            lambda ids: tf.pad(ids, [[0, missing], [0, 0]]), (inputs, target)
        )
        tokens = tf.math.count_nonzero(
            tf.reshape(target, [replicas, -1]) != PAD, 1, dtype=tf.float32
        )
        weights = tf.repeat(tokens / tf.reduce_mean(tokens), tf.shape(target)[0] // replicas)
        return inputs, target, weights[:, None] * tf.ones_like(target, tf.float32)

    return dataset if replicas == 1 else dataset.map(weigh)


def for_host(dataset: tf.data.Dataset, index: int, hosts: int) -> tf.data.Dataset:
    """This host's rows of every batch, for `keras.distribution` with auto-sharding off."""
    return dataset.map(lambda *batch: keras.tree.map_structure(lambda x: x[index::hosts], batch))
