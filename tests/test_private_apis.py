"""Every private name of a library that we lean on. If one fails, keep the library's upper bound."""

import inspect
import itertools
import pkgutil
import re
import tomllib

import pytest

from tests.models import ROOT

LEANED_ON = [
    ("keras", "keras.layers.RNN.inner_loop", ["sequences", "initial_state", "mask"]),
    ("keras", "keras.layers.Layer._flatten_layers", []),
    ("keras", "keras.optimizers.AdamW._get_variable_index", ["variable"]),
    ("keras", "keras.optimizers.Muon.zeropower_via_newtonschulz5", ["x", "steps"]),
    ("sacrebleu", "sacrebleu.BLEU._extract_corpus_statistics", ["hypotheses", "references"]),
    ("sacrebleu", "sacrebleu.BLEU._compute_score_from_stats", ["stats"]),
    ("tensorboard", "tensorboard.summary.writer.record_writer.RecordWriter.write", ["data"]),
    ("tensorflow", "tensorflow.python.framework.op_def_registry:get", []),
]


def locate(name):
    try:
        return pkgutil.resolve_name(name)
    except AttributeError, ImportError:
        return None


@pytest.mark.parametrize(("package", "name", "arguments"), LEANED_ON)
def test_it_is_still_there_and_its_library_has_an_upper_bound(package, name, arguments):
    function = locate(name)
    assert function, f"this {package} no longer has {name}"
    assert list(inspect.signature(function).parameters)[1 : len(arguments) + 1] == arguments
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = project["dependencies"] + project["optional-dependencies"]["train"]
    (wanted,) = [each for each in needs if re.match(rf"{package}[<>]", each)]
    assert re.search(r"<\d+\.\d+", wanted), f"{package} needs a bound on its minor version"


def test_the_converter_still_has_its_two_switches():
    import tensorflow as tf

    converter = tf.lite.TFLiteConverter([], None)
    assert hasattr(converter, "_experimental_enable_dynamic_update_slice")
    assert hasattr(converter, "_experimental_use_buffer_offset")


def test_the_lock_file_pins_every_dependency_and_names_no_host():
    lines = (ROOT / "requirements.lock").read_text().splitlines()
    pins = [line for line in lines if not line.startswith("#")]
    assert all(re.fullmatch(r"[\w.-]+==[\w.+]+", pin) for pin in pins)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pinned = {pin.partition("==")[0].lower().replace("_", "-") for pin in pins}
    extras = (
        project["optional-dependencies"][name] for name in ("train", "distill", "files", "dev")
    )
    for each in itertools.chain(project["dependencies"], *extras):
        name = re.match(r"[\w.-]+", each)[0].lower().replace("_", "-")
        assert name in pinned | {"tfs2s"}, f"{name} is not locked: run make lock"
