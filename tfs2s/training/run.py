"""`tfs2s.train`: from a corpus to a model folder, resuming if it was interrupted."""

import importlib.util
import os
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tfs2s.config import Config
from tfs2s.data.hardware import prefer_onednn
from tfs2s.data.prepare import TrainingData, prepare_for
from tfs2s.errors import TrainingError
from tfs2s.export.model_folder import write_folder
from tfs2s.storage import folder
from tfs2s.storage.bundle import Bundle
from tfs2s.storage.claim import claimed
from tfs2s.training.checkpoint import CHECKPOINT, Checkpoint, RunState
from tfs2s.training.dev_scores import dev_score, verdict
from tfs2s.training.fitting import fit
from tfs2s.training.omissions import learn_omissions, steps_for
from tfs2s.training.origins import Origins
from tfs2s.training.reporting import Reporter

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
    prefer_onednn()
    config, path = Config.load(recipe, settings), Path(out)
    folder.require_room(path)
    reporter, stored = Reporter(path / folder.RUN, quiet), path / folder.RUN / CHECKPOINT
    origins, last_saved = Origins.of(config), _stamp(stored)
    data, checkpoint = _begin(pairs, dev, config, origins, stored)
    for line in data.report:
        reporter.say(line)

    with claimed(path):
        if _stamp(stored) != last_saved:
            raise TrainingError(f"another run wrote to {path} while this one read its corpus")
        stored.parent.mkdir(exist_ok=True)
        state = checkpoint.state
        if state.step:
            reporter.say(f"Resuming after epoch {state.step / len(data.pipeline.plan):.4g}")
        if not state.finished:
            with reporter:
                fit(data, origins, checkpoint, stored, reporter, started)
        if importlib.util.find_spec("tensorflow") is None:
            reporter.say(
                f"Training has finished. To export the model, copy {path} to a machine with "
                "TensorFlow, and run the same command there"
            )
            return path
        write_folder(_best_model(data, origins, checkpoint, reporter), path)
        stored.unlink()
    reporter.say(f"Wrote {path}")
    if warning := verdict(data.config.task, state.best):
        reporter.say(warning)
    return path


def _stamp(stored: Path) -> int | None:
    return stored.stat().st_mtime_ns if stored.exists() else None


def _begin(
    pairs: Any, dev: Any, config: Config, origins: Origins, stored: Path
) -> tuple[TrainingData, Checkpoint]:
    """Prepare the data, for a new run or for the one in `stored`."""
    requested = {key: value for key, value in config.flat().items() if key not in _FREE_TO_CHANGE}
    known = origins.known
    if not stored.exists():
        vocabulary = known.vocabulary if known else None
        data = prepare_for(pairs, origins.inherited(config), dev, known, vocabulary)
        completed = {k: v for k, v in data.config.flat().items() if k not in _FREE_TO_CHANGE}
        return data, Checkpoint(RunState(requested, completed, data.fingerprint), data.vocabulary)

    checkpoint = Checkpoint.read(stored)
    state, refusal = checkpoint.state, f"{stored.parents[1]} holds an unfinished run with other"
    if changed := [key for key, value in state.requested.items() if requested[key] != value]:
        were = ", ".join(f"{key} was {state.requested[key]}" for key in changed)
        raise TrainingError(f"{refusal} settings ({were}): repeat them, or choose another folder")
    data = prepare_for(pairs, config.updated(state.config), dev, known, checkpoint.vocabulary)
    if data.fingerprint != state.corpus:
        raise TrainingError(f"{refusal} data: give it the same pairs, or choose another folder")
    return data, checkpoint


def _best_model(
    data: TrainingData, origins: Origins, checkpoint: Checkpoint, reporter: Reporter
) -> Bundle:
    best, model = checkpoint.state.best, origins.plain_model(data.config)
    model.assign_weights(checkpoint.best_weights)
    if steps := steps_for(data):
        reporter.say("Teaching it to notice what it leaves out")
        model.omission_head = learn_omissions(model, data, steps)
    name, score = dev_score(best)
    reporter.say(f"Exporting the model of epoch {best['epoch']:g} ({name} {score:.1f})")
    results = {key: best[key] for key in best if key == "epoch" or key.startswith("dev_")}
    return Bundle(model, data.vocabulary, data.profile, results)
