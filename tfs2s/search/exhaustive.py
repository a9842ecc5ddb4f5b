"""Exhaustive search: the score of every sequence up to the cap."""

import math
from collections.abc import Sequence

import tensorflow as tf

from tfs2s.errors import ConfigError
from tfs2s.hypotheses import IMPOSSIBLE
from tfs2s.search.loop import Constraint, Found, Problem, allow
from tfs2s.search.ranking import Ranking
from tfs2s.vocabulary.special_ids import END

MOST_SEQUENCES = 150_000


def require_small_space(size: int, cap: int) -> None:
    """Every sequence is up to `cap - 1` of the other pieces, then the end token."""
    sequences = sum((size - 1) ** length for length in range(cap))
    if sequences > MOST_SEQUENCES:
        count = f"{sequences:,}" if sequences < 10**12 else f"about 10^{math.log10(sequences):.0f}"
        raise ConfigError(
            f"exhaustive search over {size:,} pieces and up to {cap} tokens would score {count} "
            f"sequences, and its limit is {MOST_SEQUENCES:,}: lower max_length, or use a beam"
        )


def exhaustive_search(
    problem: Problem, ranking: Ranking, constraints: Sequence[Constraint] = ()
) -> Found:
    """Search for one sentence, eagerly. All the prefixes of one length go through one step."""
    cap, state = int(problem.caps[0]), problem.state
    ids, previous = tf.zeros([1, 1, 0], tf.int32), tf.constant([[problem.start_id]])
    log_probs, coverage = tf.zeros([1, 1]), tf.zeros([])
    outputs, scores = [], []
    for position in range(cap):
        logits, state, weights = problem.step(previous, state, problem.memory)
        size = logits.shape[-1]
        if position == 0:
            require_small_space(size, cap)
        outputs.append(tf.pad(ids, [[0, 0], [0, 0], [0, cap - position]], constant_values=END))
        so_far = tf.pad(ids, [[0, 0], [0, 0], [cap - position, 0]])
        probs = allow(tf.nn.softmax(logits), constraints, so_far, tf.constant(position))
        scores.append(ranking.score(log_probs + tf.math.log(probs[..., END]), position + 1))
        if ranking.coverage_penalty:
            coverage += weights
            scores[-1] += ranking.penalty(coverage, problem.source_mask)
        if position == cap - 1:
            break

        going_on = tf.cast(tf.where((probs[0] > 0) & (tf.range(size) != END)), tf.int32)
        parents, previous = going_on[:, 0], going_on[None, :, 1]
        chosen = tf.math.log(tf.gather_nd(probs[0], going_on))
        log_probs = tf.gather(log_probs, parents, axis=1) + chosen
        ids = tf.concat([tf.gather(ids, parents, axis=1), previous[..., None]], axis=-1)
        state = tuple(tf.gather(part, parents, axis=1) for part in state)
        if ranking.coverage_penalty:
            coverage = tf.gather(coverage, parents, axis=1)

    everything = tf.maximum(tf.concat(scores, axis=1), IMPOSSIBLE)
    best_scores, best = tf.math.top_k(everything, min(ranking.n_best, everything.shape[1]))
    best_ids = tf.gather(tf.concat(outputs, axis=1), best, batch_dims=1)
    return Found(best_ids, best_scores, best_scores[:, 0] > IMPOSSIBLE)
