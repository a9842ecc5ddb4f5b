"""One test that every public layer passes, inside a model of a user's own."""

import keras
import numpy as np
import pytest

from tfs2s.layers import BahdanauAttention, Encoder, LuongAttention

CASES = [
    ({"cell": "gru"}, lambda: BahdanauAttention(6)),
    ({"bidirectional": True, "layers": 2}, lambda: LuongAttention("dot")),
    ({"cell": "rnn", "reverse": True}, lambda: LuongAttention("concat")),
    ({"feed_forward_units": 12, "dropout": 0.1}, lambda: LuongAttention(heads=2, dropout=0.1)),
]


@pytest.fixture(params=["float32", "mixed_bfloat16", "mixed_float16"])
def policy(request):
    keras.config.set_dtype_policy(request.param)
    yield request.param
    keras.config.set_dtype_policy("float32")


@pytest.mark.parametrize(("encoder", "attention"), CASES)
def test_masks_precision_training_and_saving(encoder, attention, policy, tmp_path):
    keras.utils.set_random_seed(0)
    ids = keras.Input([None], dtype="int32")
    # In float16, Keras's own Embedding can overflow where it sums a repeated id's gradients.
    embedded = keras.layers.Embedding(9, 8, mask_zero=True, dtype="float32")(ids)
    outputs, state = Encoder(8, **encoder)(embedded)
    context, weights = attention()(state[0], outputs)
    model = keras.Model(ids, [keras.layers.Dense(1, dtype="float32")(context), weights])

    padded = np.array([[4, 5, 6, 0, 0], [0, 0, 4, 5, 6], [1, 2, 3, 7, 8]])
    score, attended = (np.asarray(x, "float32") for x in model(padded))
    alone = model(padded[:1, :3])[0].numpy()
    np.testing.assert_allclose(
        score[:2], alone.repeat(2, 0), atol=1e-6 if policy == "float32" else 0.03
    )
    np.testing.assert_allclose(attended.sum(-1), 1, atol=0.02)
    assert not attended[padded == 0].any()

    model.save(tmp_path / "own.keras")
    loaded = keras.saving.load_model(tmp_path / "own.keras")
    np.testing.assert_array_equal(loaded(padded)[0], score)

    trained = keras.Model(ids, model.outputs[0])
    trained.compile(keras.optimizers.Adam(0.01), "mse", run_eagerly=True)
    for _ in range(8):  # float16 skips the first updates while its loss scale settles
        trained.train_on_batch(padded, score + 2)
    assert (trained(padded).numpy() > score).all()


def test_a_sequence_of_queries_passes_its_own_mask_on():
    embed = keras.layers.Embedding(9, 4, mask_zero=True)
    context, weights = LuongAttention()(embed(np.array([[1, 2, 0]])), embed(np.array([[3, 0]])))
    assert (context.shape, weights.shape) == ((1, 3, 4), (1, 3, 2))
    pooled = keras.layers.GlobalAveragePooling1D()
    assert context._keras_mask.numpy().tolist() == [[True, True, False]]
    np.testing.assert_allclose(pooled(context), embed(np.array([3])), atol=1e-6)
