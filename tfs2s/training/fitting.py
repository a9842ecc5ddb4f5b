"""The `fit` at the heart of a run, on either backend."""

import functools
from pathlib import Path

import keras

from tfs2s.data.defaults import MOST_EPOCHS
from tfs2s.data.prepare import TrainingData
from tfs2s.training import devices
from tfs2s.training.checkpoint import Checkpoint
from tfs2s.training.origins import Origins
from tfs2s.training.pacing import Pacer
from tfs2s.training.reporting import Reporter
from tfs2s.training.supervisor import Supervisor


def fit(
    data: TrainingData,
    origins: Origins,
    checkpoint: Checkpoint,
    stored: Path,
    reporter: Reporter,
    started: float,
) -> None:
    """Train until the run is finished, from the checkpoint's step."""
    recipe, state, epoch_steps = data.config.training, checkpoint.state, len(data.pipeline.plan)
    pacer = Pacer(state, (recipe.epochs or MOST_EPOCHS) * epoch_steps, recipe.minutes, started)
    placement = devices.placement()
    keras.utils.set_random_seed(recipe.seed)
    with placement.scope():
        model = origins.first_model(data)
        averaging = {"use_ema": True, "ema_momentum": recipe.ema} if recipe.ema else {}
        model.compile(model.recipe_optimizer(recipe.learning_rate, **averaging))
        model.optimizer.build(model.trainable_variables)
        if checkpoint.variables:
            checkpoint.restore(model)
    reporter.say(f"Training {model.count_params():,} weights on {placement.name}")

    supervisor = Supervisor(data, checkpoint, stored, pacer, reporter, origins)
    batches = placement.feed(functools.partial(data.pipeline.from_step, state.step))
    model.fit(batches, callbacks=[supervisor], shuffle=False, verbose=0)
