"""Limits on which piece may come next. One that is off adds nothing to the graph."""

import tensorflow as tf

from tfs2s.search.loop import Constraint
from tfs2s.vocabulary.special_ids import END


def only_from_source(pieces: range, source: tf.Tensor, size: int) -> Constraint:
    """Allow each of `pieces` only where the `source` ids [B, T] hold it too."""
    found = tf.cast(tf.expand_dims(source, -1) == list(pieces), tf.float32)
    absent = 1 - tf.reduce_max(found, axis=1, keepdims=True)
    allowed = 1 - tf.pad(absent, [[0, 0], [0, 0], [pieces.start, size - pieces.stop]])
    return lambda probs, *_: probs * allowed


def min_length(tokens: int) -> Constraint:
    def constrain(probs: tf.Tensor, ids: tf.Tensor, position: tf.Tensor) -> tf.Tensor:
        return _only(probs, (tf.range(probs.shape[-1]) != END) | (position >= tokens))

    return constrain


def forced_prefix(prefix: tf.Tensor) -> Constraint:
    """`prefix` is a vector of ids."""
    then_free = tf.concat([prefix, [-1]], axis=0)

    def constrain(probs: tf.Tensor, ids: tf.Tensor, position: tf.Tensor) -> tf.Tensor:
        wanted = then_free[tf.minimum(position, tf.size(prefix))]
        forced = tf.maximum(probs, 1e-37)  # it must stay possible, however unlikely
        return tf.where(wanted < 0, probs, _only(forced, tf.range(probs.shape[-1]) == wanted))

    return constrain


def no_repeated_ngram(n: int, exempt: int = 0) -> Constraint:
    """The first `exempt` tokens, a forced prefix, may repeat themselves."""

    def constrain(probs: tf.Tensor, ids: tf.Tensor, position: tf.Tensor) -> tf.Tensor:
        end = tf.shape(ids)[2]
        ngrams = tf.signal.frame(ids[..., end - position :], n, 1)  # [B, K, count, n]
        recent = tf.gather(ids, tf.maximum(tf.range(end - n + 1, end), 0), axis=2)
        would_repeat = tf.where(tf.reduce_all(ngrams[..., :-1] == recent[:, :, None], axis=-1))
        pieces = tf.cast(tf.gather_nd(ngrams[..., -1], would_repeat), tf.int64)
        banned = tf.concat([would_repeat[:, :2], pieces[:, None]], axis=1)
        fresh = tf.scatter_nd(banned, tf.ones_like(pieces), tf.shape(probs, tf.int64)) == 0
        return _only(probs, tf.ensure_shape(fresh, probs.shape) | (position < exempt))

    return constrain


def _only(probs: tf.Tensor, allowed: tf.Tensor) -> tf.Tensor:
    return tf.where(allowed, probs, 0.0)
