"""The decoding loop that beam search, greedy search and sampling share.

Every tensor keeps its shape from step to step, so the loop converts to TFLite's builtin ops. Masks
are floats, because LiteRT runs a stretch of float arithmetic in one call and each `where` alone.
Shapes: B sentences, K hypotheses, V pieces, L output positions, T source positions.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import tensorflow as tf

from tfs2s.hypotheses import IMPOSSIBLE
from tfs2s.search.ranking import Ranking
from tfs2s.vocabulary.special_ids import END

# Two scores below every real one, and above IMPOSSIBLE at any length.
_UNFINISHED, _CLOSED = -1e9, -5e8

State = tuple[tf.Tensor, ...]  # each [B, K, ...]
Stepped = tuple[tf.Tensor, State, tf.Tensor | None]
# Previous ids [B, K], state and memory, to logits [B, K, V], state and attention [B, K, T].
Step = Callable[[tf.Tensor, State, Any], Stepped]
# From probabilities [B, K, V], the ids so far at the end of [B, K, L], and their number, to the
# same probabilities with zeros for the pieces that may not come next.
Constraint = Callable[[tf.Tensor, tf.Tensor, tf.Tensor], tf.Tensor]


class Problem(NamedTuple):
    step: Step
    state: State  # with K = 1
    start_id: int
    caps: tf.Tensor  # [B]: the most tokens for each sentence, end token included
    longest_cap: int | tf.Tensor
    source_mask: tf.Tensor  # [B, T]
    memory: Any = ()  # what no step changes
    has_batch_first: bool = True  # in every tensor of the memory, so that rows can be left out


class Narrowing(NamedTuple):
    """Choices made at run time, so that one graph of the whole beam serves several searches."""

    width: tf.Tensor
    only_best: tf.Tensor


class Found(NamedTuple):
    """The best outputs, best first. They are unfinished only if none reached the end token."""

    ids: tf.Tensor  # [B, n, L], filled up with the end token
    scores: tf.Tensor  # [B, n]; IMPOSSIBLE or less where there were fewer than n
    finished: tf.Tensor  # [B]
    attention: tuple[tf.Tensor, ...] = ()  # if asked for, one [B, n, L, T]


class Choice(NamedTuple):
    """For each place in the beam [B, K]: the place that it extends, by what, to what log P.

    Each finished hypothesis is extended once: by the end token, to IMPOSSIBLE.
    """

    parents: tf.Tensor
    ids: tf.Tensor
    log_probs: tf.Tensor


# Probabilities [B, K, V], log P so far [B, K], 1.0 for each finished place [B, K], the position.
Choose = Callable[[tf.Tensor, tf.Tensor, tf.Tensor, tf.Tensor], Choice]


class _Gaze(NamedTuple):
    """Attention is too large to move with the hypotheses, so they remember where it was written."""

    steps: tf.TensorArray  # each [B, K, T], in the beam's order before that step's choice
    places: tf.Tensor  # [B, K, L], moving with the ids


class _Beam(NamedTuple):
    going: tf.Tensor  # [B]
    position: tf.Tensor
    previous: tf.Tensor  # [B, K]
    ids: tf.Tensor  # [B, K, L], moving in from the right
    log_probs: tf.Tensor  # [B, K]; IMPOSSIBLE or less once finished
    scores: tf.Tensor  # [B, K]
    state: State
    gaze: tuple[_Gaze, ...]  # empty unless it is needed
    coverage: tuple[tf.Tensor, ...]  # likewise: the attention so far, summed to [B, K, T]


def search(
    problem: Problem,
    choose: Choose,
    first_log_probs: Sequence[float],
    ranking: Ranking,
    constraints: Sequence[Constraint] = (),
    keep_attention: bool = False,
    narrowing: Narrowing | None = None,
) -> Found:
    """Extend one hypothesis for each of `first_log_probs` until no better output is in reach."""
    places, lengths = tf.range(len(first_log_probs)), tf.range(problem.longest_cap) + 1
    alone = problem.caps.shape[0] == 1
    factors, at_cap = ranking.score(1.0, lengths), ranking.score(1.0, problem.caps)
    at_horizon = ranking.score(1.0, ranking.horizon(lengths))
    ceiling = narrowing and tf.where(narrowing.only_best, 0.0, _UNFINISHED)

    def advance(beam: _Beam) -> list[_Beam]:
        logits, state, weights = _step(problem, beam)
        probs = allow(tf.nn.softmax(logits), constraints, beam.ids, beam.position)
        finished = tf.clip_by_value(beam.scores - _UNFINISHED, 0, 1)
        parents, previous, log_probs = choose(probs, beam.log_probs, finished, beam.position)
        if not alone:  # a sentence that is done waits for the others
            going = beam.going[:, None]
            parents, previous = tf.where(going, parents, places), tf.where(going, previous, END)
            log_probs = tf.where(going, log_probs, IMPOSSIBLE)

        def follow(tensor: tf.Tensor) -> tf.Tensor:
            if len(first_log_probs) == 1:
                return tensor
            return tf.gather(tensor, parents, axis=1, batch_dims=1)

        def covered(before: tf.Tensor) -> tf.Tensor:
            is_open = tf.cast(log_probs > IMPOSSIBLE, tf.float32)[..., None]
            return follow(before) + follow(weights) * is_open

        coverage = tuple(map(covered, beam.coverage))
        gaze = tuple(
            _Gaze(steps.write(beam.position, weights), _append(follow(trail), parents))
            for steps, trail in beam.gaze
        )
        if_ended = tf.cast(previous == END, tf.float32) * IMPOSSIBLE
        ending = (log_probs + (IMPOSSIBLE - if_ended)) * tf.gather(factors, beam.position)
        scores = tf.maximum(follow(beam.scores), penalized(ending, coverage))
        log_probs += if_ended
        if not alone:
            log_probs = tf.where(going, log_probs, beam.log_probs)

        # log P only falls, so a hypothesis does best if it goes on at no further cost.
        hope = tf.reduce_max(log_probs, axis=1)
        hope *= tf.maximum(tf.gather(at_horizon, beam.position), at_cap)
        length = beam.position + 1
        going = (length < problem.caps) & (hope > score_to_beat(scores))
        going = going if alone else going & beam.going
        ids, state = _append(follow(beam.ids), previous), tuple(map(follow, state))
        return [_Beam(going, length, previous, ids, log_probs, scores, state, gaze, coverage)]

    def penalized(scores: tf.Tensor, coverage: tuple[tf.Tensor, ...]) -> tf.Tensor:
        return scores + ranking.penalty(coverage[0], problem.source_mask) if coverage else scores

    def score_to_beat(scores: tf.Tensor) -> tf.Tensor:
        if narrowing:
            return tf.minimum(tf.reduce_max(scores, axis=1), ceiling)
        return tf.math.top_k(scores, ranking.n_best).values[:, -1]

    first = _first_beam(problem, first_log_probs, keep_attention, ranking.coverage_penalty > 0)
    if narrowing:  # the places beyond its width are finished from the start
        first = first._replace(scores=tf.where(places < narrowing.width, first.scores, _CLOSED))
    (last,) = tf.while_loop(
        lambda beam: tf.reshape(beam.going, []) if alone else tf.reduce_any(beam.going),
        advance,
        [first],
    )

    finished = tf.reduce_max(last.scores, axis=1) > _CLOSED
    unfinished = penalized(last.log_probs * tf.expand_dims(at_cap, 1), last.coverage)
    scores = tf.where(tf.expand_dims(finished, 1), last.scores, unfinished)
    scores, best = tf.math.top_k(tf.where(scores > _CLOSED, scores, IMPOSSIBLE), ranking.n_best)

    def from_the_left(tensor: tf.Tensor) -> tf.Tensor:
        order = (lengths - 1 - last.position) % problem.longest_cap
        return tf.gather(tf.gather(tensor, best, batch_dims=1), order, axis=2)

    found = Found(from_the_left(last.ids), scores, finished)
    if not keep_attention:
        return found
    (gaze,) = last.gaze
    written = tf.transpose(gaze.steps.stack(), [1, 0, 2, 3])
    rows = tf.reshape(written, [tf.shape(written)[0], -1, tf.shape(written)[3]])
    taken = (lengths - 1) * len(first_log_probs) + from_the_left(gaze.places)
    ends_before = tf.cumsum(tf.cast(found.ids == END, tf.int32), axis=2, exclusive=True)
    is_written = (ends_before == 0) & (lengths <= problem.caps[:, None, None])
    attention = tf.gather(rows, taken, batch_dims=1) * tf.cast(is_written, tf.float32)[..., None]
    return found._replace(attention=(attention,))


def allow(
    probs: tf.Tensor, constraints: Sequence[Constraint], ids: tf.Tensor, position: tf.Tensor
) -> tf.Tensor:
    """Zero what a constraint forbids. The rest keep the model's own probabilities."""
    for constraint in constraints:
        probs = constraint(probs, ids, position)
    return probs


