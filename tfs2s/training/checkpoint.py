"""All that a run needs to go on, in one file that is replaced atomically."""

import json
import zipfile
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from tfs2s.config import Config
from tfs2s.errors import TrainingError
from tfs2s.model import Seq2Seq
from tfs2s.storage.atomic import replacing
from tfs2s.storage.description import FORMAT_VERSION, require_known_format
from tfs2s.training.dev_scores import dev_score
from tfs2s.vocabulary.vocabulary import Vocabulary

CHECKPOINT = "checkpoint.npz"
_FIXED_IN_FORMAT_1 = {"model.units": 256, "training.optimizer": "adamw"}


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
        """The round with the best dev score; of equals, the last."""
        return max(reversed(self.history), key=lambda row: dev_score(row)[1])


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
        with replacing(path) as file:
            np.savez(file, allow_pickle=False, **arrays)

    @classmethod
    def read(cls, path: Path) -> Checkpoint:
        try:
            with np.load(path, allow_pickle=False) as archive:
                arrays = dict(archive)
            values = json.loads(arrays["state"].tobytes())
            require_known_format(values["format_version"], path)
            state = RunState(
                **(_from_format_1(values) if values["format_version"] == 1 else values)
            )
            _forget_former_preset(state.requested)
            models = arrays["source"].tobytes(), arrays["target"].tobytes()
        except (zipfile.BadZipFile, ValueError, TypeError, KeyError, EOFError) as error:
            raise TrainingError(f"{path} is damaged: delete it to train from the start") from error
        return cls(
            state,
            Vocabulary(*models, Config.load(settings=state.config).vocabulary),
            [value for name, value in arrays.items() if name.startswith("variable/")],
            {k.removeprefix("best/"): v for k, v in arrays.items() if k.startswith("best/")},
        )


def _from_format_1(values: dict[str, Any]) -> dict[str, Any]:
    """Two settings had fixed defaults, which cannot be told from choices. There was no anchor."""
    requested = {
        k: v for k, v in values["requested"].items() if _FIXED_IN_FORMAT_1.get(k, ...) != v
    }
    config = values["config"] | {"training.anchor": 0.0}
    return values | {"requested": requested, "config": config, "format_version": FORMAT_VERSION}


def _forget_former_preset(requested: dict[str, Any]) -> None:
    """Before `attention_units`, two presets fixed a width, which cannot be told from a choice."""
    is_older = "model.attention_units" not in requested
    has_context = requested.get("model.context") in ("fixed", "bahdanau")
    if is_older and has_context and requested.get("model.units") == 512:
        del requested["model.units"]


def _variables(model: Seq2Seq) -> list[Any]:
    """All but the learning rate, which follows from the step."""
    return [*model.variables, *(v for v in model.optimizer.variables if v.name != "learning_rate")]
