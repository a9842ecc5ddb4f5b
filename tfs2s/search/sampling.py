"""Seeded sampling with temperature, top-k and top-p."""

from collections.abc import Sequence

import tensorflow as tf

from tfs2s.hypotheses import IMPOSSIBLE
from tfs2s.options import SearchOptions
from tfs2s.search.loop import Choice, Constraint, Found, Problem, search
from tfs2s.search.ranking import Ranking
from tfs2s.vocabulary.special_ids import END


def sample(
    problem: Problem,
    options: SearchOptions,
    seeds: tf.Tensor,
    ranking: Ranking,
    constraints: Sequence[Constraint] = (),
) -> Found:
    """Draw `n_best` outputs for each sentence, from its own seed in `seeds` [B, 2]."""
    width = ranking.n_best
    draws = tf.map_fn(
        lambda seed: tf.random.stateless_uniform([problem.longest_cap, width], seed),
        seeds,
        fn_output_signature=tf.float32,
    )

    def choose(
        probs: tf.Tensor, log_probs: tf.Tensor, finished: tf.Tensor, position: tf.Tensor
    ) -> Choice:
        likeliest, ids = tf.math.top_k(probs, min(options.top_k or probs.shape[2], probs.shape[2]))
        weights = tf.nn.softmax(tf.math.log(likeliest) / options.temperature)
        weights *= tf.cast(tf.cumsum(weights, axis=-1, exclusive=True) < options.top_p, tf.float32)
        reach = tf.cumsum(weights, axis=-1)
        passed = reach < draws[:, position, :, None] * reach[..., -1:]
        picked = tf.math.count_nonzero(passed, axis=-1, dtype=tf.int32)
        chosen = tf.math.log(tf.gather(likeliest, picked, batch_dims=2))
        return Choice(
            tf.zeros_like(picked) + tf.range(width),
            tf.where(finished > 0, END, tf.gather(ids, picked, batch_dims=2)),
            tf.maximum(log_probs + chosen, IMPOSSIBLE),
        )

    return search(problem, choose, [0.0] * width, ranking, constraints, options.alignments)