def _step(problem: Problem, beam: _Beam) -> Stepped:
    """Step only the sentences that are going. Each of the others gets a neighbour's results."""
    inputs = beam.previous, beam.state, problem.memory
    if problem.caps.shape[0] == 1 or not problem.has_batch_first:
        return problem.step(*inputs)
    rows = tf.where(beam.going)[:, 0]
    outputs = problem.step(*tf.nest.map_structure(lambda x: tf.gather(x, rows), inputs))
    places = tf.maximum(tf.cumsum(tf.cast(beam.going, tf.int32)) - 1, 0)
    return tf.nest.map_structure(lambda x: x if x is None else tf.gather(x, places), outputs)


def _append(sequences: tf.Tensor, newest: tf.Tensor) -> tf.Tensor:
    moved = tf.concat([sequences[:, :, 1:], tf.expand_dims(newest, 2)], axis=2)
    return tf.ensure_shape(moved, sequences.shape)


def _first_beam(
    problem: Problem, log_probs: Sequence[float], with_attention: bool, with_coverage: bool
) -> _Beam:
    mask = problem.source_mask
    batch, time = (mask.shape[axis] or tf.shape(mask)[axis] for axis in (0, 1))
    width, cap = len(log_probs), problem.longest_cap
    nowhere = tf.zeros([batch, width, time])
    gaze: tuple[_Gaze, ...] = ()
    if with_attention:
        steps = tf.TensorArray(tf.float32, cap, element_shape=nowhere.shape)
        gaze = (_Gaze(steps, tf.zeros([batch, width, cap], tf.int32)),)
    return _Beam(
        going=problem.caps > 0,
        position=tf.constant(0),
        previous=tf.fill([batch, width], problem.start_id),
        ids=tf.fill([batch, width, cap], END),
        log_probs=tf.tile([list(log_probs)], [batch, 1]),
        scores=tf.fill([batch, width], _UNFINISHED),
        state=tuple(tf.tile(part, [1, width, 1]) for part in problem.state),
        gaze=gaze,
        coverage=(nowhere,) if with_coverage else (),
    )
