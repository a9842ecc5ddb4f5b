"""The optimizers that a recipe can name."""

from typing import Any

import keras
from keras import ops

from tfs2s.config import TrainingConfig
from tfs2s.layers.base import Tensor

_BETA_2 = 0.98


@keras.saving.register_keras_serializable("tfs2s")
class Bfloat16Muon(keras.optimizers.Muon):
    """Orthogonalising is approximate anyway, so it can use the faster products."""

    def zeropower_via_newtonschulz5(self, x: Tensor, steps: int) -> Tensor:
        scaled = ops.cast(x / (ops.norm(x) + 1e-7), "bfloat16")
        return ops.cast(super().zeropower_via_newtonschulz5(scaled, steps), x.dtype)


def optimizer_for(
    recipe: TrainingConfig, compute_dtype: str, learning_rate: Any, **options: Any
) -> keras.optimizers.Optimizer:
    options |= {
        "weight_decay": recipe.weight_decay,
        "global_clipnorm": 1.0,
        "gradient_accumulation_steps": recipe.accumulate if recipe.accumulate > 1 else None,
    }
    if recipe.optimizer == "adamw":
        return keras.optimizers.AdamW(learning_rate, beta_2=_BETA_2, **options)
    muon = Bfloat16Muon if compute_dtype == "bfloat16" else keras.optimizers.Muon
    return muon(
        learning_rate,
        momentum=0.9,
        adam_beta_2=_BETA_2,
        adam_lr_ratio=1.5,
        adam_weight_decay=recipe.weight_decay,
        **options,
    )
