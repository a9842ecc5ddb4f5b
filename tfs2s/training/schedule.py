"""The learning rate over a run."""

import math
from typing import Any

import keras
from keras import ops

_MOST_WARM_UP = 400
_FLOOR = 0.02


class WarmUpCosine(keras.optimizers.schedules.LearningRateSchedule):
    """A linear rise to `peak`, then a cosine down to 2% of it.

    `updates` is the run's length. It may be a variable, for a run that goes by the clock.
    """

    def __init__(self, peak: float, updates: Any) -> None:
        self.peak = peak
        self.updates = updates

    def __call__(self, step: Any) -> Any:
        done, updates = ops.cast(step, "float32") + 1, ops.cast(self.updates, "float32")
        warm_up = ops.clip(0.1 * updates, 1, _MOST_WARM_UP)
        progress = ops.clip((done - warm_up) / ops.maximum(updates - warm_up, 1), 0, 1)
        decay = _FLOOR + (1 - _FLOOR) * 0.5 * (1 + ops.cos(math.pi * progress))
        return self.peak * ops.minimum(done / warm_up, decay)

    def get_config(self) -> dict[str, float]:
        return {"peak": self.peak, "updates": float(ops.convert_to_numpy(self.updates))}
