import csv
import errno
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
import tensorflow as tf
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import tfs2s
from tests.models import FORMAT_1, command, run, write_pairs
from tfs2s.errors import ModelError, TrainingError
from tfs2s.storage.claim import claimed
from tfs2s.training import reporting, supervisor
from tfs2s.training import run as training
from tfs2s.training.checkpoint import Checkpoint, RunState
from tfs2s.training.pacing import Pacer

PAIRS = tfs2s.toy.pairs(800, most_clauses=1)
SETTINGS = {
    "model.units": 32,
    "model.encoder_layers": 1,
    "model.dropout": 0.1,
    "data.subword_sampling": True,
    "training.epochs": 16,
    "training.learning_rate": 0.02,
    "training.r_drop": 0.5,
    "training.accumulate": 2,
}


def history(folder):
    with (folder / "run" / "history.csv").open() as file:
        return [(row["step"], row["loss"], row["dev_bleu"]) for row in csv.DictReader(file)]


@pytest.fixture
def without_export(monkeypatch):
    """The bundles that runs would have exported. One test below does export."""
    bundles = []
    monkeypatch.setattr(training, "write_folder", lambda bundle, path: bundles.append(bundle))
    return bundles


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    """A run that got SIGKILL after its first checkpoint, and the arguments that resume it."""
    home = tmp_path_factory.mktemp("killed")
    settings = [f"{key}={value}" for key, value in SETTINGS.items()]
    arguments = ["train", "--train", write_pairs(home / "pairs.tsv", PAIRS), "--set", *settings]
    with subprocess.Popen(command(*arguments, "--out", home / "model")) as process:
        while not (home / "model/run/checkpoint.npz").exists():
            assert process.poll() is None
            time.sleep(0.005)
        process.send_signal(signal.SIGKILL)
    (home / "model/run/checkpoint.partial").write_bytes(b"as if killed in the middle of a save")
    assert not Checkpoint.read(home / "model/run/checkpoint.npz").state.finished
    return home / "model", arguments


@pytest.fixture
def unfinished(killed, tmp_path):
    return shutil.copytree(killed[0], tmp_path / "unfinished")


def test_a_killed_run_resumes_and_ends_where_an_unbroken_one_does(
    killed, unfinished, tmp_path, without_export
):
    assert "training has not finished" in run("translate", unfinished, "The cat.")[2]
    (unfinished / ".staging/.export-abc").mkdir()  # as a kill during an export once left it
    status, out, errors = run(*killed[1], "--out", unfinished)
    assert (status, out) == (0, "")
    assert all(word in errors for word in ("Resuming", "loss", "tokens/s", "left", "dev BLEU"))

    tfs2s.train(PAIRS, settings=SETTINGS, out=tmp_path / "unbroken", quiet=True)
    assert history(unfinished) == history(tmp_path / "unbroken")
    np.testing.assert_equal(
        tfs2s.load_model(unfinished).model.weight_values(), without_export[0].model.weight_values()
    )

    assert tfs2s.load(unfinished).translate("The dog has the book.") == "El perro tiene el libro."
    assert str(killed[0].parent) not in (unfinished / "model.json").read_text()
    logged = EventAccumulator(str(unfinished / "run")).Reload().Scalars("dev_bleu")
    assert logged[-1].value == pytest.approx(float(history(unfinished)[-1][2]))
    assert not list(unfinished.glob("run/*.npz"))


@pytest.mark.parametrize(
    ("pairs", "changes", "cause"),
    [(PAIRS[1:], {}, "other data"), (PAIRS, {"model.units": 16}, "model.units was 32")],
)
def test_resuming_something_else_is_refused(unfinished, pairs, changes, cause):
    with pytest.raises(TrainingError, match=cause):
        tfs2s.train(pairs, settings=SETTINGS | changes, out=unfinished)


