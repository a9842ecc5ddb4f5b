"""All that a run needs to go on, in one file that is replaced atomically."""

import json
import os
import zipfile
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from tfs2s.errors import TrainingError
from tfs2s.model import Seq2Seq
from tfs2s.storage.description import FORMAT_VERSION, require_known_format
from tfs2s.vocabulary.vocabulary import Vocabulary

CHECKPOINT = "checkpoint.npz"


@dataclass
class RunState:
    requested: dict[str, Any]  # the settings as given
    config: dict[str, Any]  # and as completed
    corpus: str  # a digest of the pairs
    step: int = 0
    seconds: float = 0.0
    history: list[dict[str, float]] = field(default_factory=list)
    finished: bool = False
    format_version: int = FORMAT_VERSION

    @property
    def best(self) -> dict[str, float]:
        """The round with the best dev BLEU; of equals, the last."""
        return max(reversed(self.history), key=lambda row: row["dev_bleu"])


@dataclass
class Checkpoint:
    state: RunState
    vocabulary: Vocabulary
    variables: list[np.ndarray] = field(default_factory=list)  # weights, optimizer, random state
    best_weights: dict[str, np.ndarray] = field(default_factory=dict)

    def capture(self, model: Seq2Seq) -> None:
        self.variables = [variable.numpy() for variable in _variables(model)]

    def restore(self, model: Seq2Seq) -> None:
        for variable, value in zip(_variables(model), self.variables, strict=True):
            variable.assign(value)

    def write(self, path: Path) -> None:
        blobs = {
            "state": json.dumps(asdict(self.state)).encode(),
            "source": self.vocabulary.source_model,
            "target": self.vocabulary.target_model,
        }
        arrays: dict[str, Any] = {
            name: np.frombuffer(blob, np.uint8) for name, blob in blobs.items()
        }
        arrays |= {f"variable/{index}": value for index, value in enumerate(self.variables)}
        arrays |= {f"best/{name}": value for name, value in self.best_weights.items()}
        partial = path.with_suffix(".partial")
        try:
            with partial.open("wb") as file:
                np.savez(file, allow_pickle=False, **arrays)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    @classmethod
    def read(cls, path: Path) -> "Checkpoint":
        try:
            with np.load(path, allow_pickle=False) as archive:
                arrays = dict(archive)
            values = json.loads(arrays["state"].tobytes())
            require_known_format(values["format_version"], path)
            state = RunState(**values)
            models = arrays["source"].tobytes(), arrays["target"].tobytes()
        except (zipfile.BadZipFile, ValueError, TypeError, KeyError, EOFError) as error:
            raise TrainingError(f"{path} is damaged: delete it to train from the start") from error
        return cls(
            state,
            Vocabulary(*models, state.config["vocabulary.normalize"]),
            [value for name, value in arrays.items() if name.startswith("variable/")],
            {k.removeprefix("best/"): v for k, v in arrays.items() if k.startswith("best/")},
        )


def _variables(model: Seq2Seq) -> list[Any]:
    """All but the learning rate, which follows from the step."""
    return [*model.variables, *(v for v in model.optimizer.variables if v.name != "learning_rate")]
