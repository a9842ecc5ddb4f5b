"""Every search against plain Python, on a made-up model whose state is its whole history."""

import itertools

import numpy as np
import pytest
import tensorflow as tf

from tfs2s.errors import ConfigError
from tfs2s.hypotheses import through_end
from tfs2s.options import SearchOptions
from tfs2s.search import constraints
from tfs2s.search.beam import beam_search
from tfs2s.search.exhaustive import exhaustive_search
from tfs2s.search.loop import Narrowing, Problem
from tfs2s.search.ranking import Ranking
from tfs2s.search.sampling import sample

END, STATES, SOURCE_LENGTH = 3, 997, 3
ALPHAS = (0.0, 0.7, 1.0, 2.0)


class Table:
    def __init__(self, size, spread=1.5, end_bonus=0.0):
        random = np.random.default_rng(size)
        self.size, self.rows = size, []
        self.logits = random.normal(0, spread, (STATES, size)).astype("float32")
        self.logits[:, END] += end_bonus
        self.attention = random.dirichlet([0.5] * SOURCE_LENGTH, STATES).astype("float32")

    def problem(self, sentences, caps):
        def step(previous, state, memory):
            self.rows.append(previous.shape[0])
            code = (state[0][..., 0] * 31 + previous + 1) % STATES
            return tf.gather(self.logits, code), (code[..., None],), tf.gather(self.attention, code)

        state = (tf.reshape(sentences, [-1, 1, 1]),)
        mask = tf.ones([len(sentences), SOURCE_LENGTH], tf.bool)
        return Problem(step, state, 2, tf.constant(caps), max(caps), mask)

    def codes(self, sentence, ids):
        inputs = [2, *ids]
        return list(
            itertools.accumulate(inputs, lambda c, i: (c * 31 + i + 1) % STATES, initial=sentence)
        )[1:]

    def next_log_probs(self, sentence, ids):
        logits = self.logits[self.codes(sentence, ids)[-1]].astype("float64")
        return logits - np.log(np.exp(logits).sum())

    def score(self, sentence, ids, alpha=0.0, beta=0.0):
        total = sum(self.next_log_probs(sentence, ids[:t])[piece] for t, piece in enumerate(ids))
        coverage = self.attention[self.codes(sentence, ids[:-1])].sum(0)
        return total / len(ids) ** alpha + beta * np.log(np.minimum(coverage, 1)).sum()

    def brute_force(self, sentence, cap, alpha, beta=0.0, allowed=lambda ids: True):
        others = [piece for piece in range(self.size) if piece != END]
        outputs = [[*body, END] for n in range(cap) for body in itertools.product(others, repeat=n)]
        return sorted(
            filter(allowed, outputs), key=lambda ids: -self.score(sentence, ids, alpha, beta)
        )

    def textbook_beam(self, sentence, cap, width, alpha):
        """With no early stop."""
        live, done = [(0.0, [])], []
        for _ in range(cap):
            extended = [
                (total + log_prob, [*ids, piece])
                for total, ids in live
                for piece, log_prob in enumerate(self.next_log_probs(sentence, ids))
            ]
            kept = sorted(extended, reverse=True)[: width - len(done)]
            done += [each for each in kept if each[1][-1] == END]
            live = [each for each in kept if each[1][-1] != END]
        return [
            ids for total, ids in sorted(done or live, key=lambda e: -e[0] / len(e[1]) ** alpha)
        ]


def outputs(found, row=0, cap=None):
    pairs = zip(found.ids[row].numpy().tolist(), found.scores[row].numpy(), strict=True)
    return [through_end(ids[:cap]) for ids, score in pairs if score > -1e20]


@pytest.mark.parametrize("alpha", ALPHAS)
@pytest.mark.parametrize("beta", [0.0, 0.3])
def test_exhaustive_equals_brute_force_and_a_wide_beam_equals_both(alpha, beta):
    table, ranking = Table(5), Ranking(alpha, 4, beta)
    for sentence in range(3):
        expected = table.brute_force(sentence, 4, alpha, beta)[:4]
        scores = [table.score(sentence, ids, alpha, beta) for ids in expected]
        problem = table.problem([sentence], [4])
        for found in (exhaustive_search(problem, ranking), beam_search(problem, 350, ranking)):
            assert outputs(found) == expected
            np.testing.assert_allclose(found.scores[0], scores, atol=1e-5)


@pytest.mark.parametrize("alpha", ALPHAS)
def test_beam_1_is_greedy(alpha):
    table = Table(6)
    found = beam_search(table.problem(list(range(12)), [7] * 12), 1, Ranking(alpha))
    for sentence in range(12):
        ids = []
        while END not in ids and len(ids) < 7:
            ids.append(int(table.next_log_probs(sentence, ids).argmax()))
        assert outputs(found, sentence) == [ids]
        assert bool(found.finished[sentence]) == (END in ids)


@pytest.mark.parametrize("alpha", ALPHAS)
@pytest.mark.parametrize(("size", "n_best"), [(7, 1), (200, 1), (448, 3)])
def test_block_top_k_early_stop_and_neighbours_change_nothing(alpha, size, n_best):
    table, caps = Table(size, spread=3, end_bonus=np.log(size)), [9, 2, 5, 9, 3, 7]
    ranking = Ranking(alpha, n_best)
    together = tf.function(lambda: beam_search(table.problem(list(range(6)), caps), 4, ranking))()
    for sentence, cap in enumerate(caps):
        expected = table.textbook_beam(sentence, cap, 4, alpha)[:n_best]
        assert outputs(together, sentence, cap) == expected
        assert outputs(beam_search(table.problem([sentence], [cap]), 4, ranking)) == expected
        assert float(together.scores[sentence, 0]) == pytest.approx(
            table.score(sentence, expected[0], alpha), abs=1e-4
        )


