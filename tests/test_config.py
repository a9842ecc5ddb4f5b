import pytest

from tests.models import ROOT
from tfs2s.config import Config, parse_settings, preset_names
from tfs2s.errors import ConfigError


def test_a_file_builds_on_a_preset_and_settings_on_the_file(tmp_path):
    path = tmp_path / "recipe.toml"
    path.write_bytes(
        b'\xef\xbb\xbfpreset = "bahdanau"\r\n[model]\r\nunits = 64\r\ncell = "gru"\r\n'
    )
    model = Config.load(path, parse_settings(["model.units=32", "model.bidirectional=false"])).model
    assert (model.context, model.cell, model.units, model.bidirectional) == (
        "bahdanau",
        "gru",
        32,
        False,
    )


@pytest.mark.parametrize(
    "recipe",
    [
        *preset_names(),
        *sorted(ROOT.glob("recipes/*.toml")),
        *sorted(ROOT.glob("saved_models/*/*.toml")),
    ],
    ids=str,
)
def test_every_recipe_loads_and_survives_json(recipe):
    config = Config.load(recipe)
    assert Config.load(settings=config.model_dump(mode="json")) == config


@pytest.mark.parametrize(
    ("preset", "settings", "named"),
    [
        (None, {"model.unitz": 3}, ["model.unitz", "did you mean model.units"]),
        (None, {"epochs": 3}, ["did you mean training.epochs"]),
        (None, {"model.units": "many"}, ["model.units"]),
        (None, {"training.minutes": "nan"}, ["training.minutes"]),
        (None, {"model.units": 30}, ["model.units", "model.heads"]),
        (None, {"vocabulary.source_unit": "character"}, ["source_unit", "vocabulary.joint"]),
        (None, {"model.dropout": 0, "training.r_drop": 1}, ["training.r_drop", "model.dropout"]),
        ("bahdanau", {"model.input_feeding": True}, ["model.input_feeding", "model.context"]),
        ("vanilla", {"model.score": "dot"}, ["model.score", "model.context"]),
        ("vanilla", {"model.hand_over": "none"}, ["model.hand_over", "model.context"]),
        ("luong", {"model.score": "dot", "model.encoder_units": 64}, ["model.encoder_units"]),
        ("luong", {"model.hand_over": "layers", "model.encoder_layers": 2}, ["decoder_layers"]),
        ("lung", {}, ["lung", "luong"]),
    ],
)
def test_nonsense_is_refused_in_one_line_with_the_keys_named(preset, settings, named):
    with pytest.raises(ConfigError) as error:
        Config.load(preset, settings)
    assert "\n" not in str(error.value)
    assert all(name in str(error.value) for name in named)


def test_the_manual_lists_every_key():
    manual = (ROOT / "docs" / "config.md").read_text()
    assert [key for key in Config().flat() if f"`{key}`" not in manual] == []
