"""`tfs2s.train`: from a corpus to a model folder, resuming if it was interrupted."""

import contextlib
import fcntl
import functools
import os
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import keras

from tfs2s.config import Config
from tfs2s.data.defaults import MOST_EPOCHS
from tfs2s.data.hardware import prefer_onednn
from tfs2s.data.pipeline import as_dataset
from tfs2s.data.prepare import TrainingData, prepare
from tfs2s.errors import TrainingError
from tfs2s.export.model_folder import write_folder
from tfs2s.model import Seq2Seq
from tfs2s.storage import folder
from tfs2s.storage.bundle import Bundle
from tfs2s.training import devices, fine_tuning
from tfs2s.training.checkpoint import CHECKPOINT, Checkpoint, RunState
from tfs2s.training.pacing import Pacer
from tfs2s.training.reporting import Reporter
from tfs2s.training.supervisor import Supervisor

_FREE_TO_CHANGE = ("data.train", "data.dev")  # files may move: their contents are compared


def train(
    pairs: Any = None,
    recipe: str | Path | Config | None = None,
    settings: Mapping[str, Any] | None = None,
    *,
    out: str | os.PathLike[str],
    dev: Any = None,
    quiet: bool = False,
    started: float | None = None,
) -> Path:
    """Run the whole recipe, and write the best model to the folder `out`.

    The other arguments are those of `prepare`. `started` is the `time.monotonic()` from which
    `training.minutes` counts.
    """
    started = started or time.monotonic()
    if keras.backend.backend() != "tensorflow":
        raise TrainingError("train needs KERAS_BACKEND=tensorflow; on other backends, call fit")
    prefer_onednn()
    config, path = Config.load(recipe, settings), Path(out)
    folder.require_room(path)
    reporter, stored = Reporter(path / folder.RUN, quiet), path / folder.RUN / CHECKPOINT
    base, teacher = fine_tuning.origins(config)
    data, checkpoint = _begin(pairs, dev, config, base or teacher, stored)
    for line in data.report:
        reporter.say(line)

    with _claimed(path):
        if checkpoint.state.step:
            reporter.say(
                f"Resuming after epoch {checkpoint.state.step / len(data.pipeline.plan):.4g}"
            )
        if not checkpoint.state.finished:
            with reporter:
                first_model = functools.partial(fine_tuning.first_model, data, base, teacher)
                _fit(data, first_model, checkpoint, stored, reporter, started)
        best = checkpoint.state.best
        reporter.say(
            f"Exporting the model of epoch {best['epoch']:g} (dev BLEU {best['dev_bleu']:.1f})"
        )
        model = Seq2Seq(data.config, dtype="float32")
        model.assign_weights(checkpoint.best_weights)
        results = {"dev_bleu": best["dev_bleu"], "epoch": best["epoch"]}
        write_folder(Bundle(model, data.vocabulary, data.profile, results), path)
        stored.unlink()
    reporter.say(f"Wrote {path}")
    return path


def _begin(
    pairs: Any, dev: Any, config: Config, base: Bundle | None, stored: Path
) -> tuple[TrainingData, Checkpoint]:
    """Prepare the data, for a new run or for the one in `stored`."""
    requested = {key: value for key, value in config.flat().items() if key not in _FREE_TO_CHANGE}
    if stored.exists():
        checkpoint = Checkpoint.read(stored)
        state, refusal = checkpoint.state, f"{stored.parents[1]} holds an unfinished run with other"
        if changed := [key for key, value in state.requested.items() if requested[key] != value]:
            were = ", ".join(f"{key} was {state.requested[key]}" for key in changed)
            raise TrainingError(
                f"{refusal} settings ({were}): repeat them, or choose another folder"
            )
        data = prepare(pairs, config, state.config, dev=dev, vocabulary=checkpoint.vocabulary)
        if data.fingerprint != state.corpus:
            raise TrainingError(f"{refusal} data: give it the same pairs, or choose another folder")
    else:
        config = (
            fine_tuning.inherit(config, base.model.config) if base else fine_tuning.shaped(config)
        )
        data = prepare(pairs, config, dev=dev, vocabulary=base.vocabulary if base else None)
        completed = {k: v for k, v in data.config.flat().items() if k not in _FREE_TO_CHANGE}
        checkpoint = Checkpoint(RunState(requested, completed, data.fingerprint), data.vocabulary)
    if base:
        data = replace(data, profile=fine_tuning.widened(data.profile, base.profile))
    return data, checkpoint


def _fit(
    data: TrainingData,
    first_model: Callable[[], Seq2Seq],
    checkpoint: Checkpoint,
    stored: Path,
    reporter: Reporter,
    started: float,
) -> None:
    recipe, state, epoch_steps = data.config.training, checkpoint.state, len(data.pipeline.plan)
    pacer = Pacer(state, (recipe.epochs or MOST_EPOCHS) * epoch_steps, recipe.minutes, started)
    strategy = devices.default_strategy()
    keras.utils.set_random_seed(recipe.seed)
    with strategy.scope():
        model = first_model()
        averaging = {"use_ema": True, "ema_momentum": recipe.ema} if recipe.ema else {}
        model.compile(model.recipe_optimizer(recipe.learning_rate, **averaging))
        model.optimizer.build(model.trainable_variables)
        if checkpoint.variables:
            checkpoint.restore(model)
    reporter.say(f"Training {model.count_params():,} weights on {devices.describe(strategy)}")

    batches = as_dataset(functools.partial(data.pipeline.from_step, state.step))
    model.fit(
        devices.for_replicas(batches, strategy.num_replicas_in_sync),
        callbacks=[Supervisor(data, checkpoint, stored, pacer, reporter)],
        shuffle=False,
        verbose=0,
    )


@contextlib.contextmanager
def _claimed(path: Path) -> Iterator[None]:
    """Keep a second run out of the folder. The lock ends with the process, however that ends."""
    folder.reserve(path)
    (path / folder.RUN).mkdir(exist_ok=True)
    with (path / folder.RUN / ".lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise TrainingError(f"another run is training in {path}") from None
        yield
