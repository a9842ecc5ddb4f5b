import itertools
import re
import unicodedata
from collections import Counter
from random import Random

import numpy as np
import pytest

import tfs2s
from tfs2s.data.augmentation import Augmenter
from tfs2s.data.plan import BatchPlan
from tfs2s.data.task import guess_task

PAIRS = list(dict.fromkeys(tfs2s.toy.pairs(500)))
CYRILLIC = str.maketrans("abdefgiklmnoprstuv", "абдефгиклмнопрстув")


def texts(data, dataset):
    pairs = []
    for (source, _), target in dataset.as_numpy_iterator():
        real = target[:, 0] > 0
        assert ((source[real] == 3).sum(1) == 1).all() and ((target[real] == 3).sum(1) == 1).all()
        sides = (
            data.vocabulary.source.decode(source[real].tolist()),
            data.vocabulary.target.decode(target[real].tolist()),
        )
        pairs += zip(*sides, strict=True)
    return pairs


def test_each_epoch_holds_every_pair_once_in_a_new_order_and_segmentation():
    settings = {"data.augment": False, "data.subword_sampling": True}
    data = tfs2s.prepare(PAIRS[20:], settings=settings, dev=PAIRS[:20])
    first, second = texts(data, data.train), texts(data, data.train)
    assert first != second
    assert sorted(first) == sorted(second) == sorted(PAIRS[20:])
    assert sorted(texts(data, data.dev)) == sorted(PAIRS[:20])
    sampled = sum(np.count_nonzero(source) for (source, _), _ in data.train)
    assert sampled > sum(map(len, data.vocabulary.source_ids([source for source, _ in first])))


def test_any_step_can_be_found_again(toy_data):
    start = len(toy_data.train) + 3
    unbroken = itertools.islice(toy_data.pipeline.from_step(0), start, start + 4)
    for expected, found in zip(unbroken, toy_data.pipeline.from_step(start), strict=False):
        np.testing.assert_equal(found, expected)


def test_a_plan_honours_weights_in_a_few_tight_shapes():
    lengths = np.random.default_rng(0).lognormal(2.5, 0.5, (30_000, 1)).astype(int) + np.array(
        [2, 3]
    )
    weights = np.tile([1, 2, 0.5, 0], 7500)
    plan = BatchPlan(lengths, weights, batch_size=64, epochs=30)
    epochs = [plan.epoch(number) for number in range(2)]
    assert [len(epoch) for epoch in epochs] == [len(plan)] * 2
    shapes = [
        {(b.rows, b.bucket.source_width, b.bucket.target_width) for b in epoch} for epoch in epochs
    ]
    assert shapes[0] == shapes[1] and 2 < len(shapes[0]) <= 12

    used = np.bincount(np.concatenate([batch.pairs for batch in epochs[0]]), minlength=30_000)
    np.testing.assert_allclose(used.reshape(-1, 4).mean(0), [1, 2, 0.5, 0], atol=0.02)
    assert all(lengths[b.pairs, 1].max() <= b.bucket.target_width for b in epochs[0])
    assert used @ lengths[:, 1] / sum(b.rows * b.bucket.target_width for b in epochs[0]) > 0.75


def test_spans_always_stand_on_both_sides(toy_data):
    numbered = [
        (f"{s[:-1]} at 7:30 in 1999.", f"{t[:-1]} a las 7:30 en 1999.") for s, t in PAIRS[:150]
    ]
    augmenter, random, seen = Augmenter(PAIRS + numbered, toy_data.vocabulary), Random(0), Counter()
    for pair in PAIRS * 4:
        spans = [
            sorted(re.findall(r"[0-9]+|[\u2600-\U0001f9ff]", side))
            for side in augmenter.with_spans(pair, random)
        ]
        assert spans[0] == spans[1]
        seen.update(
            {
                "number" if s.isdigit() else "slot" if "\ue000" <= s <= "\ue007" else "emoji"
                for s in spans[0]
            }
        )
    assert min(seen[kind] for kind in ("number", "slot", "emoji")) > 100


@pytest.mark.parametrize(
    ("pairs", "task"),
    [
        (PAIRS, "translation"),
        ([("你好。", "Hello.")], "translation"),
        ([("CAT", "K AE T")], "transduction"),
        ([("3 May 2020", "2020-05-03")], "transduction"),
        ([("twenty one", "21")], "transduction"),
        ([(s, s.translate(CYRILLIC)) for s, _ in PAIRS], "transduction"),
        ([("ニューヨーク", "New York"), ("パリ", "Paris")], "transduction"),
        ([("我今天很忙，你呢？", "wǒ jīn tiān hěn máng, nǐ ne?")] * 20, "transduction"),
        ([("1 2 3", "3 2 1")], "transduction"),
        ([("Long text. " * 40, "Short.")], "summary"),
    ],
)
def test_only_translation_is_taken_for_translation(pairs, task):
    assert guess_task(pairs) == task


def test_pairs_over_the_token_limit_are_dropped_and_counted():
    data = tfs2s.prepare(PAIRS, settings={"data.max_tokens": 12, "data.augment": False})
    assert re.search(r"ropped \d+ over data.max_tokens", "\n".join(data.report))
    assert all(target.shape[1] <= 12 for _, target in data.train)


def test_a_transduction_keeps_capitals_and_its_task_is_reported():
    words = {word.strip(".,") for source, _ in PAIRS for word in source.lower().split()}
    pairs = [(case(w.translate(CYRILLIC)), case(w)) for w in words for case in (str, str.upper)]
    data = tfs2s.prepare(pairs)
    assert "The task looks like transduction" in "\n".join(data.report)
    assert len(set(map(tuple, data.vocabulary.source_ids(["КИЕВ", "киев"])))) == 2


def test_decomposed_accents_train_as_composed_ones():
    pairs = [(target.replace("ga", "gậ한"), target) for _, target in PAIRS]
    loose = [tuple(unicodedata.normalize("NFD", side) for side in pair) for pair in pairs]
    settings = {"data.augment": False, "task": "translation"}
    first, second = (tfs2s.prepare(each, None, settings, dev=pairs[:2]) for each in (pairs, loose))
    assert first.vocabulary.pieces() == second.vocabulary.pieces()
    np.testing.assert_equal(*(next(data.pipeline.from_step(0)) for data in (first, second)))


def test_marks_stand_around_a_word_and_its_translation(toy_data):
    augmenter, random, marked = Augmenter(PAIRS, toy_data.vocabulary), Random(0), Counter()
    for pair in PAIRS * 4:
        sides = augmenter.with_spans(pair, random)
        inside = [re.findall(r'[(\["*_]+(\w+?)[)\]"*_]', side) for side in sides]
        assert len(inside[0]) == len(inside[1])
        marked.update(zip(*inside, strict=True))
    assert marked.total() > 100 and marked["cat", "gato"]
    assert not [pair for pair in marked if (pair[0] == "cat") != (pair[1] == "gato")]


def test_only_a_label_loses_its_stop_on_both_sides(toy_data):
    augmenter, random = Augmenter(PAIRS, toy_data.vocabulary), Random(0)
    for pair, stays in (
        (("Way out.", "Salida."), False),
        (max(PAIRS, key=lambda p: len(p[0])), True),
    ):
        varied = [augmenter.vary(pair, random) for _ in range(100)]
        assert {t.endswith(".") for s, t in varied if not s.endswith(".")} == {stays}
