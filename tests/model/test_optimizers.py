import keras
import numpy as np
import pytest

from tests.models import random_model

MUON = {"training.optimizer": "muon", "training.weight_decay": 0}


@pytest.mark.parametrize("precision", ["float32", "mixed_bfloat16"])
def test_muon_evens_out_a_matrixs_gradient_and_leaves_the_rest_to_adam(precision):
    model = random_model(settings=MUON)
    model.dtype_policy = precision
    optimizer = keras.saving.deserialize_keras_object(
        keras.saving.serialize_keras_object(model.recipe_optimizer(0.01))
    )
    before, random = model.weight_values(), np.random.default_rng(0)
    gradients = {name: random.normal(size=w.shape).astype("f4") for name, w in before.items()}
    matrix = "decoder/layer_0/cell/recurrent_kernel"
    gradients[matrix] *= np.geomspace(1, 20, 8, dtype="f4")[:, None]
    optimizer.apply(list(map(keras.ops.array, gradients.values())), model.trainable_weights)
    steps = {name: before[name] - after for name, after in model.weight_values().items()}

    left, _, right = np.linalg.svd(gradients[matrix], full_matrices=False)
    along = left.T @ steps[matrix] @ right.T / (0.01 * 0.2 * 32**0.5)
    np.testing.assert_allclose(along, np.eye(8), atol=0.35)
    for name in ("embeddings/target", "embeddings/bias"):
        assert np.median(steps[name] * np.sign(gradients[name])) == pytest.approx(0.015, rel=0.01)


def test_an_additive_score_moves_more_slowly_than_the_rest_and_the_tables_faster():
    model = random_model("bahdanau", {"training.weight_decay": 0, "training.embedding_rate": 3})
    optimizer = keras.saving.deserialize_keras_object(
        keras.saving.serialize_keras_object(model.recipe_optimizer(0.01))
    )
    before = model.weight_values()
    optimizer.apply([keras.ops.ones_like(w) for w in before.values()], model.trainable_weights)
    steps = {name: (before[name] - after).mean() for name, after in model.weight_values().items()}
    wanted = {name: 0.0015 if "/attention/" in name else 0.01 for name in steps}
    wanted |= {name: 0.03 for name in steps if name.startswith("embeddings/")}
    assert steps == pytest.approx(wanted, rel=0.01) and 0.0015 in wanted.values()
