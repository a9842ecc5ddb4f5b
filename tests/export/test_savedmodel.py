import functools
import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import tensorflow as tf
from google.protobuf.empty_pb2 import Empty
from google.protobuf.unknown_fields import UnknownFieldSet
from tensorflow.core.protobuf.saved_model_pb2 import SavedModel

import tfs2s
from tfs2s.errors import ExportError, ModelError
from tfs2s.export.savedmodel import export as savedmodel
from tfs2s.export.savedmodel import versions
from tfs2s.export.savedmodel.engine import SavedModelEngine
from tfs2s.export.savedmodel.warmup import WARMUP
from tfs2s.server.servable import Servable

TEXTS = ["我今天下午想去图书馆看书。", "你好。", "汤姆有3只猫。"]
GLOSSARY = {
    "救命！快叫医生。": "HELP!  Get a doctor",
    "可以。": "Fine.",
    "可以！": "Sure!",
    "有Wi-Fi吗？": "Wi-Fi?",
    "小咪": "Whiskers",
    "长" * 900: "Long",
}

# Runs in a new process, with nothing but TensorFlow.
BARE = """
import json, sys
import tensorflow as tf

path, texts = sys.argv[1], [text.encode() for text in sys.argv[2:]]
rows = [*texts, b"", "长".encode() * 5000, b"\\xff\\xfe"]
model = tf.saved_model.load(path)

def call(name, **inputs):
    inputs = {key: tf.constant(value, tf.string) for key, value in inputs.items()}
    return {key: value.numpy() for key, value in model.signatures[name](**inputs).items()}

results = {name: call(name, source=rows) for name in ("serving_default", "n_best")}
results["score"] = call("score", source=rows, target=results["serving_default"]["target"])
results["no rows"] = call("serving_default", source=[])
with tf.Graph().as_default(), tf.compat.v1.Session() as session:
    graph = tf.compat.v1.saved_model.load(session, ["serve"], path)
    signature = graph.signature_def["serving_default"]
    fetches = {key: tensor.name for key, tensor in signature.outputs.items()}
    results["v1"] = session.run(fetches, {signature.inputs["source"].name: rows})
assert not {"tfs2s", "tensorflow_text"} & set(sys.modules)
print(json.dumps(results, default=lambda x: x.decode() if isinstance(x, bytes) else x.tolist()))
"""


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """Written beside an earlier version 9, so that it has to count."""
    base = tmp_path_factory.mktemp("zh-en")
    (base / "9" / versions.DESCRIPTION).parent.mkdir(parents=True)
    (base / "9" / versions.DESCRIPTION).touch()
    return tfs2s.export_savedmodel("zh-en", base, glossary=GLOSSARY)


@pytest.fixture(scope="module")
def printed(exported):
    """By the script above and by saved_model_cli. Both are slow to start, so they run together."""
    cli = [Path(sys.executable).with_name("saved_model_cli"), "run", "--dir", exported]
    cli += ["--tag_set", "serve", "--signature_def", "serving_default"]
    cli += ["--input_exprs", f"source={TEXTS[1:2]}"]
    with ThreadPoolExecutor() as pool:
        script = [sys.executable, "-c", BARE, exported, *TEXTS]
        return list(pool.map(subprocess.check_output, [script, cli]))


@pytest.fixture(scope="module")
def bare(printed):
    return json.loads(printed[0])


@pytest.fixture(scope="module")
def keras_model():
    return tfs2s.load("zh-en", runtime="tensorflow")


def test_it_is_the_next_version_and_leaves_nothing_else(exported):
    assert exported.name == "10"
    assert {entry.name for entry in exported.parent.iterdir()} == {"9", "10"}


@pytest.mark.parametrize("way", ["serving_default", "v1"])
def test_bare_tensorflow_equals_the_keras_model_despite_bad_rows(bare, keras_model, way):
    best = [found[0] for found in keras_model.engine.decode(TEXTS, keras_model.options())]
    omissions = bare[way]["omission"]
    assert omissions[: len(best)] == pytest.approx([each.omission for each in best], abs=1e-4)
    assert bare[way] == {
        "omission": omissions,
        "target": [each.target for each in best] + [""] * 3,
        "score": pytest.approx([each.score for each in best] + [0] * 3, abs=1e-4),
        "status": [0, 0, 0, 0, 1, 3],
    }


def test_the_other_signatures_agree_with_the_default(bare):
    best, listed, scored = bare["serving_default"], bare["n_best"], bare["score"]
    assert [targets[0] for targets in listed["target"]] == best["target"]
    assert all(len(row) == 5 and row == sorted(row, reverse=True) for row in listed["score"])
    assert min(map(min, listed["score"])) > float("-inf")
    assert listed["status"] == scored["status"] == best["status"]
    assert scored["score"][1] == pytest.approx(best["score"][1], abs=1e-4)
    assert bare["no rows"] == {"target": [], "score": [], "status": [], "omission": []}


