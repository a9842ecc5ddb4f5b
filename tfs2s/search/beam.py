"""Beam search. A beam of 1 is greedy search."""

from collections.abc import Sequence

import tensorflow as tf

from tfs2s.hypotheses import IMPOSSIBLE
from tfs2s.search.loop import Choice, Choose, Constraint, Found, Narrowing, Problem, search
from tfs2s.search.ranking import Ranking
from tfs2s.vocabulary.special_ids import BLOCK, END

_OUTBID = -10 * IMPOSSIBLE


def choose_best(
    probs: tf.Tensor, log_probs: tf.Tensor, finished: tf.Tensor, position: tf.Tensor
) -> Choice:
    """The K best of all K·V extensions, where a finished hypothesis's end token outbids any other.

    They lie in the K blocks with the best maxima, so the logarithm and the sort touch few numbers.
    """
    _, width, size = probs.shape
    if size % BLOCK:
        probs = tf.pad(probs, [[0, 0], [0, 0], [0, -size % BLOCK]])
    count = probs.shape[2] // BLOCK
    blocks = tf.reshape(probs, [-1, width * count, BLOCK])

    def so_far(columns: int, with_end: int) -> tf.Tensor:
        bids = [_OUTBID if column == with_end else -_OUTBID for column in range(columns)]
        return tf.expand_dims(log_probs, -1) + tf.expand_dims(finished, -1) * bids

    maxima = tf.reshape(tf.reduce_max(blocks, axis=-1), [-1, width, count])
    block_scores = tf.reshape(_log(maxima) + so_far(count, END // BLOCK), [-1, width * count])
    best_blocks = tf.math.top_k(block_scores, width).indices
    parents = best_blocks // count

    scores = _log(_pick(blocks, best_blocks)) + _pick(so_far(BLOCK, END), parents)
    best_scores, best = tf.math.top_k(tf.reshape(scores, [-1, width * BLOCK]), width)
    rank = best // BLOCK
    ids = _pick(best_blocks % count, rank) * BLOCK + best % BLOCK
    return Choice(
        _pick(parents, rank),
        tf.minimum(ids, size - 1) if size % BLOCK else ids,
        tf.maximum(tf.minimum(best_scores, -best_scores), IMPOSSIBLE),
    )


def beam_search(
    problem: Problem,
    width: int,
    ranking: Ranking,
    constraints: Sequence[Constraint] = (),
    keep_attention: bool = False,
    choose: Choose = choose_best,
    narrowing: Narrowing | None = None,
) -> Found:
    only_one_to_begin = [0.0] + [IMPOSSIBLE] * (width - 1)
    return search(
        problem, choose, only_one_to_begin, ranking, constraints, keep_attention, narrowing
    )


def _log(probs: tf.Tensor) -> tf.Tensor:
    return tf.maximum(tf.math.log(probs), IMPOSSIBLE)


def _pick(rows: tf.Tensor, indices: tf.Tensor) -> tf.Tensor:
    return tf.gather(rows, indices, batch_dims=1)
