import keras
import numpy as np
import pytest
import tensorflow as tf

import tfs2s
from tests.models import CLASSIC, random_ids, random_model

SOURCE, TARGET = random_ids([6, 2, 4, 3], 30), random_ids([3, 5, 1, 4], 20, seed=1)


def log_softmax(logits):
    return logits - np.log(np.exp(logits).sum(-1, keepdims=True))


def cross_entropy(logits, target, smoothing):
    log_probs = log_softmax(logits)
    picked = np.take_along_axis(log_probs, target[..., None], -1)[..., 0]
    return -((1 - smoothing) * picked + smoothing * log_probs.mean(-1))[target > 0].mean()


def test_loss_and_metrics_count_only_real_tokens():
    model = random_model()
    model.compile(metrics=["accuracy"], jit_compile=False)
    logits = model((SOURCE, TARGET)).numpy()
    source, target = (np.pad(ids, [[0, 2], [0, 3]]) for ids in (SOURCE, TARGET))
    result = model.evaluate((source, target), target, verbose=0, return_dict=True)
    assert result["loss"] == pytest.approx(cross_entropy(logits, TARGET, 0.1), rel=1e-5)

    guesses = np.where(TARGET > 0, logits.argmax(-1), 1)  # right on every real token, only there
    assert model.evaluate((SOURCE, TARGET), guesses, verbose=0, return_dict=True)["accuracy"] == 1


def test_r_drop_adds_the_symmetric_divergence_of_twins():
    model = random_model(settings={"model.dropout": 0.3, "training.r_drop": 2.0})
    model.compile()
    source, target = SOURCE.repeat(2, 0), TARGET.repeat(2, 0)
    logits = model((source, target), training=True)
    p, q = (log_softmax(logits.numpy()[twin::2]) for twin in (0, 1))
    divergence = 0.5 * (np.exp(p) * (p - q) + np.exp(q) * (q - p)).sum(-1)[TARGET > 0].mean()
    assert divergence > 0.01
    expected = cross_entropy(logits.numpy(), target, 0.1) + 2 * divergence
    assert float(model.compute_loss((source, target), target, logits)) == pytest.approx(
        expected, rel=1e-4
    )


def test_teacher_forcing_decays_from_the_reference_to_the_models_own_predictions():
    decay = {"training.teacher_forcing_end": 0.0, "training.teacher_forcing_steps": 1}
    model = random_model("luong", decay)
    forced = model((SOURCE, TARGET)).numpy()
    np.testing.assert_allclose(model((SOURCE, TARGET), training=True), forced, atol=1e-6)

    free = model((SOURCE, TARGET), training=True).numpy()
    assert not np.allclose(free, forced, atol=1e-3)
    np.testing.assert_allclose(model((SOURCE, free.argmax(-1))), free, atol=1e-6)


def test_stock_callbacks_and_keras_files(tmp_path, toy_data):
    model = tfs2s.Seq2Seq(toy_data.config)
    model.compile(loss="sparse_categorical_crossentropy", jit_compile=False)
    callbacks = [
        keras.callbacks.ModelCheckpoint(tmp_path / "model.keras"),
        keras.callbacks.LearningRateScheduler(lambda epoch: 0.01 / (epoch + 1)),
        keras.callbacks.EarlyStopping(min_delta=100),
    ]
    history = model.fit(
        toy_data.train,
        validation_data=toy_data.dev,
        epochs=9,
        callbacks=callbacks,
        verbose=0,
        shuffle=False,
    ).history
    assert history["learning_rate"] == pytest.approx([0.01, 0.005])
    assert history["val_loss"][1] < history["val_loss"][0]
    assert model.optimizer.iterations == 2 * len(toy_data.train)

    lines = []
    model.summary(print_fn=lines.append)
    assert "encoder" in "".join(lines)
    loaded = keras.saving.load_model(tmp_path / "model.keras")
    np.testing.assert_allclose(loaded((SOURCE, TARGET)), model((SOURCE, TARGET)), atol=1e-6)
    assert loaded.optimizer.iterations == model.optimizer.iterations.numpy()
    assert loaded.named_weights().keys() == model.named_weights().keys()


