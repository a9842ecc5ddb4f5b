import copy
import dataclasses
import os
import re
import select
import signal
import subprocess
import sys

import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter

import tfs2s
from tests.models import FORMAT_1, ROOT, random_model, run
from tfs2s.errors import ExportError, ModelError
from tfs2s.export.tflite import flatbuffer, quantization, signatures
from tfs2s.export.tflite.check import check_tflite
from tfs2s.export.tflite.conversion import to_tflite
from tfs2s.graph.engine import TensorFlowEngine
from tfs2s.graph.frames import Frames
from tfs2s.graph.translation import TranslationGraph
from tfs2s.hypotheses import Status
from tfs2s.litert.engine import LiteRtEngine
from tfs2s.options import SearchOptions
from tfs2s.storage.bundle import Bundle
from tfs2s.storage.folder import locate

ONE_FRAME = Frames([513], [32], [1024])
SENTENCES = [source for source, _ in tfs2s.toy.pairs(12, seed=5)] + ["", "Ω 😀", "THE CAT"]
STACKED = {"model.encoder_layers": 2, "model.decoder_layers": 2}
# Between them, every value of every option, and every context with more than one cell.
COVERING = [
    ("default", {"model.cell": "gru", "model.reverse_source": True, **STACKED}),
    ("vanilla", {"model.cell": "rnn", "model.hand_over": "layers", **STACKED}),
    ("context", {"model.bidirectional": True, "vocabulary.joint": False}),
    ("bahdanau", {"model.cell": "gru", "model.encoder_units": 12}),
    ("luong", {"model.score": "dot", "model.input_feeding": True, "model.tie_output": True}),
    ("luong", {"model.score": "concat", "model.cell": "rnn", "model.bidirectional": False}),
    (
        "luong",
        {
            "vocabulary.joint": False,
            "vocabulary.source_unit": "character",
            "vocabulary.target_unit": "word",
        },
    ),
]


def assert_same(ours, theirs):
    for left, right in zip(ours, theirs, strict=True):
        assert [(h.target, h.status) for h in left] == [(h.target, h.status) for h in right]
        np.testing.assert_allclose([h.score for h in left], [h.score for h in right], atol=2e-4)
        if left[0].alignment:
            assert left[0].alignment[:2] == right[0].alignment[:2]
            np.testing.assert_allclose(
                left[0].alignment.weights, right[0].alignment.weights, atol=1e-3
            )


@pytest.mark.parametrize(("preset", "settings"), COVERING)
def test_every_kind_of_model_exports_in_float32_and_int8(preset, settings, monkeypatch):
    units = {key: value for key, value in settings.items() if key.startswith("vocabulary.")}
    data = tfs2s.prepare(tfs2s.toy.pairs(100), settings=units)
    model = random_model(preset, settings, [len(side) for side in data.vocabulary.pieces()])
    profile = dataclasses.replace(data.profile, max_source_tokens=32, max_target_tokens=12)
    bundle, options = Bundle(model, data.vocabulary, profile), SearchOptions(beam=3)
    converted = signatures.convert(TranslationGraph(bundle, ONE_FRAME), options)
    # The slow part is done once.
    monkeypatch.setattr(signatures, "convert", lambda *_: copy.deepcopy(converted))
    monkeypatch.setattr(quantization, "_LEAST_WEIGHTS", 64)  # these models are tiny
    exact, rounded = (to_tflite(bundle, options, int8, ONE_FRAME) for int8 in (False, True))
    kinds = [t.type for graph in flatbuffer.unpack(rounded).subgraphs for t in graph.tensors]
    assert kinds.count(schema.TensorType.INT8) > 5
    file = LiteRtEngine(exact, "the file")
    found = (LiteRtEngine(each, "").decode(SENTENCES, options) for each in (exact, rounded))
    np.testing.assert_allclose(*([beam[0].score for beam in each] for each in found), rtol=0.05)
    options = SearchOptions(beam=3, n_best=3, alignments=model.config.model.has_attention)
    assert_same(
        file.decode(SENTENCES, options), TensorFlowEngine(bundle).decode(SENTENCES, options)
    )


@pytest.fixture(scope="module")
def in_float32(tmp_path_factory):
    out = tmp_path_factory.mktemp("float32") / "float.tflite"
    assert run("export", FORMAT_1, "--format", "tflite", "--float32", "--out", out)[0] == 0
    return out


def test_signatures_share_their_searches_and_run_only_their_own(in_float32):
    model = flatbuffer.unpack(in_float32.read_bytes())
    kinds = [
        [flatbuffer.operator_kind(model, o) for o in g.operators or []] for g in model.subgraphs
    ]
    # The whole beam's in three frames, greedy's in two, and the one in `translate` itself.
    assert sum(schema.BuiltinOperator.SOFTMAX in each for each in kinds) == 6
    rankings = {
        each.signatureKey: kinds[each.subgraphIndex].count(schema.BuiltinOperator.TOPK_V2)
        for each in model.signatureDefs
    }
    assert rankings == dict.fromkeys((b"translate", b"greedy", b"n_best", b"alignments"), 1)
    first = Interpreter(str(in_float32)).get_output_details()
    assert [each["name"] for each in first] == ["target", "score", "status"]


