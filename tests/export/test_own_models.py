"""The model that was built in Keras is the one that every export and folder holds."""

import json
import shutil

import keras
import numpy as np
import pytest
from keras import ops

import tfs2s
from tests.export.test_tflite import assert_same
from tests.models import run
from tests.own_parts import Adapted, ConvolutionEncoder, CosineAttention
from tfs2s.errors import ConfigError, ExportError, ModelError
from tfs2s.export.savedmodel.engine import SavedModelEngine
from tfs2s.export.tflite import signatures
from tfs2s.graph.frames import Frames
from tfs2s.options import SearchOptions

SENTENCES = [source for source, _ in tfs2s.toy.pairs(200, seed=11)]
SMALL = {"model.units": 32, "model.encoder_layers": 1, "training.learning_rate": 0.02}


@pytest.fixture(scope="module")
def data():
    settings = SMALL | {"model.decoder_layers": 2, "training.batch_size": 16}
    return tfs2s.prepare(tfs2s.toy.pairs(500), settings=settings)


@pytest.fixture(scope="module", autouse=True)
def one_frame():
    """Converting takes a third of the time. The stock model's tests cover the frames."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(signatures, "frames_for", lambda _: Frames([513], [128], [1024]))
        yield


def with_frozen_encoder(config):
    model = Adapted(config, 6)
    model.encoder.trainable = False
    return model


def with_own_parts(config):
    parts = {"attention": CosineAttention(sharpness=7.0), "encoder": ConvolutionEncoder(32)}
    return tfs2s.Seq2Seq(config, **parts, dtype="mixed_bfloat16")


@pytest.fixture(scope="module", params=[with_frozen_encoder, with_own_parts])
def saved(request, data, tmp_path_factory):
    keras.utils.set_random_seed(0)
    model = request.param(data.config)
    model.compile()
    losses = model.fit(data.train, epochs=3, verbose=0, shuffle=False).history["loss"]
    assert losses[-1] < 0.7 * losses[0]
    return model, tfs2s.save(model, data, tmp_path_factory.mktemp("own") / "model")


def plain_greedy(model, source):
    """An oracle that knows only `call`."""
    target = [3]
    while len(target) < 40:
        target[-1] = int(ops.argmax(model((np.array([source]), np.array([target])))[0, -1]))
        if target[-1] == 3:
            break
        target.append(3)
    return model.vocabulary.target.decode(target).strip()


def test_both_exports_give_that_very_models_beam_outputs(saved, tmp_path):
    model, _ = saved
    policy, options = model.dtype_policy.name, SearchOptions()
    expected = tfs2s.translator_for(model).engine.decode(SENTENCES, options)
    file = tfs2s.load(tfs2s.export_tflite(model, tmp_path / "own.tflite", float32=True))
    assert_same(file.engine.decode(SENTENCES, options), expected)
    served = SavedModelEngine(tfs2s.export_savedmodel(model, tmp_path / "served"))
    assert_same(served.decode(SENTENCES, options), expected)
    assert len({found[0].target for found in expected}) > 50
    assert model.dtype_policy.name == model.decoder.dtype_policy.name == policy


def test_the_folder_gives_the_model_back_whole(saved):
    model, folder = saved
    loaded = tfs2s.load_model(folder, custom_objects={"Adapted": Adapted}).model
    assert (type(loaded), type(loaded.encoder)) == (type(model), type(model.encoder))
    assert loaded.encoder.trainable == model.encoder.trainable
    for ours, theirs in zip(loaded.weights, model.weights, strict=True):
        np.testing.assert_equal(ours.numpy(), theirs.numpy())
    (greedy,) = tfs2s.translator_for(loaded).engine.decode(SENTENCES[:1], SearchOptions(beam=1))
    assert greedy[0].target == plain_greedy(loaded, *loaded.vocabulary.source_ids(SENTENCES[:1]))


def test_without_the_users_code_the_folder_translates_and_names_what_is_missing(saved, tmp_path):
    model, folder = saved
    status, out, errors = run("translate", folder, SENTENCES[0])
    assert (status, out, errors) == (0, tfs2s.load(folder).translate(SENTENCES[0]) + "\n", "")
    if isinstance(model, Adapted):
        with pytest.raises(ModelError, match="needs the class 'Adapted'"):
            tfs2s.load_model(folder)
        with keras.saving.custom_object_scope({"Adapted": Adapted}):
            assert isinstance(tfs2s.load_model(folder).model, Adapted)


@pytest.mark.parametrize(
    "part",
    [
        {"module": "this", "class_name": "Zen", "config": {}, "registered_name": "Zen"},
        {"module": "os", "class_name": "function", "config": "getcwd"},
        {"module": "builtins", "class_name": "function", "config": "eval"},
        {"module": "keras.utils", "class_name": "function", "config": "get_file"},
        {"module": "keras.layers", "class_name": "Lambda", "config": {}},
        {"module": "keras.layers", "class_name": "TFSMLayer", "config": {"filepath": "."}},
        {"class_name": "__lambda__", "config": {"value": ["", None, None]}},
    ],
)
def test_a_folder_cannot_name_code_to_run(saved, part, tmp_path, capsys):
    folder = shutil.copytree(saved[1], tmp_path / "edited")
    manifest = json.loads((folder / "model.json").read_text())
    manifest["blueprint"]["config"]["encoder"] = {"nested": [part]}
    (folder / "model.json").write_text(json.dumps(manifest))
    with pytest.raises(ModelError, match=r"needs the class '(?!Adapted)|cannot hold"):
        tfs2s.load_model(folder, custom_objects={"Adapted": Adapted})
    assert not capsys.readouterr().out


class OnlyInStep(tfs2s.Seq2Seq):
    def step(self, previous, state, memory):
        logits, state, weights = super().step(previous, state, memory)
        return 2 * logits, state, weights


class OnlyInCall(tfs2s.Seq2Seq):
    def call(self, inputs, training=False):
        return 2 * super().call(inputs, training=training)


class InBoth(OnlyInStep, OnlyInCall):
    pass


class WithNoBuiltin(tfs2s.Seq2Seq):
    def logits(self, features, training=False):
        import tensorflow as tf

        return super().logits(tf.math.bessel_i0e(features), training)


class HeedsPadding(keras.layers.Layer):
    def call(self, x):
        return x + 5 * ops.mean(x, axis=1, keepdims=True)


def changed_afterwards(config):
    model = tfs2s.Seq2Seq(config, attention=CosineAttention())
    model.decoder.attentions[0].sharpness = 30.0
    return model


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (OnlyInStep, "OnlyInStep.call and its encode and step disagree"),
        (OnlyInCall, "OnlyInCall.call and its encode and step disagree"),
        (lambda config: tfs2s.Seq2Seq(config, encoder=HeedsPadding()), "padding"),
        (changed_afterwards, "would not give this Seq2Seq back"),
        (WithNoBuiltin, "uses BesselI0e, for which LiteRT has no builtin op"),
    ],
)
def test_a_model_that_cannot_reach_a_phone_as_it_is_writes_nothing(make, cause, data, tmp_path):
    with pytest.raises((ModelError, ExportError), match=cause):
        tfs2s.save(make(data.config), data, tmp_path / "model")
    if "disagree" in cause:
        for export in (tfs2s.export_tflite, tfs2s.export_savedmodel):
            with pytest.raises(ModelError, match=cause):
                export(make(data.config), tmp_path / "out", data=data)
    assert not list(tmp_path.iterdir())


def test_a_translator_runs_the_overrides_with_the_weights_of_that_moment(data):
    def scores(translator):
        return [found[0].score for found in translator.engine.decode(SENTENCES[:3], options)]

    stock, doubled, options = tfs2s.Seq2Seq(data.config), InBoth(data.config), SearchOptions()
    doubled.assign_weights(stock.weight_values())
    before, theirs = tfs2s.translator_for(stock, data), tfs2s.translator_for(doubled, data)
    stock.decoder.gain.assign(2 * stock.decoder.gain)  # which doubles the logits too
    assert scores(tfs2s.translator_for(stock)) == pytest.approx(scores(theirs), rel=1e-4)
    assert scores(before) != pytest.approx(scores(theirs), rel=1e-2)
    with pytest.raises(ModelError, match="disagree"):
        tfs2s.translator_for(OnlyInCall(data.config), data)


@pytest.mark.parametrize("preset", ["bahdanau", "luong"])
def test_own_parts_fit_the_classic_models_and_keras_files(preset, data, tmp_path):
    sizes = {key: value for key, value in data.config.flat().items() if "_vocabulary" in key}
    config = tfs2s.Config.load(preset, sizes | {"model.units": 16, "model.embedding_size": 8})
    encoder = keras.layers.Bidirectional(keras.layers.GRU(8, return_sequences=True))
    model = tfs2s.Seq2Seq(config, CosineAttention(2.0), encoder)
    assert tfs2s.translator_for(model, data).results(SENTENCES[0], alignments=True).text
    model.save(tmp_path / "own.keras")
    (inputs, _), loaded = next(iter(data.dev)), keras.saving.load_model(tmp_path / "own.keras")
    np.testing.assert_allclose(loaded(inputs), model(inputs), atol=1e-6)


class TimeFirst(tfs2s.layers.Attention):
    def keys_and_values(self, values):
        return ops.swapaxes(values, 0, 1), values

    def scores(self, query, keys):
        return query @ ops.transpose(keys, (1, 2, 0))


def test_keys_of_any_layout_give_the_same_in_a_batch_as_alone(data):
    engine = tfs2s.translator_for(tfs2s.Seq2Seq(data.config, TimeFirst()), data).engine
    alone = [engine.decode([text], SearchOptions())[0] for text in SENTENCES[:4]]
    assert_same(engine.decode(SENTENCES[:4], SearchOptions()), alone)


def test_parts_that_do_not_fit_are_named(data):
    with pytest.raises(ConfigError, match="no place for an attention"):
        sizes = {"model.source_vocabulary": 9, "model.target_vocabulary": 9}
        tfs2s.Seq2Seq(tfs2s.Config.load("vanilla", sizes), attention=CosineAttention())
    with pytest.raises(ConfigError, match="outputs are 5 wide"):
        tfs2s.Seq2Seq(data.config, encoder=keras.layers.Dense(5)).compile()
    with pytest.raises(ConfigError, match="give data="):
        tfs2s.translator_for(tfs2s.Seq2Seq(data.config))
