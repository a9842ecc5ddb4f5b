import keras
import numpy as np
import pytest

import tfs2s
from tests.export.test_tflite import SENTENCES, assert_same
from tests.models import FORMAT_1
from tfs2s.export.savedmodel.engine import SavedModelEngine
from tfs2s.graph.omissions import omissions
from tfs2s.options import SearchOptions
from tfs2s.storage.bundle import as_bundle
from tfs2s.training.omissions import learn_omissions, steps_for, stored_head


@pytest.fixture(scope="module")
def model():
    base = tfs2s.load_model(FORMAT_1)
    data = tfs2s.prepare(tfs2s.toy.pairs(2000), base, {"data.augment": False})
    keras.utils.set_random_seed(0)
    base.model.omission_head = learn_omissions(base.model, data, steps=300)
    return base.model


def rated(model, pairs):
    sources, targets = zip(*pairs, strict=True)
    ids = model.vocabulary.source_ids(sources), model.vocabulary.target_ids(targets)
    source, target = (keras.utils.pad_sequences(side, padding="post") for side in ids)
    return omissions(model, source, target[:, None]).numpy()[:, 0]


def test_a_dropped_clause_is_flagged_and_a_whole_translation_seldom(model):
    short = tfs2s.toy.pairs(200, seed=21, most_clauses=1)
    joined = [
        (f"{first[0][:-1]} but {second[0].lower()}", first[1])
        for first, second in zip(short, short[::-1], strict=True)
    ]
    assert np.mean(rated(model, joined) > 0.5) > 0.9
    assert np.mean(rated(model, tfs2s.toy.pairs(200, seed=22)) > 0.5) < 0.15


def test_a_compact_folder_keeps_the_head_and_every_export_gives_its_value(model, tmp_path):
    folder = tfs2s.save(model, None, tmp_path / "model", compact=True)
    loaded = tfs2s.load_model(folder).model
    matrices = [value for value in model.weight_values().values() if value.size > 1024]
    head_bytes = sum(value.nbytes for value in vars(model.omission_head).values())
    assert (folder / "weights.npz").stat().st_size - head_bytes < sum(m.size for m in matrices)
    for name, value in model.weight_values().items():
        np.testing.assert_allclose(loaded.weight_values()[name], value, atol=abs(value).max() / 250)

    sources = [*SENTENCES[:12], " ".join(SENTENCES[:3]), " ".join(SENTENCES[:4])]
    listed = SearchOptions(n_best=5)
    served = SavedModelEngine(tfs2s.export_savedmodel(folder, tmp_path / "served"))
    assert_same(
        served.decode(sources, listed), tfs2s.translator_for(loaded).engine.decode(sources, listed)
    )
    for engine, tolerance in ((tfs2s.load(folder).engine, 0.1), (served, 1e-3)):
        for options in (SearchOptions(), listed):
            found = zip(sources, engine.decode(sources, options), strict=True)
            outputs = [(source, each) for source, beam in found for each in beam]
            expected = rated(loaded, [(source, each.target) for source, each in outputs])
            np.testing.assert_allclose([h.omission for _, h in outputs], expected, atol=tolerance)
    assert expected.max() > 0.9 and expected.min() < 0.1


@pytest.mark.parametrize(("repeats", "is_taught"), [(1, True), (6, False)])
def test_the_head_is_taught_only_where_pairs_fit_its_batches(repeats, is_taught, monkeypatch):
    monkeypatch.setattr("tfs2s.training.omissions._LEAST_PAIRS", 50)
    short = tfs2s.toy.pairs(200, most_clauses=1)
    pairs = [tuple(" ".join([side] * repeats) for side in pair) for pair in short]
    data = tfs2s.prepare(pairs, settings={"task": "translation"})
    assert bool(steps_for(data)) == is_taught


def test_another_hosts_head_is_taken_only_for_the_same_weights(model, tmp_path):
    bare = tfs2s.load_model(FORMAT_1).model
    assert stored_head(bare, tmp_path) is None
    as_bundle(model).write(tmp_path)
    np.testing.assert_equal(vars(stored_head(bare, tmp_path)), vars(model.omission_head))
    bare.decoder.gain.assign(bare.decoder.gain + 0.01)
    assert stored_head(bare, tmp_path) is None