@pytest.mark.parametrize(("width", "n_best"), [(1, 1), (3, 1), (3, 3), (4, 4)])
def test_a_beam_narrowed_at_run_time_is_the_narrower_beam(width, n_best):
    table, narrowing = Table(7), Narrowing(tf.constant(width), tf.constant(n_best == 1))
    for sentence in range(8):
        found = beam_search(table.problem([sentence], [5]), 4, Ranking(0.7, 4), narrowing=narrowing)
        assert outputs(found)[:n_best] == table.textbook_beam(sentence, 5, width, 0.7)[:n_best]


def test_the_search_stops_once_nothing_can_win():
    table = Table(50, spread=0.1)
    table.logits[:, END] = -20
    table.logits[table.codes(0, [])[0], END] = 9  # certain to end at once; the rest never would
    assert outputs(beam_search(table.problem([0], [100]), 3, Ranking(0.7))) == [[END]]
    assert table.rows == [1]


def test_a_sentence_that_is_done_takes_no_more_steps():
    table = Table(7, end_bonus=-50)
    beam_search(table.problem([0, 1, 2], [1, 5, 3]), 2, Ranking(0.7))
    assert table.rows == [3, 2, 2, 1, 1]


@pytest.mark.parametrize(
    ("alpha", "n_best", "odds", "length"),
    [(0.7, 1, 0.005, 1), (0.7, 1, 0.05, 13), (0.7, 2, 0.005, 13), (0.8, 1, 0.005, 13)],
)
def test_only_a_search_for_one_output_gives_up_a_hopeless_start(alpha, n_best, odds, length):
    """Piece 4 starts behind the end token, and then costs nothing more until it ends."""
    table, ranking = Table(200), Ranking(alpha, n_best)
    first, *later, last = table.codes(0, [4] * 12)
    table.logits[first] = np.log((0.7 - odds) / 198)
    table.logits[first, [END, 4]] = np.log([0.3, odds])
    table.logits[later, 4] = table.logits[last, END] = 40
    alone = beam_search(table.problem([0], [20]), 2, ranking)
    beside_a_longer_search = beam_search(table.problem([0, 1], [20, 20]), 2, ranking)
    assert len(outputs(alone)[0]) == len(outputs(beside_a_longer_search)[0]) == length


def no_bigram_twice(ids):
    return len(set(itertools.pairwise(ids))) == len(ids) - 1


@pytest.mark.parametrize(
    ("limits", "allowed"),
    [
        ([constraints.min_length(2)], lambda ids: len(ids) > 2),
        ([constraints.forced_prefix(tf.constant([1, 0]))], lambda ids: ids[:2] == [1, 0]),
        ([constraints.no_repeated_ngram(1)], lambda ids: len(set(ids)) == len(ids)),
        ([constraints.no_repeated_ngram(2)], no_bigram_twice),
        (
            [constraints.only_from_source(range(2), tf.constant([[1, 3]]), 4)],
            lambda ids: 0 not in ids,
        ),
    ],
)
def test_constraints_leave_exactly_the_allowed_outputs(limits, allowed):
    table, ranking = Table(4), Ranking(1.5, 121)
    expected, problem = table.brute_force(0, 5, 1.5, allowed=allowed), table.problem([0], [5])
    assert len(expected) < 121
    assert outputs(exhaustive_search(problem, ranking, limits)) == expected
    assert outputs(tf.function(lambda: beam_search(problem, 400, ranking, limits))()) == expected


def test_attention_follows_each_hypothesis():
    table = Table(6)
    found = beam_search(table.problem([0, 1], [6, 4]), 4, Ranking(0.7, 2), keep_attention=True)
    for sentence in (0, 1):
        for ids, weights in zip(
            outputs(found, sentence), found.attention[0][sentence], strict=False
        ):
            np.testing.assert_allclose(
                weights[: len(ids)], table.attention[table.codes(sentence, ids[:-1])]
            )


def test_exhaustive_says_how_large_a_space_it_refuses():
    with pytest.raises(ConfigError, match="1,010,101 sequences"):
        exhaustive_search(Table(101).problem([0], [4]), Ranking(0.7))


@pytest.mark.parametrize("shaping", [{}, {"temperature": 0.5}, {"top_k": 2}, {"top_p": 0.7}])
def test_samples_follow_the_shaped_distribution_and_their_seed(shaping):
    table, rows = Table(6, spread=0.8), 4000
    options = SearchOptions(search="sample", **shaping)
    seeds = tf.stack([tf.range(rows), tf.ones(rows, tf.int32)], 1)
    draw = tf.function(
        lambda: sample(table.problem([0] * rows, [1] * rows), options, seeds, Ranking(0.0))
    )
    found = draw()

    probs = np.exp(table.next_log_probs(0, []) / options.temperature)
    order = np.argsort(-probs)
    probs[order[options.top_k or 6 :]] = 0
    probs[order[(probs[order].cumsum() - probs[order]) / probs.sum() >= options.top_p]] = 0
    first = found.ids[:, 0, 0].numpy()
    np.testing.assert_allclose(
        np.bincount(first, minlength=6) / rows, probs / probs.sum(), atol=0.025
    )
    np.testing.assert_allclose(found.scores[:, 0], table.next_log_probs(0, [])[first], atol=1e-5)
    np.testing.assert_array_equal(draw().ids, found.ids)
