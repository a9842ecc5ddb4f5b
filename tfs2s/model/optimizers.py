"""The optimizers that a recipe can name."""

from typing import Any

import keras
from keras import ops

from tfs2s.config import TrainingConfig
from tfs2s.layers.base import Tensor

_BETA_2 = 0.98
_SCORE_RATE_SHARE = 0.15


@keras.saving.register_keras_serializable("tfs2s")
class PatientAdamW(keras.optimizers.AdamW):
    """AdamW, with rates of their own for an additive attention score and for the tables.

    Such a score is at first nearly linear, and so blind to the query. At the full rate it settles
    on the source's last position before it can learn to look elsewhere. A table's row is met so
    seldom that a short run gains from moving it further: `embedding_rate` times as far.
    """

    def __init__(self, *arguments: Any, embedding_rate: float = 1, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.embedding_rate = embedding_rate

    def build(self, variables: list[keras.Variable]) -> None:
        super().build(variables)
        self._shares = tuple(self._share(variable.path) for variable in variables)

    def _share(self, path: str) -> float:
        if "/additive/" in path:
            return _SCORE_RATE_SHARE
        return self.embedding_rate if path.split("/")[-2:-1] == ["embeddings"] else 1

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "embedding_rate": self.embedding_rate}

    def update_step(self, gradient: Tensor, variable: Any, learning_rate: Tensor) -> None:
        share = self._shares[self._get_variable_index(variable)]
        super().update_step(gradient, variable, learning_rate * share)


@keras.saving.register_keras_serializable("tfs2s")
class Bfloat16Muon(keras.optimizers.Muon):
    """Orthogonalising is approximate anyway, so it can use the faster products."""

    def zeropower_via_newtonschulz5(self, x: Tensor, steps: int) -> Tensor:
        is_tall = x.shape[0] > x.shape[1]
        wide = ops.cast(ops.transpose(x) if is_tall else x, "bfloat16")
        for step in range(steps):
            gram = wide @ ops.transpose(wide)
            if step == 0:  # the trace is the squared norm, which XLA's CPU sums find slowly
                scale = 1 / (ops.trace(ops.cast(gram, "float32")) + 1e-14)
                wide *= ops.cast(ops.sqrt(scale), "bfloat16")
                gram *= ops.cast(scale, "bfloat16")
            wide = self.muon_a * wide + (self.muon_b * gram + self.muon_c * gram @ gram) @ wide
        return ops.cast(ops.transpose(wide) if is_tall else wide, x.dtype)


def optimizer_for(
    recipe: TrainingConfig, model: keras.Model, learning_rate: Any, **options: Any
) -> keras.optimizers.Optimizer:
    options |= {
        "weight_decay": recipe.weight_decay,
        "global_clipnorm": 1.0,
        "gradient_accumulation_steps": recipe.accumulate if recipe.accumulate > 1 else None,
    }
    embedding_rate = recipe.embedding_rate or 1
    if recipe.optimizer == "muon":
        muon = Bfloat16Muon if model.compute_dtype == "bfloat16" else keras.optimizers.Muon
        optimizer = muon(
            learning_rate,
            momentum=0.9,
            adam_beta_2=_BETA_2,
            adam_lr_ratio=1.5 * embedding_rate,
            adam_weight_decay=recipe.weight_decay,
            **options,
        )
    else:
        optimizer = PatientAdamW(
            learning_rate, beta_2=_BETA_2, embedding_rate=embedding_rate, **options
        )
    optimizer.exclude_from_weight_decay([w for w in model.trainable_weights if w.ndim < 2])
    return optimizer
