"""Limits on which piece may come next. One that is off adds nothing to the graph."""

import tensorflow as tf

from tfs2s.search.loop import Constraint
from tfs2s.text.special_ids import END


def only_from_source(pieces: range, source: tf.Tensor, size: int) -> Constraint:
    """Allow each of `pieces` only where the `source` ids [B, T] hold it too."""
    found = tf.cast(tf.expand_dims(source, -1) == list(pieces), tf.float32)
    absent = 1 - tf.reduce_max(found, axis=1, keepdims=True)
    allowed = 1 - tf.pad(absent, [[0, 0], [0, 0], [pieces.start, size - pieces.stop]])
    return lambda *_: allowed


def min_length(tokens: int) -> Constraint:
    def allowed(ids: tf.Tensor, position: tf.Tensor, size: int) -> tf.Tensor:
        return (tf.range(size) != END) | (position >= tokens)

    return allowed


def forced_prefix(prefix: tf.Tensor) -> Constraint:
    """`prefix` is a vector of ids."""
    then_free = tf.concat([prefix, [-1]], axis=0)

    def allowed(ids: tf.Tensor, position: tf.Tensor, size: int) -> tf.Tensor:
        wanted = then_free[tf.minimum(position, tf.size(prefix))]
        return (tf.range(size) == wanted) | (wanted < 0)

    return allowed


def no_repeated_ngram(n: int, exempt: int = 0) -> Constraint:
    """The first `exempt` tokens, a forced prefix, may repeat themselves."""

    def allowed(ids: tf.Tensor, position: tf.Tensor, size: int) -> tf.Tensor:
        ngrams = tf.signal.frame(ids[..., :position], n, 1)  # [B, K, count, n]
        recent = tf.gather(ids, tf.maximum(tf.range(position - n + 1, position), 0), axis=2)
        would_repeat = tf.where(tf.reduce_all(ngrams[..., :-1] == recent[:, :, None], axis=-1))
        pieces = tf.cast(tf.gather_nd(ngrams[..., -1], would_repeat), tf.int64)
        banned = tf.concat([would_repeat[:, :2], pieces[:, None]], axis=1)
        shape = tf.concat([tf.shape(ids, tf.int64)[:2], [size]], axis=0)
        fresh = tf.scatter_nd(banned, tf.ones_like(pieces), shape) == 0
        return tf.ensure_shape(fresh, [*ids.shape[:2], size]) | (position < exempt)

    return allowed
