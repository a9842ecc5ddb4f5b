import random

import pytest

from tfs2s.corpus import CorpusSource, collect
from tfs2s.errors import InputError

DEV = [("unseen", "inédit")]


def distinct_pairs(count):
    return [(f"sentence {n}", f"phrase {n}") for n in range(count)]


def sentences(pairs):
    return {text.lower().rstrip(".!") for pair in pairs for text in pair}


def test_bad_pairs_are_dropped_whole_and_counted():
    good = distinct_pairs(50)
    bad = [("a", ""), (" ", "b"), ("x" * 201, "y"), good[0], good[0], good[1], ("ok", "word " * 30)]
    collected = collect([good[:20] + bad + good[20:]], DEV, seed=0, max_characters=200)
    assert list(collected.train) == good
    assert collected.report.lines() == [
        "Read 57 pairs: 50 for training, 1 for dev",
        "First pair: sentence 0 → phrase 0",
        "Dropped 2 with an empty side, 1 too long, 3 duplicate, 1 mismatched in length",
    ]


def test_each_corpus_is_judged_by_its_own_ratio_and_spread():
    rng = random.Random(0)
    summaries = [("x" * rng.randint(900, 1100), f"gist {n}") for n in range(30)]
    dialogue = [(f"{n}" + "q" * rng.randint(1, 150), "a" * rng.randint(1, 150)) for n in range(300)]
    assert collect([distinct_pairs(500), summaries, dialogue], DEV, seed=0).report.mismatched == 0
    assert collect([distinct_pairs(500) + summaries], DEV, seed=0).report.mismatched == 30


def test_a_pair_in_two_corpora_keeps_the_greater_weight(write):
    heavy = CorpusSource((write("a.tsv", "c\td\ne\tf\n"),), weight=3)
    train = collect([[("a", "b"), ("x", ""), ("c", "d")], heavy], DEV, seed=0).train
    assert list(train) == [("a", "b"), ("c", "d"), ("e", "f")]
    assert train.weights.tolist() == [1, 3, 3]


def test_dev_sentences_found_in_training_draw_a_warning():
    dev = [("Sentence 1.", "new"), ("new", "phrase 2"), ("a", ""), *DEV]
    collected = collect([distinct_pairs(5)], dev, seed=0)
    assert (len(collected.train), len(collected.dev), collected.report.dev_dropped) == (5, 3, 1)
    assert collected.report.lines()[-1].startswith("Warning: 2 of 3 dev pairs")


@pytest.mark.parametrize(("count", "held"), [(2, 1), (10, 1), (200, 10), (21_000, 1000)])
def test_a_twentieth_is_held_out_up_to_a_thousand(count, held):
    collected = collect([distinct_pairs(count)], None, seed=0)
    assert (len(collected.train), len(collected.dev)) == (count - held, held)


def test_the_seed_decides_what_is_held_out():
    first, again, other = (collect([distinct_pairs(400)], None, seed=s) for s in (1, 1, 2))
    assert first.dev == again.dev != other.dev
    assert first.train.fingerprint == again.train.fingerprint != other.train.fingerprint


LINKED_IN_SMALL_GROUPS = {
    "several translations": [(f"go {n // 3}" + "!" * (n % 2), f"va {n}") for n in range(600)],
    "both directions": [pair[::way] for pair in distinct_pairs(300) for way in (1, -1)],
    "dialogues": [(f"turn {n}", f"turn {n + 1}") for n in range(800) if n % 4],
    "one stock reply": [(f"say {n}", f"reply {n}" if n % 2 else "ok") for n in range(600)],
    "sums": [(f"{a}+{b}", str(a + b)) for a in range(25) for b in range(24)],
}


@pytest.mark.parametrize("kind", LINKED_IN_SMALL_GROUPS)
def test_holding_out_shares_no_sentence_and_loses_no_pair(kind):
    pairs = LINKED_IN_SMALL_GROUPS[kind]
    collected = collect([pairs], None, seed=0)
    assert not sentences(collected.dev) & sentences(collected.train)
    assert sorted([*collected.train, *collected.dev]) == sorted(pairs)
    assert 15 <= len(collected.dev) <= 30


def test_one_long_chain_loses_only_the_neighbours_of_dev():
    collected = collect([[(f"turn {n}", f"turn {n + 1}") for n in range(600)]], None, seed=0)
    assert not sentences(collected.dev) & sentences(collected.train)
    assert len(collected.dev) == 30
    assert 600 - 30 - len(collected.train) == collected.report.overlapping <= 2 * 30


@pytest.mark.parametrize(
    ("train", "message"),
    [
        ([], "no training corpus"),
        ([[]], "is empty"),
        ([[("a", "")]], "no usable pairs"),
        ([[("a", "b")]], "give one with --dev"),
        ([[(f"review {n}", "good") for n in range(100)]], "give one with --dev"),
    ],
)
def test_nothing_to_train_on_or_to_hold_out_is_an_error(train, message):
    with pytest.raises(InputError, match=message):
        collect(train, None, seed=0)
