import pytest

from tfs2s.config import Config
from tfs2s.data.defaults import Workload, complete, most_pieces


def chosen(pairs, device, **settings):
    config = Config.load(settings={f"training.{key}": value for key, value in settings.items()})
    return complete(config, Workload(pairs, 15 * pairs, device, "float32"))


def test_the_model_and_the_run_grow_with_the_corpus_and_the_budget():
    runs = [
        chosen(1e6, "cpu", minutes=2),
        chosen(3e4, "gpu"),
        chosen(1e6, "cpu", minutes=60),
        chosen(1e6, "gpu"),
        chosen(2e7, "gpu"),
    ]
    shapes = [(run.model.units, run.model.encoder_layers, run.training.optimizer) for run in runs]
    assert shapes == [
        (256, 2, "adamw"),
        (256, 3, "adamw"),
        (256, 3, "muon"),
        (384, 4, "muon"),
        (512, 6, "muon"),
    ]
    assert runs[3].training.epochs == 20 and runs[4].training.epochs == 13


def test_a_width_that_was_set_is_kept():
    config = Config.load(settings={"model.embedding_size": 256})
    assert complete(config, Workload(1e7, 2e8, "gpu", "float32")).model.units == 256


@pytest.mark.parametrize(
    ("size", "minutes", "pieces"),
    [(3e6, None, 8000), (1.2e8, None, 13_900), (1.2e8, 5, 8000), (1e10, None, 32_000)],
)
def test_the_vocabulary_grows_with_the_text_that_the_run_will_read(size, minutes, pieces):
    assert most_pieces(Config.load(settings={"training.minutes": minutes}), size, "cpu") == pieces


def test_only_fine_tuning_on_few_pairs_is_anchored():
    few, many = (chosen(pairs, "cpu", start_from="base").training for pairs in (500, 1e6))
    assert (few.anchor, few.epochs, many.anchor) == (0.75, 10, None)
    assert few.learning_rate < many.learning_rate < chosen(1e6, "cpu").training.learning_rate


def test_only_a_new_models_short_run_hurries_its_tables():
    runs = ({"epochs": 5}, {"epochs": 40}, {"epochs": 5, "start_from": "base"})
    runs += ({"epochs": 5, "learning_rate": 0.01},)
    assert [chosen(3e4, "cpu", **run).training.embedding_rate for run in runs] == [3, 1, 1, 1]


@pytest.mark.parametrize(
    ("preset", "brief"), [("vanilla", 512), ("context", 256), ("bahdanau", 256), ("luong", 512)]
)
def test_a_preset_that_feeds_a_context_to_its_cell_is_narrow_on_a_brief_run(preset, brief):
    work = Workload(3e4, 4.5e5, "cpu", "float32")
    configs = (Config.load(preset, {"training.minutes": minutes}) for minutes in (4, 20))
    assert [complete(config, work).model.units for config in configs] == [brief, 512]
