"""What `compile` and `fit` do that Keras alone would get silently wrong."""

import keras
import numpy as np
import pytest
import tensorflow as tf

import tfs2s
from tests.model.test_model import SOURCE, TARGET, cross_entropy
from tests.models import FORMAT_1, random_model
from tfs2s.errors import InputError, TrainingError

NEW_PAIRS = [(s, t.replace("gato", "perro")) for s, t in tfs2s.toy.pairs(120, seed=9)]


@pytest.mark.parametrize(
    "loss",
    [
        "sparse_categorical_crossentropy",
        "SparseCategoricalCrossentropy",
        keras.losses.sparse_categorical_crossentropy,
        keras.losses.SparseCategoricalCrossentropy(),
        keras.losses.SparseCategoricalCrossentropy(from_logits=True),
        [keras.losses.SparseCategoricalCrossentropy()],
    ],
)
def test_kerass_cross_entropy_reads_logits_however_it_is_named(loss):
    model = random_model()
    metric = keras.metrics.SparseCategoricalCrossentropy(name="nats")
    model.compile(loss=loss, metrics=[metric], run_eagerly=True, jit_compile=False)
    expected = cross_entropy(model((SOURCE, TARGET)).numpy(), TARGET, 0)
    result = model.test_on_batch((SOURCE, TARGET), TARGET, return_dict=True)
    assert result == pytest.approx({"loss": expected, "nats": expected}, rel=1e-5)


def test_a_loaded_model_is_fine_tuned_in_its_own_vocabulary(tmp_path):
    base = tfs2s.load_model(FORMAT_1)
    data = tfs2s.prepare(NEW_PAIRS, base)
    assert data.vocabulary.pieces() == base.vocabulary.pieces()
    assert data.profile.max_target_tokens >= base.profile.max_target_tokens
    base.model.compile(jit_compile=False)
    losses = base.model.fit(data.train, epochs=2, verbose=0, shuffle=False).history["loss"]
    assert losses[1] < losses[0] < 2
    tuned = tfs2s.translator_for(base.model)
    assert tuned.translate("The dog has the book.") == "El perro tiene el libro."


def test_data_in_other_pieces_is_refused_wherever_it_meets_a_model(tmp_path):
    ours = tfs2s.prepare(NEW_PAIRS, settings={"model.units": 8})
    theirs = tfs2s.prepare([(s.replace("cat", "cot"), t) for s, t in NEW_PAIRS])
    assert list(map(len, ours.vocabulary.pieces())) == list(map(len, theirs.vocabulary.pieces()))
    for model in (tfs2s.load_model(FORMAT_1).model, tfs2s.Seq2Seq(ours.config)):
        model.compile()
        uses = [
            (model.fit, theirs.train),
            (model.evaluate, theirs.dev),
            (tfs2s.translator_for, model, theirs),
            (tfs2s.save, model, theirs, tmp_path / "model"),
        ]
        for use, *arguments in uses:
            with pytest.raises(InputError, match=r"tfs2s.prepare\(pairs, model\)"):
                use(*arguments)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        ([pair[::-1] for pair in NEW_PAIRS], "other way than the model, en to es: add --swap"),
        ([(s, s[::-1]) for s, _ in NEW_PAIRS], "not in the model's languages"),
        ([(s[::-1], t) for s, t in NEW_PAIRS], "not in the model's languages"),
    ],
)
def test_pairs_of_another_direction_or_language_are_refused(pairs, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        tfs2s.prepare(pairs, tfs2s.load_model(FORMAT_1))
    with pytest.raises(InputError, match=cause):
        tfs2s.train(pairs, settings={"training.start_from": str(FORMAT_1)}, out=tmp_path)


def test_several_workers_are_pointed_to_the_way_that_works():
    model = random_model()
    # A real one can only be made as a process starts.
    model._distribute_strategy = object.__new__(tf.distribute.MultiWorkerMirroredStrategy)
    with pytest.raises(TrainingError, match="DataParallel with KERAS_BACKEND=jax"):
        model.compile()


def test_a_frozen_part_does_not_move_and_is_still_a_named_weight():
    model = random_model()
    before = model.weight_values()
    model.encoder.trainable = False
    model.compile(run_eagerly=True, jit_compile=False)
    model.train_on_batch((SOURCE, TARGET), TARGET)
    moved = {
        k for k, value in model.weight_values().items() if not np.array_equal(value, before[k])
    }
    assert moved == {name for name in before if not name.startswith("encoder/")}