def test_saved_model_cli_runs_it(printed, bare):
    assert str([bare["serving_default"]["target"][1].encode()]) in printed[1].decode()


def test_there_is_a_warm_up_request_for_each_signature(exported):
    def field(message, number):
        fields = UnknownFieldSet(Empty.FromString(message))
        return next(each.data for each in fields if each.field_number == number)

    logs = tf.data.TFRecordDataset(str(exported / WARMUP)).as_numpy_iterator()
    names = {functools.reduce(field, (6, 1, 1, 3), log) for log in logs}
    assert names == {b"serving_default", b"n_best", b"score", b"alignments"}


def test_served_it_handles_documents_as_python_does(exported, keras_model):
    text = "1. 我有37本书。请看 https://example.com 😀\n\n" + "我喜欢猫，" * 60
    servable = Servable(exported, None, None)
    (row,) = servable.signatures["serving_default"].run([(text.encode(),)])
    assert (row["target"], row["status"]) == (keras_model.translate(text), 0)
    (explained,) = servable.explain([(TEXTS[0].encode(),)])
    source, target, weights = explained["sentences"][0]["alignment"].values()
    assert TEXTS[0][:-1] in "".join(source) and len(weights) == len(target)
    assert list(map(sum, weights)) == pytest.approx([1] * len(target), abs=1e-4)


def test_the_graph_alone_gives_a_glossarys_phrases(exported):
    engine = SavedModelEngine(exported)
    typed = {" 救命! 快叫医生": "HELP!  Get a doctor", "有 ｗi-fi 吗": "Wi-Fi?", "可以": "Fine."}
    typed |= GLOSSARY
    rows = engine.run("serving_default", source=list(typed))
    expected = [(text.encode(), 0, 0) for text in typed.values()]
    assert [(row["target"], row["score"], row["status"]) for row in rows] == expected
    listed, asked = engine.run("n_best", source=["可以。", "可以？"])
    assert list(listed["target"]) == [b"Fine.", b"", b"", b"", b""]
    assert asked["score"][0] < 0

    served = Servable(exported, None, None).signatures["serving_default"]
    (row,) = served.run([("我喜欢小咪。可以！".encode(),)])
    assert "Whiskers" in row["target"] and row["target"].endswith(" Sure!")


@pytest.mark.parametrize("stranger", ["notes.txt", "1/saved_model.pb", "saved_model.pb"])
def test_a_folder_that_holds_something_else_is_left_alone(tmp_path, stranger):
    (tmp_path / stranger).parent.mkdir(exist_ok=True)
    (tmp_path / stranger).touch()
    before = set(tmp_path.rglob("*"))
    with pytest.raises(ModelError, match="holds something else"):
        tfs2s.export_savedmodel("zh-en", tmp_path)
    with pytest.raises(ModelError, match="is a file"):
        tfs2s.export_savedmodel("zh-en", tmp_path / stranger)
    assert set(tmp_path.rglob("*")) == before


def test_an_export_that_disagrees_never_appears(exported, tmp_path, monkeypatch):
    monkeypatch.setattr(savedmodel, "_write", lambda *given: shutil.copytree(exported, given[2]))
    with pytest.raises(ExportError, match="disagrees"):
        tfs2s.export_savedmodel("zh-en", tmp_path, alpha=0.2)
    assert not list(tmp_path.iterdir())


def _in_a_function(graph):
    for function in graph.library.function:
        function.node_def.add(name="extra", op="WriteFile")


def _as_a_callee(graph):
    for node in graph.node:
        if "f" in node.attr:
            node.attr["f"].func.name = "WriteFile"


def _posing_as_a_function(graph):
    _in_a_function(graph)
    graph.library.function.add().signature.name = "WriteFile"


@pytest.mark.parametrize("tamper", [_in_a_function, _as_a_callee, _posing_as_a_function])
def test_ops_that_touch_files_are_refused(exported, tmp_path, tamper):
    copy = shutil.copytree(exported, tmp_path / "1")
    model = SavedModel.FromString((copy / versions.GRAPH).read_bytes())
    tamper(model.meta_graphs[0].graph_def)
    (copy / versions.GRAPH).write_bytes(model.SerializeToString())
    with pytest.raises(ModelError, match="needs its op 'WriteFile'"):
        SavedModelEngine(copy)


@pytest.mark.parametrize("name", [versions.GRAPH, versions.PIECES, "variables/variables.index"])
def test_a_file_cut_short_is_one_clear_error(exported, tmp_path, name):
    copy = shutil.copytree(exported, tmp_path / "1")
    (copy / name).write_bytes((copy / name).read_bytes()[:1000])
    with pytest.raises(ModelError, match="is damaged"):
        SavedModelEngine(copy)
