"""The decoding loop that beam search, greedy search and sampling share.

Every tensor keeps its shape from step to step, so the loop converts to TFLite's builtin ops.
Shapes: B sentences, K hypotheses, V pieces, L output positions, T source positions.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import tensorflow as tf

from tfs2s.decoding import IMPOSSIBLE
from tfs2s.text.special_ids import END

_CLOSED = 0.9 * IMPOSSIBLE

State = tuple[tf.Tensor, ...]  # each [B, K, ...]
# Previous ids [B, K] and state, to logits [B, K, V], state and attention [B, K, T].
Step = Callable[[tf.Tensor, State], tuple[tf.Tensor, State, tf.Tensor | None]]
# Ids so far [B, K, L] and their number, to which pieces may come next (broadcasts to [B, K, V]).
Constraint = Callable[[tf.Tensor, tf.Tensor, int], tf.Tensor]


class Problem(NamedTuple):
    step: Step
    state: State  # with K = 1
    start_id: int
    caps: tf.Tensor  # [B]: the most tokens for each sentence, end token included
    longest_cap: int | tf.Tensor
    source_mask: tf.Tensor  # [B, T]


class Narrowing(NamedTuple):
    """A width and an n-best count given at run time, so that one graph serves several searches."""

    width: tf.Tensor
    n_best: tf.Tensor


class Ranking(NamedTuple):
    """A finished output of L tokens scores `log P / L^alpha`, plus the coverage penalty."""

    alpha: float
    n_best: int = 1
    coverage_penalty: float = 0.0
    narrowing: Narrowing | None = None

    def score(self, log_probs: tf.Tensor, length: tf.Tensor) -> tf.Tensor:
        return log_probs * tf.pow(tf.cast(length, tf.float32), -self.alpha)

    def penalty(self, coverage: tf.Tensor, source_mask: tf.Tensor) -> tf.Tensor:
        """From the attention that each source position got in all [B, K, T], as in GNMT."""
        shortfall = tf.math.log(tf.clip_by_value(coverage, 1e-10, 1.0))
        counted = tf.where(source_mask[:, None], shortfall, 0.0)
        return self.coverage_penalty * tf.reduce_sum(counted, axis=-1)


class Found(NamedTuple):
    """The best outputs, best first. They are unfinished only if none reached the end token."""

    ids: tf.Tensor  # [B, n, L], filled up with the end token
    scores: tf.Tensor  # [B, n]; IMPOSSIBLE or less where there were fewer than n
    finished: tf.Tensor  # [B]
    attention: tuple[tf.Tensor, ...] = ()  # if asked for, one [B, n, L, T]


class Choice(NamedTuple):
    """For each place in the beam [B, K]: the place that it extends, by what, to what log P."""

    parents: tf.Tensor
    ids: tf.Tensor
    log_probs: tf.Tensor


# Probabilities [B, K, V], log P so far [B, K], which places are finished [B, K], and the position.
Choose = Callable[[tf.Tensor, tf.Tensor, tf.Tensor, tf.Tensor], Choice]


class _Beam(NamedTuple):
    going: tf.Tensor
    position: tf.Tensor
    previous: tf.Tensor  # [B, K]
    ids: tf.Tensor  # [B, K, L]
    log_probs: tf.Tensor  # [B, K]; IMPOSSIBLE once finished
    scores: tf.Tensor  # [B, K]; IMPOSSIBLE until finished
    state: State
    attention: tuple[tf.Tensor, ...]  # empty, or one [B, K, L, T]


def search(
    problem: Problem,
    choose: Choose,
    first_log_probs: Sequence[float],
    ranking: Ranking,
    constraints: Sequence[Constraint] = (),
    keep_attention: bool = False,
) -> Found:
    """Extend one hypothesis for each of `first_log_probs` until no better output can come."""
    caps, width = problem.caps[:, None], len(first_log_probs)
    places, positions = tf.range(width), tf.range(problem.longest_cap)
    alone = problem.caps.shape[0] == 1

    def advance(beam: _Beam) -> list[_Beam]:
        logits, state, weights = problem.step(beam.previous, beam.state)
        probs = allow(tf.nn.softmax(logits), constraints, beam.ids, beam.position)
        length = beam.position + 1
        finished = beam.scores > IMPOSSIBLE
        choice = choose(probs, beam.log_probs, finished, beam.position)

        resting = finished if alone else finished | (length > caps)  # others may go on for longer
        parents = tf.where(resting, places, choice.parents)
        previous = tf.where(resting, END, choice.ids)
        log_probs = tf.where(resting, beam.log_probs, choice.log_probs)

        def follow(tensor: tf.Tensor) -> tf.Tensor:
            return tensor if width == 1 else tf.gather(tensor, parents, axis=1, batch_dims=1)

        here = tf.cast(positions == beam.position, tf.int32)
        ids = follow(beam.ids) + here * tf.expand_dims(previous - END, -1)
        attention = beam.attention
        if attention:
            added = tf.cast(here, tf.float32)[:, None] * follow(weights)[:, :, None]
            added *= tf.cast(~resting, tf.float32)[..., None, None]
            attention = (follow(attention[0]) + added,)

        ending = (previous == END) & ~resting & (log_probs > IMPOSSIBLE)
        scores = tf.where(ending, final_scores(log_probs, length, attention), beam.scores)
        log_probs = tf.where(ending, IMPOSSIBLE, log_probs)
        going = tf.reduce_any((length < caps) & could_improve(log_probs, scores))
        state = tuple(map(follow, state))
        return [_Beam(going, length, previous, ids, log_probs, scores, state, attention)]

    def final_scores(log_probs: tf.Tensor, length: tf.Tensor, attention: tuple) -> tf.Tensor:
        scores = ranking.score(log_probs, length)
        if ranking.coverage_penalty:
            scores += ranking.penalty(tf.reduce_sum(attention[0], axis=2), problem.source_mask)
        return scores

    def could_improve(log_probs: tf.Tensor, scores: tf.Tensor) -> tf.Tensor:
        # log P only falls, so a hypothesis does best if it ends at the cap with no further loss.
        best = tf.math.top_k(scores, ranking.n_best).values
        to_beat = tf.gather(best, last_wanted, axis=1)
        return (log_probs > IMPOSSIBLE) & (log_probs * at_cap > to_beat)

    at_cap = ranking.score(1.0, caps)
    first = _first_beam(problem, first_log_probs, keep_attention or ranking.coverage_penalty > 0)
    last_wanted = tf.reshape((ranking.narrowing or ranking).n_best - 1, [1])
    if ranking.narrowing:  # the places beyond its width are finished from the start
        first = first._replace(
            scores=tf.where(places < ranking.narrowing.width, first.scores, _CLOSED)
        )
    (last,) = tf.while_loop(lambda beam: beam.going, advance, [first])

    finished = tf.reduce_any(last.scores > _CLOSED, axis=1)
    unfinished = final_scores(last.log_probs, caps, last.attention)
    unfinished = tf.where(last.log_probs > IMPOSSIBLE, unfinished, IMPOSSIBLE)
    scores, best = tf.math.top_k(
        tf.where(finished[:, None], last.scores, unfinished), ranking.n_best
    )
    attention = (tf.gather(last.attention[0], best, batch_dims=1),) if keep_attention else ()
    return Found(tf.gather(last.ids, best, batch_dims=1), scores, finished, attention)


def allow(
    probs: tf.Tensor, constraints: Sequence[Constraint], ids: tf.Tensor, position: tf.Tensor
) -> tf.Tensor:
    """Zero what a constraint forbids. The rest keep the model's own probabilities."""
    if constraints:
        probs = tf.maximum(probs, 1e-37)  # a forced piece must stay possible
    for constraint in constraints:
        probs *= tf.cast(constraint(ids, position, probs.shape[-1]), tf.float32)
    return probs


def _first_beam(problem: Problem, log_probs: Sequence[float], with_attention: bool) -> _Beam:
    mask = problem.source_mask
    batch, time = (mask.shape[axis] or tf.shape(mask)[axis] for axis in (0, 1))
    width, cap = len(log_probs), problem.longest_cap
    return _Beam(
        going=tf.constant(True),
        position=tf.constant(0),
        previous=tf.fill([batch, width], problem.start_id),
        ids=tf.fill([batch, width, cap], END),
        log_probs=tf.tile([list(log_probs)], [batch, 1]),
        scores=tf.fill([batch, width], IMPOSSIBLE),
        state=tuple(tf.tile(part, [1, width, 1]) for part in problem.state),
        attention=(tf.zeros([batch, width, cap, time]),) if with_attention else (),
    )
