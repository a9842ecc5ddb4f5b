"""The learning rate over a run."""

import math

from tfs2s.config import TrainingConfig

_MOST_WARM_UP = 400


def learning_rate(recipe: TrainingConfig, step: int, total_steps: int) -> float:
    """A linear rise to the recipe's rate, then a cosine down to its `final_rate` share of it."""
    done, updates = step // recipe.accumulate + 1, total_steps / recipe.accumulate
    warm_up = min(max(0.1 * updates, 1), _MOST_WARM_UP)
    progress = min(max((done - warm_up) / max(updates - warm_up, 1), 0), 1)
    decay = recipe.final_rate + (1 - recipe.final_rate) * 0.5 * (1 + math.cos(math.pi * progress))
    return (recipe.learning_rate or 0.0) * min(done / warm_up, decay)
