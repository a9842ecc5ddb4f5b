"""The callback that paces a run, measures it after each round, and saves it as it goes."""

import contextlib
import math
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import keras
import numpy as np

from tfs2s.data.prepare import TrainingData
from tfs2s.errors import TrainingError
from tfs2s.training.checkpoint import Checkpoint
from tfs2s.training.dev_scores import dev_score, measure
from tfs2s.training.origins import Origins
from tfs2s.training.pacing import Pacer
from tfs2s.training.reporting import Reporter, Row
from tfs2s.training.schedule import learning_rate
from tfs2s.training.validation import Validator, averaged_weights

_ROUND_STEPS = (40, 1000)  # a round is an epoch, but no shorter or longer than this
_SECONDS_BETWEEN_CHECKPOINTS = 300
# On JAX, touching the model between steps fetches all of its state.
_STEPS_BETWEEN_RATES = {"tensorflow": 1, "jax": 10}


class Supervisor(keras.callbacks.Callback):
    """To Keras, the whole run is one epoch, which this callback ends."""

    def __init__(
        self,
        data: TrainingData,
        checkpoint: Checkpoint,
        path: Path,
        pacer: Pacer,
        reporter: Reporter,
        origins: Origins,
    ) -> None:
        super().__init__()
        self._data = data
        self._checkpoint = checkpoint
        self._state = checkpoint.state
        self._path = path
        self._pacer = pacer
        self._reporter = reporter
        self._origins = origins
        self._validator = Validator(data, origins.plain_model(data.config))
        self._epoch_steps = steps = len(data.pipeline.plan)
        self._round_steps = min(math.ceil(_ROUND_STEPS[0] / steps) * steps, _ROUND_STEPS[1])
        self._saved = time.monotonic()

    def on_train_batch_begin(self, batch: int, logs: Any = None) -> None:
        self._pacer.begin_step()
        if batch % _STEPS_BETWEEN_RATES[keras.backend.backend()] == 0:
            self.model.optimizer.learning_rate = self._rate()

    def on_train_batch_end(self, batch: int, logs: Any = None) -> None:
        pacer, state = self._pacer, self._state
        self._require_finite(float(logs["loss"]))
        pacer.end_step()
        row = self._row(logs)
        self._reporter.step(row, pacer.total_steps, pacer.seconds_left)
        state.finished = state.step >= pacer.total_steps
        if state.finished or state.step % self._round_steps == 0:
            self._end_round(row)
        elif time.monotonic() - self._saved > _SECONDS_BETWEEN_CHECKPOINTS:
            self._save()

    def _end_round(self, row: Row) -> None:
        state, recipe = self._state, self._data.config.training
        weights = self._origins.anchored(averaged_weights(self.model), recipe.anchor)
        self._require_finite(sum(np.sum(value) for value in weights.values()))
        outputs = self._validator.outputs(weights)
        row["learning_rate"] = self._rate()
        row |= measure(self._data.config.task, outputs, self._validator.references)
        state.history.append(row)
        if state.best is row:
            self._checkpoint.best_weights = weights
        # The first half is spared: its high learning rate hides gains that come later.
        stale = sum(later["step"] > state.best["step"] for later in state.history)
        late = 2 * state.step > self._pacer.total_steps
        if late and stale >= recipe.patience:
            self._reporter.say(
                f"Stopping early: {dev_score(row)[0]} has not risen in {stale} rounds"
            )
            state.finished = True
        self.model.stop_training = state.finished
        self.model.reset_metrics()
        self._save()
        with self._explaining_write_errors():
            self._reporter.round(state.history, self._pacer.seconds_left)

    def _save(self) -> None:
        self._checkpoint.capture(self.model)
        with self._explaining_write_errors():
            self._checkpoint.write(self._path)
        self._saved = time.monotonic()

    @contextlib.contextmanager
    def _explaining_write_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise TrainingError(
                f"cannot write to {self._path.parent} ({error.strerror}). The last checkpoint is "
                "intact: make room, and run the same command again"
            ) from error

    def _rate(self) -> float:
        return learning_rate(self._data.config.training, self._state.step, self._pacer.total_steps)

    def _row(self, logs: dict[str, float]) -> Row:
        tokens_a_step = self._data.target_tokens / self._epoch_steps
        return {
            "epoch": round(self._state.step / self._epoch_steps, 3),
            "step": self._state.step,
            "minutes": round(self._state.seconds / 60, 3),
            "loss": float(logs["loss"]),
            "tokens_per_second": round(tokens_a_step / self._pacer.step_seconds),
        }

    def _require_finite(self, value: float) -> None:
        if not math.isfinite(value):
            raise TrainingError(
                f"the loss became NaN or infinite at step {self._state.step}. The last checkpoint "
                "is intact; train into another folder with a lower training.learning_rate"
            )