@pytest.mark.parametrize("fault", ["full disk", "NaN"])
def test_a_fault_stops_the_run_and_spares_the_checkpoint(unfinished, fault, monkeypatch):
    stored = unfinished / "run/checkpoint.npz"
    if fault == "NaN":
        checkpoint = Checkpoint.read(stored)
        next(value for value in checkpoint.variables if value.ndim == 2)[:] = np.inf
        checkpoint.write(stored)
    else:

        def fill_up(file, **arrays):
            file.write(b"a little")
            raise OSError(errno.ENOSPC, "No space left on device")

        monkeypatch.setattr(np, "savez", fill_up)
    before = stored.read_bytes()
    with pytest.raises(TrainingError, match="NaN" if fault == "NaN" else "No space left"):
        tfs2s.train(PAIRS, settings=SETTINGS, out=unfinished, quiet=True)
    assert stored.read_bytes() == before


def test_fine_tuning_learns_the_new_and_stops_when_dev_bleu_does(tmp_path, without_export):
    renamed = [(source, target.replace("gato", "perro")) for source, target in PAIRS]
    settings = {"training.start_from": str(FORMAT_1), "training.epochs": 6, "training.patience": 1}
    cats = [pair for pair in tfs2s.toy.pairs(300, seed=3) if "cat" in pair[0]]
    tfs2s.train(
        renamed,
        settings=settings | {"training.learning_rate": 0.002, "training.anchor": 0},
        dev=cats,
        out=tmp_path,
        quiet=True,
    )

    scores = [float(bleu) for _, _, bleu in history(tmp_path)]
    assert len(scores) < 6 and scores[-1] < max(scores)  # this dev set wants the old word
    assert without_export[0].results["dev_bleu"] == max(scores) > 60


@pytest.mark.parametrize(("spent_before", "steps"), [(0, 5450), (300, 2450)])
def test_the_clock_sets_the_runs_length(spent_before, steps, monkeypatch):
    clock = [1000.0]
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    state = RunState({}, {}, "", step=spent_before, seconds=spent_before)
    pacer = Pacer(state, most_steps=10**6, minutes=10, started=clock[0])
    while state.step < pacer.total_steps:
        pacer.begin_step()
        clock[0] += 20 if state.step == spent_before else 0.1  # the first step compiles
        pacer.end_step()
    assert state.step - spent_before == pytest.approx(steps, abs=3)


@pytest.mark.skipif(not tf.config.list_physical_devices("GPU"), reason="there is no GPU")
def test_a_gpu_is_used_and_leaves_no_cudnn_op_in_the_file(tmp_path, capsys):
    out: Path = tfs2s.train(PAIRS, settings=SETTINGS | {"training.accumulate": 1}, out=tmp_path)
    assert "on the CPU" not in capsys.readouterr().err
    assert b"cudnn" not in (out / "model.tflite").read_bytes().lower()
    assert tfs2s.load(out).translate("The dog has the book.") == "El perro tiene el libro."


def test_a_checkpoint_of_format_1_resumes(tmp_path, without_export):
    (tmp_path / ".staging").mkdir()
    stored = shutil.copytree(FORMAT_1.with_name("format-1-run"), tmp_path / "run")
    before = Checkpoint.read(stored / "checkpoint.npz").state
    settings = {"model.encoder_layers": 1, "training.epochs": 8, "model.units": 16}
    tfs2s.train(PAIRS, settings=settings, out=tmp_path, quiet=True)
    steps, losses, _ = np.array(history(tmp_path), float).T
    assert steps[0] == before.step < steps[-1] and losses[1] < losses[0]
    assert without_export[0].model.config.training.optimizer == "adamw"


@pytest.mark.parametrize("rival", ["running", "finished", "stopped"])
def test_two_runs_cannot_share_a_folder(rival, tmp_path, monkeypatch, request):
    def begin_while_a_rival_works(*arguments):
        begun = begin(*arguments)
        if rival == "running":
            claim = claimed(tmp_path)
            claim.__enter__()
            request.addfinalizer(lambda: claim.__exit__(None, None, None))
        elif rival == "finished":
            shutil.copytree(FORMAT_1, tmp_path, dirs_exist_ok=True)
        else:
            (tmp_path / ".staging").mkdir()
            shutil.copytree(FORMAT_1.with_name("format-1-run"), tmp_path / "run")
        return begun

    begin = training._begin
    monkeypatch.setattr(training, "_begin", begin_while_a_rival_works)
    with pytest.raises((ModelError, TrainingError), match=r"another run|already holds a model"):
        tfs2s.train(PAIRS, settings=SETTINGS, out=tmp_path, quiet=True)


