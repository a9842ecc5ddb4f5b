import shutil

import pytest

import tfs2s
from tests.models import FORMAT_1, write_pairs
from tfs2s.cli.main import main
from tfs2s.corpus import read_pairs
from tfs2s.errors import ConfigError, ModelError
from tfs2s.training import both_ways


def test_the_second_run_mirrors_the_first_and_resumes_alone(tmp_path, monkeypatch):
    """The walk-through's test trains both for real."""
    runs = []

    def train(pairs, config, *, out, **options):
        runs.append((out.name, config))
        if len(runs) == 2:
            raise KeyboardInterrupt
        shutil.copytree(FORMAT_1, out, dirs_exist_ok=True)

    monkeypatch.setattr(both_ways, "train", train)
    table = str(write_pairs(tmp_path / "t.tsv", [("English", "Spanish"), *tfs2s.toy.pairs(20)]))
    arguments = ["train", "--both-ways", "--train", table, "--dev", table, "--minutes", "10"]
    arguments += ["--out", str(tmp_path / "out")]
    assert (main(arguments), main(arguments)) == (130, 0)

    assert [name for name, _ in runs] == ["en-es", "es-en", "es-en"]
    first, second, resumed = (config for _, config in runs)
    assert resumed == second and first.training.minutes == second.training.minutes == 5
    assert (second.source_language, second.training.transfer_from) == (
        "es",
        f"{tmp_path}/out/en-es",
    )
    for one, other in ((first.data.dev, second.data.dev), (*first.data.train, *second.data.train)):
        assert [pair[::-1] for pair in read_pairs(one)] == list(read_pairs(other))
    with pytest.raises(ModelError, match="already holds a model"):
        tfs2s.train_both_ways(table, out=tmp_path / "out")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({}, "--languages en,fr"),
        ({"source_language": "en", "target_language": "../es"}, "--languages en,fr"),
        ({"training.start_from": "zh-en"}, "one direction"),
    ],
)
def test_what_rules_it_out(settings, cause, tmp_path):
    with pytest.raises(ConfigError, match=cause):
        both_ways.train_both_ways(tfs2s.toy.pairs(50), None, settings, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()
