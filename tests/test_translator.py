import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import tfs2s
from tests.models import FORMAT_1
from tfs2s.errors import ConfigError, InputError, ModelError

PAIRS = tfs2s.toy.pairs(40, seed=7)
SOURCES = [source for source, _ in PAIRS]


@pytest.fixture(scope="module")
def in_tensorflow():
    return tfs2s.load(FORMAT_1, runtime="tensorflow")


def test_a_folder_of_format_1_opens_whole(in_tensorflow):
    targets = [target for _, target in PAIRS]
    assert tfs2s.load(FORMAT_1).translate(SOURCES) == targets
    assert tfs2s.load(FORMAT_1 / "model.tflite").translate(SOURCES, beam=1) == targets
    assert in_tensorflow.translate(SOURCES) == targets


def test_a_beams_score_equals_its_rescoring_whatever_its_neighbours(in_tensorflow):
    options = in_tensorflow.options(alpha=1.2)
    together = [found[0] for found in in_tensorflow.engine.decode(SOURCES, options)]
    rescored = in_tensorflow.score(SOURCES, [found.target for found in together], alpha=1.2)
    assert [each.score for each in rescored] == pytest.approx(
        [each.score for each in together], abs=1e-4
    )
    for source, expected in list(zip(SOURCES, together, strict=True))[:8]:
        ((alone,),) = in_tensorflow.engine.decode([source], options)
        assert (alone.target, alone.score) == (
            expected.target,
            pytest.approx(expected.score, abs=1e-4),
        )


def test_other_searches_run_on_a_folder(in_tensorflow):
    source = "The cat sees the red hat."
    assert in_tensorflow.translate(source, prefix="La reina").startswith("La reina ")
    options = in_tensorflow.options(search="exhaustive", max_length=2, n_best=3)
    (found,) = in_tensorflow.engine.decode([source], options)
    words = [
        piece[1:] for piece in tfs2s.load_model(FORMAT_1).vocabulary.pieces()[1] if piece[0] == "▁"
    ]
    best_word = max(
        s.score for s in in_tensorflow.score([source] * len(words), words) if s.tokens == 2
    )
    assert len(found) == 3 and found[0].score >= best_word - 1e-4
    heated = {"search": "sample", "temperature": 2.0}
    samples = in_tensorflow.translate(SOURCES[:6], **heated)
    assert in_tensorflow.translate(SOURCES[5::-1], **heated) == samples[::-1]
    assert in_tensorflow.translate(SOURCES[:6], seed=1, **heated) != samples
    greedy = in_tensorflow.trace(source, beam=1)
    assert "".join(step.piece for (step,) in greedy) == "▁El▁gato▁ve▁el▁sombrero▁rojo.</s>"


def test_a_bare_file_refuses_other_settings_by_name():
    bare = tfs2s.load(FORMAT_1 / "model.tflite")
    for name, value in {"beam": 3, "alpha": 1.0, "prefix": "El", "no_repeat_ngram": 2}.items():
        with pytest.raises(ConfigError, match=f"^{name}:"):
            bare.translate("The cat sees the hat.", **{name: value})
    with pytest.raises(ConfigError, match="unknown option beams"):
        bare.translate("The cat", beams=2)
    with pytest.raises(InputError, match="text 2 is NoneType"):
        bare.translate(["The cat", None])


def test_threads_get_their_own_answers():
    model = tfs2s.load(FORMAT_1, threads=2)
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda start: model.translate(SOURCES[start:]), range(24)))
    assert answers == [[target for _, target in PAIRS[start:]] for start in range(24)]


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


def from_the_future(path):
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format_version": 99}))


@pytest.mark.parametrize(
    ("name", "damage", "open_it", "message"),
    [
        ("model.tflite", flip_a_byte, tfs2s.load, "model.tflite does not match"),
        ("model.tflite", flip_a_byte, lambda f: tfs2s.load(f / "model.tflite"), "damaged"),
        (
            "model.tflite",
            lambda p: p.write_bytes(p.read_bytes()[:99]),
            lambda f: tfs2s.load(f / "model.tflite"),
            "damaged",
        ),
        ("weights.npz", flip_a_byte, tfs2s.load_model, "weights.npz does not match"),
        ("source.model", lambda p: p.unlink(), tfs2s.load_model, "source.model is missing"),
        ("model.json", lambda p: p.write_text("{"), tfs2s.load, "model.json cannot be read"),
        ("model.json", lambda p: p.unlink(), tfs2s.load, "not a model folder"),
        ("model.json", from_the_future, tfs2s.load, "version 99.*upgrade"),
        (
            "model.json",
            lambda p: p.write_text(p.read_text().replace('"units": 48', '"units": 8')),
            tfs2s.load_model,
            "does not fit",
        ),
    ],
)
def test_damage_is_named_in_one_line(tmp_path, name, damage, open_it, message):
    copy = shutil.copytree(FORMAT_1, tmp_path / "model")
    damage(copy / name)
    with pytest.raises(ModelError, match=message) as error:
        open_it(copy)
    assert "\n" not in str(error.value)


def test_a_compact_folder_of_format_2_opens_whole():
    stored, targets = FORMAT_1.with_name("format-2"), [target for _, target in PAIRS]
    assert tfs2s.load(stored).translate(SOURCES) == targets
    bundle = tfs2s.load_model(stored)
    assert tfs2s.translator_for(bundle).translate(SOURCES) == targets
    assert not bundle.model.encoder.trainable and bundle.model.decoder.trainable
