import pytest

import tfs2s
from tests.models import write_pairs
from tfs2s.cli.main import main
from tfs2s.errors import ConfigError, ModelError
from tfs2s.training import both_ways
from tfs2s.training import run as training


def test_one_table_gives_both_directions_and_an_unfinished_second_one_resumes(
    tmp_path, monkeypatch
):
    bundles = {}

    def write_without_export(bundle, path):
        if path.name == "es-en" and "stopped" not in bundles:
            bundles["stopped"] = True
            raise KeyboardInterrupt
        assert path.name not in bundles
        bundles[path.name] = bundle
        bundle.write(path)

    monkeypatch.setattr(training, "write_folder", write_without_export)
    pairs = [("English", "Spanish"), *tfs2s.toy.pairs(900, most_clauses=1)]
    arguments = ["train", "--both-ways", "--train", str(write_pairs(tmp_path / "t.tsv", pairs))]
    arguments += ["--out", str(tmp_path / "out"), "--set", "model.units=32", "training.epochs=8"]
    arguments += ["training.learning_rate=0.01", "model.encoder_layers=1"]
    assert (main(arguments), main(arguments)) == (130, 0)

    for name, word in (("en-es", "▁gato"), ("es-en", "▁cat")):
        config = bundles[name].model.config
        assert f"{config.source_language}-{config.target_language}" == name
        assert word in bundles[name].vocabulary.pieces()[1]
        assert bundles[name].results["dev_bleu"] > 60
    with pytest.raises(ModelError, match="already holds a model"):
        tfs2s.train_both_ways(tmp_path / "t.tsv", out=tmp_path / "out")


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
