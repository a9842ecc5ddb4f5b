"""`tfs2s.train`: from a corpus to a model folder, resuming if it was interrupted."""

import contextlib
import importlib.util
import os
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from tfs2s.config import Config
from tfs2s.corpus import read_pairs
from tfs2s.corpus.pipes import keeping_pipes
from tfs2s.corpus.store import PairStore
from tfs2s.data.hardware import keep_freed_memory, prefer_onednn
from tfs2s.data.prepare import TrainingData, prepare_for
from tfs2s.errors import TrainingError
from tfs2s.export.model_folder import write_folder
from tfs2s.export.teacher_table import teacher_table
from tfs2s.storage import folder
from tfs2s.storage.bundle import Bundle
from tfs2s.storage.claim import claimed
from tfs2s.teaching.lessons import Lessons, forget_lessons, make_lessons
from tfs2s.training.checkpoint import CHECKPOINT, Checkpoint, RunState
from tfs2s.training.dev_scores import dev_score, verdict
from tfs2s.training.fitting import fit
from tfs2s.training.graduation import write_student
from tfs2s.training.omissions import learn_omissions, steps_for, stored_head
from tfs2s.training.origins import Origins
from tfs2s.training.reporting import Reporter

# Files may move: their contents are compared.
_FREE_TO_CHANGE = ("data.train", "data.dev", "data.text", "data.target_text")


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
    """Do all that `tfs2s train` does, and write the best model to a folder.

    It gives better models than a plain `fit`, because it also schedules the learning rate, averages
    the weights and keeps the round with the best dev score.

    Args:
        pairs: A list or `tf.data.Dataset` of pairs, a table's path or a `CorpusSource`. Without it,
            the recipe's `data.train` is read.
        recipe: A preset's name, a TOML file or a `Config`.
        settings: Changes to the recipe, such as {"training.minutes": 20}.
        out: The model's folder. An unfinished run there goes on.
        dev: Like `pairs`. Without it or `data.dev`, some pairs are held out.
        quiet: Print nothing.
        started: The `time.monotonic()` from which `training.minutes` counts; by default, now.

    Returns:
        `out`.
    """
    started = started or time.monotonic()
    keep_freed_memory()
    prefer_onednn()
    config, path = Config.load(recipe, settings), Path(out)
    folder.require_room(path)
    reporter, stored = Reporter(path / folder.RUN, quiet), path / folder.RUN / CHECKPOINT
    origins, last_saved = Origins.of(config), _stamp(stored)
    requested = _comparable(config)
    checkpoint = _unfinished(stored, requested)
    with contextlib.ExitStack() as stack:
        if config.training.teacher or config.training.back_translator:
            stack.enter_context(keeping_pipes())
            pairs, dev = _rereadable(pairs), _rereadable(dev)
        with reporter:
            lessons = make_lessons(config, pairs, dev, path, reporter.teaching, not checkpoint)
        data, checkpoint = _begin(pairs, dev, lessons, origins, requested, checkpoint, path)
    started += lessons.seconds
    for line in (*lessons.report, *data.report):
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
        unconverted = path / folder.RUN / "model"
        bundle = _best_model(data, origins, checkpoint, reporter, unconverted)
        if importlib.util.find_spec("tensorflow") is None:
            unconverted.mkdir(exist_ok=True)
            bundle.write(unconverted)
            reporter.say(
                f"Training has finished, and another run can go on from {unconverted}. To export "
                f"it, copy {path} to a machine with TensorFlow, and run the same command there"
            )
            return path
        name, score = dev_score(state.best)
        reporter.say(f"Exporting the model of epoch {state.best['epoch']:g} ({name} {score:.1f})")
        if config.training.teacher:
            write_student(bundle, data, path)
        else:
            write_folder(bundle, path)
        stored.unlink()
        forget_lessons(path)
    if "teacher" in bundle.results:
        reporter.table(*teacher_table(bundle.results["teacher"]))
    reporter.say(f"Wrote {path}")
    if warning := verdict(data.config.task, state.best):
        reporter.say(warning)
    return path


def _rereadable(pairs: Any) -> Any:
    """A teacher reads the pairs before its student does, and a generator gives them once."""
    return PairStore(read_pairs(pairs)) if isinstance(pairs, Iterator) else pairs


def _stamp(stored: Path) -> int | None:
    return stored.stat().st_mtime_ns if stored.exists() else None


def _comparable(config: Config) -> dict[str, Any]:
    return {key: value for key, value in config.flat().items() if key not in _FREE_TO_CHANGE}


def _unfinished(stored: Path, requested: dict[str, Any]) -> Checkpoint | None:
    if not stored.exists():
        return None
    checkpoint = Checkpoint.read(stored)
    before = checkpoint.state.requested
    if changed := [key for key, value in before.items() if requested[key] != value]:
        were = ", ".join(f"{key} was {before[key]}" for key in changed)
        raise _refusal(stored.parents[1], f"settings ({were}): repeat them")
    return checkpoint


def _begin(
    pairs: Any,
    dev: Any,
    lessons: Lessons,
    origins: Origins,
    requested: dict[str, Any],
    checkpoint: Checkpoint | None,
    path: Path,
) -> tuple[TrainingData, Checkpoint]:
    """Prepare the data, for a new run or for the checkpoint's."""
    known = origins.known
    if checkpoint:
        # A setting that is newer than the run has its default, whatever the preset now says.
        config = lessons.config.updated(_comparable(Config()) | checkpoint.state.config)
        vocabulary = checkpoint.vocabulary
        data = prepare_for(pairs, config, dev, known, vocabulary, lessons.corpora)
        if data.fingerprint != checkpoint.state.corpus:
            raise _refusal(path, "data: give it the same pairs")
        return data, checkpoint
    config, own = origins.inherited(lessons.config), known.vocabulary if known else None
    data = prepare_for(pairs, config, dev, known, own, lessons.corpora)
    state = RunState(requested, _comparable(data.config), data.fingerprint)
    return data, Checkpoint(state, data.vocabulary)


def _refusal(path: Path, what: str) -> TrainingError:
    return TrainingError(
        f"{path} holds an unfinished run with other {what}, or choose another folder"
    )


def _best_model(
    data: TrainingData,
    origins: Origins,
    checkpoint: Checkpoint,
    reporter: Reporter,
    unconverted: Path,
) -> Bundle:
    best, model = checkpoint.state.best, origins.plain_model(data.config)
    model.assign_weights(checkpoint.best_weights)
    if steps := steps_for(data):
        model.omission_head = stored_head(model, unconverted)
        if not model.omission_head:
            reporter.say("Teaching it to notice what it leaves out")
            model.omission_head = learn_omissions(model, data, steps)
    results = {key: best[key] for key in best if key == "epoch" or key.startswith("dev_")}
    return Bundle(model, data.vocabulary, data.profile, results)
