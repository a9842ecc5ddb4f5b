import json
from types import SimpleNamespace

import pytest

from tfs2s.cli.main import main
from tfs2s.errors import InputError
from tfs2s.hypotheses import PairScore
from tfs2s.translator import stored


def lose_one_per_character(sources, targets, alpha):
    if max(map(len, targets)) > 1000:
        raise InputError("a pair is longer than this model takes")
    return [PairScore(-size / size**alpha, -size, size) for size in map(len, targets)]


@pytest.fixture(autouse=True)
def model(monkeypatch):
    monkeypatch.setattr(stored, "load", lambda _: SimpleNamespace(score=lose_one_per_character))


def test_each_pair_gets_a_line_in_order(tmp_path, capsys):
    pairs = [(f"source {n}", "x" * n) for n in range(1, 300)]
    (tmp_path / "a.tsv").write_text("".join(f"{source}\t{target}\n" for source, target in pairs))
    assert main(["score", "model", str(tmp_path / "a.tsv"), "--alpha", "0"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        f"-{len(target)}.0000\t{source}\t{target}" for source, target in pairs
    ]


def test_json_has_an_object_for_each_reference(tmp_path, capsys):
    (tmp_path / "a.jsonl").write_text('{"source": "cat", "target": ["chat", "x"]}')
    assert main(["score", "model", str(tmp_path / "a.jsonl"), "--json", "--alpha", "0.5"]) == 0
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == [
        {"source": "cat", "target": "chat", "score": -2, "log_probability": -4, "tokens": 4},
        {"source": "cat", "target": "x", "score": -1, "log_probability": -1, "tokens": 1},
    ]


def test_an_alpha_out_of_range_is_refused(capsys):
    assert main(["score", "model", "a.tsv", "--alpha", "nan"]) == 1
    assert capsys.readouterr().err == "tfs2s: error: alpha must be from 0 to 5\n"


def test_a_pair_that_is_too_long_is_left_out_with_a_warning(tmp_path, capsys):
    (tmp_path / "a.tsv").write_text(f"a\tx\nb\t{'x' * 2000}\nc\tx\n")
    assert main(["score", "model", str(tmp_path / "a.tsv")]) == 0
    assert capsys.readouterr() == (
        "-1.0000\ta\tx\n-1.0000\tc\tx\n",
        "tfs2s: warning: left out, too long for the model: b\n",
    )
