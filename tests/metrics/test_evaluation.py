import math
import random

import numpy as np
import pytest
from nltk import edit_distance
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.metrics import BLEU, CHRF, TER

from tfs2s.errors import ConfigError, InputError
from tfs2s.metrics import METRICS, bleu, choose_tokenizer, compare, evaluate

WORDS = ["The", "cat,", "sat", "on", "a", "mat.", "dog's", "ran", "3.5", "home!", "and", "slept"]
TRUTH = [" ".join(random.Random(n).choices(WORDS, k=6 + n % 7)) for n in range(60)]


def noisy(rate, seed):
    rng = random.Random(seed)
    return [
        " ".join(rng.choice([*WORDS, ""]) if rng.random() < rate else w for w in text.split())
        for text in TRUTH
    ]


def values(*arguments, **options):
    return {name: score.value for name, score in evaluate(*arguments, **options).scores.items()}


def test_scores_equal_sacrebleus_with_uneven_numbers_of_references():
    outputs = noisy(0.3, 0)
    streams = [TRUTH, [text if n % 2 else None for n, text in enumerate(noisy(0.1, 1))]]
    references = [list(filter(None, texts)) for texts in zip(*streams, strict=True)]
    result = evaluate(outputs, references, ["bleu", "chrf", "ter"]).to_dict()
    for name, metric in {"bleu": BLEU(), "chrf": CHRF(), "ter": TER()}.items():
        assert result[name] == pytest.approx(metric.corpus_score(outputs, streams).score)
    assert result["signature"].startswith("nrefs:var|case:mixed|eff:no|tok:13a")
    assert bleu(outputs, references) == result["bleu"]