@pytest.mark.parametrize(
    ("preset", "settings"),
    [(preset, {}) for preset in (*CLASSIC, "default")]
    + [("luong", {"training.teacher_forcing": 0.5})],
)
def test_learns_to_reverse_unseen_sequences(preset, settings):
    keras.utils.set_random_seed(0)
    sizes = {"model.source_vocabulary": 12, "model.target_vocabulary": 12}
    shape = {"model.units": 48, "model.embedding_size": 48, "training.learning_rate": 0.016}
    model = tfs2s.Seq2Seq(tfs2s.Config.load(preset, sizes | shape | settings))
    symbols = np.random.default_rng(0).permutation(np.indices([8] * 4).reshape(4, -1).T) + 4
    source, target = (
        np.pad(x, [[0, 0], [0, 1]], constant_values=3) for x in (symbols, symbols[:, ::-1])
    )
    data = tf.data.Dataset.from_tensor_slices(((source, target), target))
    model.compile()
    model.fit(data.skip(256).batch(64, drop_remainder=True), epochs=8, verbose=0, shuffle=False)
    predicted = model((source[:256], target[:256])).numpy().argmax(-1)
    assert (predicted == target[:256]).all(axis=1).mean() > 0.9


@pytest.mark.parametrize(
    ("preset", "settings"),
    [("bahdanau", {"training.teacher_forcing": 0.5}), ("luong", {"model.input_feeding": True})],
)
def test_step_by_step_decoders_compile_for_batches_of_unknown_shape(preset, settings):
    model = random_model(preset, settings | {"model.dropout": 0.1})
    ids = tf.TensorSpec([None, None], tf.int32)
    batches = [((SOURCE, TARGET), TARGET)]  # the signature hides their shape from the trace
    data = tf.data.Dataset.from_generator(lambda: batches, output_signature=((ids, ids), ids))
    model.compile()
    losses = model.fit(
        data.repeat(), steps_per_epoch=6, epochs=2, verbose=0, shuffle=False
    ).history["loss"]
    assert losses[1] < losses[0]


@pytest.mark.parametrize("preset", ["context", "bahdanau"])
def test_a_fresh_model_that_feeds_a_context_is_moved_by_an_early_source_word(preset):
    keras.utils.set_random_seed(0)
    sizes = {"model.source_vocabulary": 30, "model.target_vocabulary": 20, "model.units": 64}
    model = tfs2s.Seq2Seq(tfs2s.Config.load(preset, sizes))
    source, target = random_ids([14] * 16, 30), random_ids([4] * 16, 20)

    def effect(place):
        changed = source.copy()
        changed[:, place] = 33 - changed[:, place]
        return np.abs(model((changed, target)) - model((source, target))).mean()

    assert effect(0) > 0.25 * effect(12)


@pytest.mark.parametrize("preset", ["default", "bahdanau"])
@pytest.mark.parametrize("precision", ["float32", "mixed_bfloat16"])
def test_no_loop_keeps_a_copy_of_a_kernel_for_each_step(preset, precision):
    model = tfs2s.Seq2Seq(random_model(preset).config, dtype=precision)

    @tf.function(autograph=False)
    def gradients():
        with tf.GradientTape() as tape:
            total = tf.reduce_sum(model((SOURCE[:3], TARGET[:3]), training=True))
        return tape.gradient(total, model.trainable_weights)

    graph = gradients.get_concrete_function().graph
    kept = {
        tuple(np.atleast_1d(tf.get_static_value(op.inputs[0])))
        for op in graph.get_operations()
        if op.type == "EmptyTensorList"
    }
    kernels = {tuple(w.shape) for name, w in model.named_weights().items() if "cell" in name}
    assert kept and not kept & kernels
