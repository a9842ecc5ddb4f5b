import re
from types import SimpleNamespace

import numpy as np
import pytest

import tfs2s
from tests.models import FORMAT_1, random_ids, random_model
from tfs2s.errors import ConfigError
from tfs2s.training import run as training
from tfs2s.training.origins import Origins
from tfs2s.training.student import Student

WIDE = {"model.units": 16, "model.embedding_size": 16, "model.decoder_layers": 2}


@pytest.mark.parametrize("share", [1.0, 0.3])
def test_the_loss_is_the_cross_entropy_with_teacher_and_reference_on_real_tokens(share):
    teacher = random_model(settings=WIDE)
    student = Student(random_model(settings={"training.teacher_share": share}).config, teacher)
    student.compile()
    inputs = random_ids([5, 2], 30), random_ids([3, 6], 20)
    odds = (np.exp(model(inputs)) for model in (teacher, student))
    wanted, given = (each / each.sum(-1, keepdims=True) for each in odds)
    wanted = share * wanted + (1 - share) * (0.9 * np.eye(20)[inputs[1]] + 0.1 / 20)
    losses = -(wanted * np.log(given)).sum(-1)
    loss = student.test_on_batch(inputs, inputs[1])
    assert loss == pytest.approx(losses[inputs[1] > 0].mean(), rel=1e-5)
    assert student.count_params() == random_model().count_params()


def test_a_student_starts_from_the_same_units_of_every_gate():
    teacher = random_model(settings=WIDE)
    large = teacher.weight_values()
    bundle = SimpleNamespace(model=teacher)
    small = Origins(teacher=bundle).first_model(random_model()).weight_values()
    name = "decoder/layer_0/cell/recurrent_kernel"
    kept = large[name].reshape(16, 4, 16)[::2, :, ::2].reshape(8, 32)
    np.testing.assert_allclose(small[name], kept * 2**0.5, rtol=1e-6)
    np.testing.assert_equal(Origins(teacher=bundle).first_model(teacher).weight_values(), large)


def test_a_student_learns_from_its_teacher_and_not_from_the_references(tmp_path, monkeypatch):
    bundles = []
    monkeypatch.setattr(training, "write_student", lambda bundle, *_: bundles.append(bundle))
    pairs = tfs2s.toy.pairs(800, most_clauses=1)
    swapped = {"gato": "perro", "perro": "gato"}
    misleading = [(s, re.sub("gato|perro", lambda m: swapped[m[0]], t)) for s, t in pairs]
    cats = [pair for pair in tfs2s.toy.pairs(300, seed=3, most_clauses=1) if "cat" in pair[0]]
    settings = {
        "training.teacher": str(FORMAT_1),
        "training.epochs": 8,
        "training.learning_rate": 0.01,
        "model.units": 32,
        "model.encoder_layers": 1,
    }
    tfs2s.train(misleading, settings=settings, dev=cats, out=tmp_path / "run", quiet=True)
    assert bundles[0].results["dev_bleu"] > 90  # the references' word would give under 80
    bundles[0].write(tmp_path)
    assert str(FORMAT_1) not in (tmp_path / "model.json").read_text()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"vocabulary.size": 9000}, "training.teacher fixes vocabulary.size"),
        ({"training.start_from": "zh-en"}, "different vocabularies"),
    ],
)
def test_settings_that_a_teacher_rules_out(settings, cause, tmp_path):
    with pytest.raises(ConfigError, match=cause):
        tfs2s.train([], settings={"training.teacher": str(FORMAT_1)} | settings, out=tmp_path)
