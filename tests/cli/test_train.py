import pytest

import tfs2s
from tests.models import FORMAT_1, write_pairs
from tfs2s.cli.main import main


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--train", "three", "two", "--out", "new"], "three has 3"),
        (["--train", "missing.tsv", "--out", "new"], "missing.tsv"),
        (["--train", "empty", "--out", "new"], "empty"),
        (["--train", "pairs.tsv", "--out", "new", "--set", "model.unit=3"], "model.unit"),
        (["--train", "pairs.tsv", "--out", "new", "--weights", "1", "2"], "--weights"),
        (["--train", "pairs.tsv", "--out", "."], "holds something else"),
        (["--train", "pairs.tsv", "--out", "two"], "is a file"),
        (["--train", "pairs.tsv", "--out", str(FORMAT_1)], "already holds a model"),
        (
            ["luong", "--train", "pairs.tsv", "--out", "new", "--from", str(FORMAT_1)],
            "model.blocks",
        ),
        (["--out", "new"], "--train"),
    ],
)
def test_faults_get_one_line_and_nothing_is_written(
    arguments, cause, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    for name, content in {"three": "a\nb\nc\n", "two": "a\nb\n", "empty": ""}.items():
        (tmp_path / name).write_text(content)
    write_pairs(tmp_path / "pairs.tsv", tfs2s.toy.pairs(50))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    assert main(["train", *arguments]) == 1
    errors = capsys.readouterr().err
    assert errors.count("\n") == 1 and cause in errors
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