def test_bleu_on_a_worked_example_with_the_closest_and_the_longest_reference():
    references = [["a b c d e f", "a b c d e f g h i"]]
    result = evaluate(["a b c d x"], references, ["bleu", "bleu-longest"]).to_dict()
    precision = (4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25
    assert result["precisions"] == pytest.approx([80, 75, 200 / 3, 50])
    assert result["brevity_penalty"] == pytest.approx(math.exp(1 - 6 / 5))
    assert result["bleu"] == pytest.approx(100 * precision * math.exp(1 - 6 / 5))
    assert result["bleu_longest"] == pytest.approx(100 * precision * math.exp(1 - 9 / 5))


@pytest.mark.parametrize(
    ("reference", "tokenizer"),
    [
        ("Wie geht's?", "13a"),
        ("Как дела?", "13a"),
        ("안녕하세요 여러분", "13a"),
        ("The character 好 means good.", "13a"),
        ("12 34", "13a"),
        ("Tom喜欢他的iPhone。", "zh"),
        ("東京大学へ行く。", "char"),
        ("สวัสดีครับ", "char"),
    ],
)
def test_the_tokenizer_follows_the_references_script(reference, tokenizer):
    assert choose_tokenizer([reference]) == tokenizer


def test_chinese_is_scored_by_characters_unless_told_otherwise():
    outputs, references = ["我喜欢看书。"], ["我喜欢看电影。"]
    scores = values(outputs, references, ["bleu", "rouge", "ter", "error-rates"])
    assert scores["bleu"] == BLEU(tokenize="zh").corpus_score(outputs, [references]).score > 40
    assert scores["rouge_1"] == pytest.approx(100 * 2 * 4 / (5 + 6))
    assert scores["rouge_2"] == pytest.approx(100 * 2 * 3 / (4 + 5))
    assert [scores["ter"], scores["token_error_rate"]] == pytest.approx([100 * 2 / 7] * 2)
    assert bleu(outputs, references, tokenize="none") == 0


def test_bleu_is_silent_on_tokenised_text(caplog):
    assert bleu(["a man runs home ."] * 120, ["a man runs home ."] * 120) == pytest.approx(100)
    assert not caplog.records


def test_rouge_on_english_equals_the_stock_scorer():
    outputs, references = noisy(0.4, 0), list(zip(TRUTH, noisy(0.2, 1), strict=True))
    scorer = RougeScorer(["rouge1", "rouge2", "rougeL"])
    rows = [scores.values() for scores in map(scorer.score_multi, references, outputs, strict=True)]
    expected = 100 * np.mean([[score.fmeasure for score in row] for row in rows], axis=0)
    assert list(values(outputs, references, ["rouge"]).values()) == pytest.approx(expected)


def test_rouge_keeps_accents_and_vowel_signs():
    assert values(["schön किताब"], ["schon किताब"], ["rouge"])["rouge_1"] == pytest.approx(50)


def test_error_rates_take_the_closest_pronunciation():
    outputs = ["R EH D", "K AE", "D AO G Z"]
    references = [["R IY D", "R EH D"], ["K AE T"], ["D AA G", "D AO G"]]
    assert values(outputs, references, ["error-rates"]) == pytest.approx(
        {"sequence_error_rate": 100 * 2 / 3, "token_error_rate": 100 * 2 / 9}
    )


def test_token_error_rate_equals_an_independent_edit_distance():
    outputs = noisy(0.5, 0)
    edits = sum(map(edit_distance, map(str.split, outputs), map(str.split, TRUTH), strict=True))
    rate = values(outputs, TRUTH, ["error-rates"])["token_error_rate"]
    assert rate == pytest.approx(100 * edits / len(" ".join(TRUTH).split()))


def test_distinct_counts_across_outputs_and_has_no_interval():
    scores = evaluate(["a b a", "a b"] * 10, ["x"] * 20, ["distinct"]).scores
    assert scores == {"distinct_1": (100 * 2 / 50, None), "distinct_2": (100 * 2 / 30, None)}


def test_empty_outputs_get_the_worst_scores():
    scores = values([""] * 20, TRUTH[:20], list(METRICS))
    assert scores == {name: 100 * (name == "ter" or "error" in name) for name in scores}


def test_the_interval_of_a_proportion_is_the_textbook_one():
    score = evaluate(["a"] * 300 + ["b"] * 100, ["a"] * 400, ["error-rates"]).scores
    margin = 196 * math.sqrt(0.25 * 0.75 / 400)
    assert score["sequence_error_rate"].interval == pytest.approx(
        (25 - margin, 25 + margin), abs=0.5
    )


def test_a_handful_of_segments_gets_no_interval():
    assert evaluate(TRUTH[:5], TRUTH[:5]).to_dict()["intervals"] == {}


def test_pairing_finds_a_steady_gain_that_overlapping_intervals_hide():
    worse = noisy(0.4, 0)
    better = [
        " ".join(truth.split()[:1] + text.split()[1:])
        for truth, text in zip(TRUTH, worse, strict=True)
    ]
    first, second = evaluate(better, TRUTH), evaluate(worse, TRUTH)
    gain = compare(first, second)["bleu"]
    assert first.scores["bleu"].interval[0] < second.scores["bleu"].interval[1]
    assert 0 < gain.interval[0] < gain.value < gain.interval[1]
    assert gain.p_value < 0.01


def test_systems_of_equal_quality_do_not_differ_significantly():
    first, second = (evaluate(noisy(0.3, seed), TRUTH, ["bleu"]) for seed in (0, 1))
    assert compare(first, second)["bleu"].p_value > 0.05
    assert compare(first, first)["bleu"] == (0, (0, 0), 1)


def test_misuse_is_refused():
    for outputs, references in (["a", "b"], [["a", "b"]]), ([], []), (["a"], [[]]), ("a", "a"):
        with pytest.raises(InputError):
            bleu(outputs, references)
    with pytest.raises(InputError, match="same references"):
        compare(evaluate(["a"], ["a"]), evaluate(["a"], ["b"]))
    with pytest.raises(ConfigError, match="unknown metric 'meteor'"):
        evaluate(["a"], ["a"], ["meteor"])
    with pytest.raises(ConfigError, match="unknown tokenizer"):
        bleu(["a"], ["a"], tokenize="flores200")