def test_the_float32_file_equals_keras_in_every_frame_and_signature(in_float32):
    sentences = SENTENCES + [" ".join(SENTENCES[:count]) for count in (2, 4, 7)]
    file, keras = tfs2s.load(in_float32), tfs2s.load(FORMAT_1, runtime="tensorflow")
    for options in (
        SearchOptions(),
        SearchOptions(beam=1),
        SearchOptions(n_best=5, alignments=True),
    ):
        assert_same(file.engine.decode(sentences, options), keras.engine.decode(sentences, options))


def test_the_check_catches_a_file_that_is_not_the_model():
    bundle, content = tfs2s.load_model(FORMAT_1), (FORMAT_1 / "model.tflite").read_bytes()
    check_tflite(content, bundle, SearchOptions(), [16, 64, 128], int8=True)
    bundle.model.decoder.gain.assign(bundle.model.decoder.gain * 0.6)
    with pytest.raises(ExportError, match="disagrees with the model in its scores"):
        check_tflite(content, bundle, SearchOptions(), [16, 64, 128], int8=True)


def test_export_overwrites_nothing_but_a_tflite(tmp_path):
    (tmp_path / "notes.txt").write_text("my own notes")
    for place in (tmp_path / "notes.txt", tmp_path, FORMAT_1 / "model.tflite"):
        with pytest.raises(ModelError):
            tfs2s.export_tflite(FORMAT_1, place)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my own notes"]


@pytest.fixture(scope="module", params=["zh-en", "en-zh", "zh-en-tiny"])
def shipped(request):
    return locate(request.param) / "model.tflite"


def test_shipped_files_are_small_static_and_builtin(shipped):
    assert (
        shipped.stat().st_size
        <= {"zh-en-tiny": 3e6, "zh-en": 9e6, "en-zh": 9e6}[shipped.parent.name]
    )
    model = flatbuffer.unpack(shipped.read_bytes())
    assert schema.BuiltinOperator.CUSTOM not in [code.builtinCode for code in model.operatorCodes]
    for tensor in (tensor for graph in model.subgraphs for tensor in graph.tensors):
        assert tensor.shapeSignature is None or -1 not in tensor.shapeSignature
        assert not tensor.isVariable


def test_the_contract_holds_and_no_call_affects_the_next(shipped):
    def translator():
        runner = Interpreter(str(shipped)).get_signature_runner("translate")
        return lambda values: runner(
            source=np.pad(np.array(list(values), "int32"), (0, 512 - len(values)))
        )

    cases = {
        "Hello, 朋友。".encode(): Status.DONE,
        b"a" + b" " * 510 + b"b": Status.DONE,
        b"": Status.DONE,
        b" \t ": Status.DONE,
        b"\0never read \xff": Status.DONE,
        b"7 " * 200: Status.SOURCE_TOO_LONG,
        b"caf\xe9": Status.NOT_UTF8,
        (-28, -67, -96): Status.NOT_UTF8,
        (104, 300): Status.NOT_UTF8,
        "我 like 朋友, and ".encode() * 9: None,
    }
    shared = translator()
    for text, status in [*cases.items(), *reversed(cases.items())]:
        out = shared(text)
        np.testing.assert_equal(out, translator()(text))
        assert {name: (value.dtype.name, value.ndim) for name, value in out.items()} == {
            "target": ("int32", 1),
            "score": ("float32", 1),
            "status": ("int32", 1),
            **({"omission": ("float32", 1)} if shipped.parent.name != "zh-en-tiny" else {}),
        }
        assert status in (None, out["status"][0]) and np.isfinite(out["score"][0])
        has_text = status in (Status.DONE, None) and text.split(b"\0")[0].strip()
        assert bool(bytes(out["target"].astype("uint8")).rstrip(b"\0").decode()) == bool(has_text)


def test_the_manuals_script_needs_only_litert_and_numpy():
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/tflite.md").read_text(), re.DOTALL)
    (script,) = [block for block in blocks if "ai_edge_litert" in block]
    script = script.replace("runs/mine", str(FORMAT_1))
    script += "import sys; assert not {'tensorflow', 'tfs2s', 'sentencepiece'} & set(sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True)
    assert done.stdout.decode() == "El gato ve la casa.\n"


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_the_converter_ends_with_its_parent(ending, tmp_path):
    (tmp_path / "waiting.py").write_text(
        "import sys, time\nprint(file=(f := open(sys.argv[1], 'w')), flush=True)\ntime.sleep(90)"
    )
    script = "import sys; from tfs2s.child import run_module; run_module(*sys.argv[1:])"
    command, note = [sys.executable, "-c", script, "waiting"], tmp_path / "pipe"
    os.mkfifo(note)
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    with subprocess.Popen([*command, note], env=environment) as parent, note.open() as held:
        assert held.readline() and not select.select([held], [], [], 0)[0]
        parent.send_signal(ending)
        assert select.select([held], [], [], 30)[0]  # the pipe closes when the child ends
