"""Beam search. A beam of 1 is greedy search."""

from collections.abc import Sequence

import tensorflow as tf

from tfs2s.decoding import IMPOSSIBLE
from tfs2s.search.loop import Choice, Choose, Constraint, Found, Problem, Ranking, search

_BLOCK = 64


def choose_best(
    probs: tf.Tensor, log_probs: tf.Tensor, finished: tf.Tensor, position: tf.Tensor
) -> Choice:
    """Give the best extensions to the places that are not finished, in order."""
    best_log_probs, best = _top_extensions(probs, log_probs)
    if probs.shape[1] > 1:
        rank = tf.cumsum(tf.cast(~finished, tf.int32), axis=1, exclusive=True)
        best, best_log_probs = (tf.gather(x, rank, batch_dims=1) for x in (best, best_log_probs))
    size = probs.shape[2]
    row = size + -size % _BLOCK
    ids = best % row if row == size else tf.minimum(best % row, size - 1)
    return Choice(best // row, ids, best_log_probs)


def beam_search(
    problem: Problem,
    width: int,
    ranking: Ranking,
    constraints: Sequence[Constraint] = (),
    keep_attention: bool = False,
    choose: Choose = choose_best,
) -> Found:
    only_one_to_begin = [0.0] + [IMPOSSIBLE] * (width - 1)
    return search(problem, choose, only_one_to_begin, ranking, constraints, keep_attention)


def _top_extensions(probs: tf.Tensor, log_probs: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """The K best of all K·V extensions, and their flat indices.

    They lie in the K blocks with the best maxima, so the logarithm and the sort touch few numbers.
    """
    _, width, size = probs.shape
    if size % _BLOCK:
        probs = tf.pad(probs, [[0, 0], [0, 0], [0, -size % _BLOCK]])
    count = probs.shape[2] // _BLOCK
    blocks = tf.reshape(probs, [-1, width * count, _BLOCK])
    maxima = tf.reshape(tf.reduce_max(blocks, axis=-1), [-1, width, count])
    block_scores = tf.reshape(
        tf.math.log(maxima) + tf.expand_dims(log_probs, -1), [-1, width * count]
    )
    best_blocks = tf.math.top_k(block_scores, width).indices

    so_far = tf.gather(log_probs, best_blocks // count, batch_dims=1)
    scores = tf.math.log(tf.gather(blocks, best_blocks, batch_dims=1)) + tf.expand_dims(so_far, -1)
    best_scores, best = tf.math.top_k(tf.reshape(scores, [-1, width * _BLOCK]), width)
    block = tf.gather(best_blocks, best // _BLOCK, batch_dims=1)
    return best_scores, block * _BLOCK + best % _BLOCK
