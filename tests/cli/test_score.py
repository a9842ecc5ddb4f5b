import json

import numpy as np
import pytest

import tfs2s
from tests.models import FORMAT_1, write_pairs
from tfs2s.cli.main import main

PAIRS = tfs2s.toy.pairs(150, seed=4)


@pytest.fixture(scope="module")
def log_probability():
    """By teacher forcing the Keras model on SentencePiece's own ids, and NumPy's arithmetic."""
    bundle = tfs2s.load_model(FORMAT_1)

    def of(source, target):
        ids = bundle.vocabulary.source_ids([source]), bundle.vocabulary.target_ids([target])
        logits = bundle.model(tuple(map(np.array, ids))).numpy()[0].astype(float)
        logs = logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))
        return logs[np.arange(len(logs)), ids[1][0]].sum(), len(logs)

    return of


def score(capsys, *arguments):
    assert main(["score", str(FORMAT_1), *map(str, arguments)]) == 0
    printed = capsys.readouterr()
    return printed.out.splitlines(), printed.err


def test_each_pair_gets_its_score_in_order_unless_it_is_too_long(log_probability, tmp_path, capsys):
    table = write_pairs(tmp_path / "a.tsv", [*PAIRS[:70], ("b", "gato " * 700), *PAIRS[70:]])
    lines, warnings = score(capsys, table, "--alpha", "0")
    rows = [line.split("\t") for line in lines]
    assert [tuple(row[1:]) for row in rows] == PAIRS
    assert warnings == "tfs2s: warning: left out, too long for the model: b\n"
    for value, source, target in rows[::37]:
        assert float(value) == pytest.approx(log_probability(source, target)[0], abs=1e-3)


def test_json_has_an_object_for_each_reference(log_probability, tmp_path, capsys):
    source, targets = PAIRS[0][0], [PAIRS[0][1], PAIRS[1][1]]
    (tmp_path / "a.jsonl").write_text(json.dumps({"source": source, "target": targets}))
    lines, _ = score(capsys, tmp_path / "a.jsonl", "--json", "--alpha", "0.5")
    right, wrong = objects = list(map(json.loads, lines))
    assert right["score"] > wrong["score"]
    for given, target in zip(objects, targets, strict=True):
        total, tokens = log_probability(source, target)
        wanted = {"source": source, "target": target, "tokens": tokens, "log_probability": total}
        assert given == pytest.approx(wanted | {"score": total / tokens**0.5}, abs=1e-3)


def test_an_alpha_out_of_range_is_refused(capsys):
    assert main(["score", "model", "a.tsv", "--alpha", "nan"]) == 1
    assert capsys.readouterr().err == "tfs2s: error: alpha must be from 0 to 5\n"
