"""Training on several devices."""

from typing import Any

import tensorflow as tf

from tfs2s.vocabulary.special_ids import PAD


def default_strategy() -> tf.distribute.Strategy:
    """The strategy in whose scope we are; else all the GPUs."""
    if not tf.distribute.has_strategy() and len(tf.config.list_logical_devices("GPU")) > 1:
        return tf.distribute.MirroredStrategy()
    return tf.distribute.get_strategy()


def for_replicas(dataset: tf.data.Dataset, replicas: int) -> tf.data.Dataset:
    """Weigh each replica's rows by its tokens, so that their mean loss is the whole batch's."""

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
    return dataset.map(lambda *batch: tf.nest.map_structure(lambda x: x[index::hosts], batch))


def describe(strategy: tf.distribute.Strategy) -> str:
    if strategy.num_replicas_in_sync > 1:
        return f"{strategy.num_replicas_in_sync} devices"
    return "the GPU" if tf.config.list_logical_devices("GPU") else "the CPU"
