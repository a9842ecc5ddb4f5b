"""The measures of a training run by epoch, from its log or from what `fit` returned."""

import csv
import os
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from tfs2s.errors import InputError
from tfs2s.storage import folder

_LOGGED = ("loss", "dev_bleu", "learning_rate")


class KerasHistory(Protocol):
    epoch: list[int]
    history: dict[str, list[Any]]


Run = KerasHistory | str | os.PathLike[str]


class Curve(NamedTuple):
    epochs: list[float]
    values: list[float]


def read_curves(run: Run) -> dict[str, Curve]:
    if isinstance(run, str | os.PathLike):
        return _from_log(Path(run) if Path(run).is_file() else _find_log(run))
    if not getattr(run, "history", None):
        raise InputError("training curves need a model folder, or the History that fit returns")
    curves = {}
    for name, values in run.history.items():
        every = len(run.epoch) // len(values)  # above 1 with fit's validation_freq
        epochs = [epoch + 1.0 for epoch in run.epoch[every - 1 :: every]]
        curves[name] = Curve(epochs[: len(values)], list(map(float, values)))
    return curves


def _find_log(model: str | os.PathLike[str]) -> Path:
    log = folder.locate(model) / folder.RUN / folder.HISTORY
    if not log.is_file():
        raise InputError(
            f"{model} has no {folder.RUN}/{folder.HISTORY}: train writes one after its first epoch"
        )
    return log


def _from_log(path: Path) -> dict[str, Curve]:
    try:
        with path.open(newline="", encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        epochs = [float(row["epoch"]) for row in rows]
        curves = {name: Curve(epochs, [float(row[name]) for row in rows]) for name in _LOGGED}
    except csv.Error, KeyError, TypeError, ValueError:
        rows = []
    if not rows:
        raise InputError(f"{path} is not a training log with rows of epoch, {', '.join(_LOGGED)}")
    return curves
