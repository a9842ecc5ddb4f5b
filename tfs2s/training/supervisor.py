"""The callback that paces a run, and measures and saves it after each round."""

import math
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from tfs2s.data.prepare import Prepared
from tfs2s.errors import TrainingError
from tfs2s.training.checkpoint import Checkpoint
from tfs2s.training.pacing import Pacer
from tfs2s.training.reporting import Reporter, Row
from tfs2s.training.schedule import WarmUpCosine
from tfs2s.training.validation import Validator, averaged_weights


class Supervisor(keras.callbacks.Callback):
    """To Keras, a round is an epoch."""

    def __init__(
        self,
        data: Prepared,
        checkpoint: Checkpoint,
        path: Path,
        pacer: Pacer,
        schedule: WarmUpCosine,
        reporter: Reporter,
    ) -> None:
        super().__init__()
        self._data = data
        self._checkpoint = checkpoint
        self._state = checkpoint.state
        self._path = path
        self._pacer = pacer
        self._schedule = schedule
        self._reporter = reporter
        self._validator = Validator(data)

    def on_train_batch_begin(self, batch: int, logs: Any = None) -> None:
        self._pacer.begin_step()

    def on_train_batch_end(self, batch: int, logs: Any = None) -> None:
        pacer, recipe = self._pacer, self._data.config.training
        pacer.end_step()
        self._require_finite(logs["loss"])
        if recipe.minutes:
            self._schedule.updates.assign(pacer.total_steps / recipe.accumulate)
        self.model.stop_training = self._state.step >= pacer.total_steps
        self._reporter.step(self._row(logs), pacer.total_steps, pacer.seconds_left)

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        state, weights = self._state, averaged_weights(self.model)
        self._require_finite(sum(np.sum(value) for value in weights.values()))
        row = self._row(logs)
        row["learning_rate"] = float(self.model.optimizer.learning_rate)
        row["dev_bleu"] = self._validator.bleu(weights)
        state.history.append(row)
        if state.best is row:
            self._checkpoint.best_weights = weights
        # The first half is spared: its high learning rate hides gains that come later.
        stale = sum(later["step"] > state.best["step"] for later in state.history)
        late = 2 * state.step > self._pacer.total_steps
        if late and stale >= self._data.config.training.patience:
            self._reporter.say(f"Stopping early: dev BLEU has not risen in {stale} rounds")
            self.model.stop_training = True
        state.finished = self.model.stop_training
        self._checkpoint.capture(self.model)
        try:
            self._checkpoint.write(self._path)
            self._reporter.round(state.history, self._pacer.seconds_left)
        except (OSError, tf.errors.OpError) as error:
            cause = error.strerror if isinstance(error, OSError) else error.message.splitlines()[0]
            raise TrainingError(
                f"cannot write to {self._path.parent} ({cause}). The last checkpoint is intact: "
                "make room, and run the same command again"
            ) from error

    def _row(self, logs: dict[str, float]) -> Row:
        steps = len(self._data.pipeline.plan)
        return {
            "epoch": round(self._state.step / steps, 3),
            "step": self._state.step,
            "minutes": round(self._state.seconds / 60, 3),
            "loss": float(logs["loss"]),
            "tokens_per_second": round(self._data.target_tokens / steps / self._pacer.step_seconds),
        }

    def _require_finite(self, value: float) -> None:
        if not math.isfinite(value):
            raise TrainingError(
                f"the loss became NaN or infinite at step {self._state.step}. The last checkpoint "
                "is intact; train into another folder with a lower training.learning_rate"
            )