def test_a_short_run_reports_and_saves_by_the_clock_and_owns_up_to_failing(
    tmp_path, monkeypatch, capsys, without_export
):
    saved = []
    monkeypatch.setattr(supervisor, "_SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(reporting, "_SECONDS_BETWEEN_LINES", 0)
    monkeypatch.setattr(Checkpoint, "write", lambda self, _: saved.append(self.state.step))
    monkeypatch.setattr(Path, "unlink", lambda *_, **__: None)
    words = [(f"{number}", f"{number:x}") for number in range(1000, 1100)]
    tfs2s.train(words, settings={"model.units": 8, "training.epochs": 1}, out=tmp_path)
    errors = capsys.readouterr().err
    assert saved == list(range(1, len(saved) + 1)) and errors.count("tokens/s") > len(saved) > 3
    assert "at a dev accuracy of 0.0, this model is not usable. Check" in errors


def test_an_anchored_run_ends_a_quarter_of_the_way_from_the_base_to_a_free_run(
    tmp_path, without_export
):
    settings = {"training.start_from": str(FORMAT_1), "training.epochs": 1, "data.augment": False}
    for name, more in {"anchored": {}, "free": {"training.anchor": 0}}.items():
        tfs2s.train(PAIRS[:100], settings=settings | more, out=tmp_path / name, quiet=True)
    bundles = [*without_export, tfs2s.load_model(FORMAT_1)]
    anchored, free, base = (each.model.weight_values() for each in bundles)
    for name in base:
        assert not np.array_equal(free[name], base[name])
        np.testing.assert_allclose(anchored[name], (free[name] + 3 * base[name]) / 4, atol=1e-6)


def test_a_host_without_tensorflow_trains_and_leaves_the_export_to_one_with_it(
    tmp_path, without_export
):
    """The model also runs the other way than its parent, which it learns far sooner for it."""
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['tensorflow'] = None")
    pairs = write_pairs(tmp_path / "pairs.tsv", [pair[::-1] for pair in PAIRS])
    settings = {
        "training.transfer_from": str(FORMAT_1),
        "training.epochs": 4,
        "data.augment": False,
    }
    settings |= {"training.learning_rate": 0.01}
    flags = ["--train", pairs, "--out", tmp_path / "model", "--set"]
    done = subprocess.run(
        command("train", *flags, *(f"{key}={value}" for key, value in settings.items())),
        env=os.environ | {"PYTHONPATH": str(tmp_path), "KERAS_BACKEND": "jax"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0 and "to a machine with TensorFlow" in done.stderr, done.stderr
    unconverted = tfs2s.load_model(tmp_path / "model/run/model").model
    tfs2s.train(pairs, settings=settings, out=tmp_path / "model", quiet=True)
    (bundle,) = without_export
    np.testing.assert_equal(unconverted.weight_values(), bundle.model.weight_values())
    assert bundle.results["dev_bleu"] > 80
    assert (
        tfs2s.translator_for(bundle).translate("El perro tiene el libro.")
        == "The dog has the book."
    )


def test_a_run_resumes_in_its_own_shape_although_its_preset_has_changed(
    tmp_path, monkeypatch, without_export
):
    monkeypatch.setattr(Path, "unlink", lambda *_, **__: None)
    settings = {"model.embedding_size": 8, "training.epochs": 1, "training.precision": "float32"}
    former = {"model.units": 512, "model.attention_units": 512}
    tfs2s.train(PAIRS[:40], "bahdanau", settings | former, out=tmp_path)
    stored = tmp_path / "run/checkpoint.npz"
    older = Checkpoint.read(stored)
    del older.state.config["model.attention_units"], older.state.requested["model.attention_units"]
    older.write(stored)
    tfs2s.train(PAIRS[:40], "bahdanau", settings, out=tmp_path)
    first, second = (bundle.model.weight_values() for bundle in without_export)
    np.testing.assert_equal(first, second)
