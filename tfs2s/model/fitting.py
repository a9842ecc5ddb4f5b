"""What `compile` and `fit` do for a `Seq2Seq` beyond what Keras does."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import keras

from tfs2s.config import FINE_TUNING_RATE, Config, TrainingConfig
from tfs2s.errors import ConfigError, InputError, TrainingError
from tfs2s.layers.base import Tensor
from tfs2s.layers.losses import SmoothedCrossentropy, TwinDivergence, each_row_twice
from tfs2s.layers.omission import OmissionHead
from tfs2s.model.optimizers import optimizer_for
from tfs2s.vocabulary.profile import Profile
from tfs2s.vocabulary.vocabulary import Vocabulary

if TYPE_CHECKING:
    from tfs2s.data.prepare import TrainingData

_CROSSENTROPIES = (
    keras.losses.SparseCategoricalCrossentropy,
    keras.metrics.SparseCategoricalCrossentropy,
)


class Fitting(keras.Model):
    config: Config
    # Known once the model was loaded, or fitted to what `prepare` gave.
    vocabulary: Vocabulary | None = None
    profile: Profile | None = None
    is_pretrained = False
    omission_head: OmissionHead | None = None

    def compile(self, optimizer: Any = None, loss: Any = None, **options: Any) -> None:
        """As in Keras, with defaults that suit the model, and with XLA on one device.

        Args:
            optimizer: By default the recipe's, at a constant rate. A loaded model gets AdamW at a
                small rate instead, so that it forgets little.
            loss: By default, cross-entropy with label smoothing. The model gives logits, and
                Keras's own cross-entropy is told to expect them.
            **options: Those of Keras's `compile`.
        """
        strategy = getattr(self, "distribute_strategy", None)
        if "MultiWorker" in type(strategy).__name__ or "Collective" in type(strategy).__name__:
            raise TrainingError(
                "Keras 3 cannot fit under MultiWorkerMirroredStrategy. Across hosts, use "
                "keras.distribution.DataParallel with KERAS_BACKEND=jax: see docs/training.md"
            )
        recipe = self.config.training
        optimizer = optimizer or self._default_optimizer()
        loss = SmoothedCrossentropy(recipe.label_smoothing) if loss is None else loss
        options["loss"] = loss
        for name in options.keys() & {"loss", "metrics", "weighted_metrics"}:
            options[name] = keras.tree.map_structure(_on_logits, options[name])
        super().compile(optimizer=optimizer, **{"jit_compile": suits_xla(self), **options})

    def compile_from_config(self, config: dict[str, Any]) -> None:
        """Keras leaves this to any model with a `compile` of its own."""
        self.compile(**keras.saving.deserialize_keras_object(config))
        self.optimizer.build(self.trainable_variables)

    def recipe_optimizer(self, learning_rate: Any, **options: Any) -> keras.optimizers.Optimizer:
        self.build_own_layers()
        return optimizer_for(self.config.training, self, learning_rate, **options)

    def _default_optimizer(self) -> keras.optimizers.Optimizer:
        """A constant rate is half of a schedule's peak, and less where no anchor follows."""
        if not self.is_pretrained:
            return self.recipe_optimizer((self.config.training.learning_rate or 0.003) / 2)
        self.build_own_layers()
        return optimizer_for(TrainingConfig(), self, FINE_TUNING_RATE / 4)

    def fit(self, x: Any = None, *arguments: Any, **options: Any) -> keras.callbacks.History:
        """As in Keras.

        Args:
            x: A dataset of `((source, target), target)`. One from `prepare` must have been cut into
                this model's pieces.
            *arguments: Those of Keras's `fit`.
            **options: Likewise.
        """
        if data := getattr(x, "training_data", None):
            self.adopt(data)
        return super().fit(x, *arguments, **options)

    def evaluate(self, x: Any = None, *arguments: Any, **options: Any) -> Any:
        if data := getattr(x, "training_data", None):
            self.require_vocabulary(data.vocabulary)
        return super().evaluate(x, *arguments, **options)

    def adopt(self, data: TrainingData) -> None:
        """Note the vocabulary and limits that an export of this model will need."""
        self.require_vocabulary(data.vocabulary)
        self.vocabulary = data.vocabulary
        self.profile = data.profile.widened(self.profile) if self.profile else data.profile

    def require_vocabulary(self, vocabulary: Vocabulary) -> None:
        shape = self.config.model
        own = self.vocabulary.digest if self.vocabulary else shape.vocabulary_digest
        sizes = (shape.source_vocabulary, shape.target_vocabulary)
        fits = sizes == (len(vocabulary.source), len(vocabulary.target))
        if not fits or own not in (None, vocabulary.digest):
            raise InputError(
                "this data was cut into other pieces than the model knows: prepare it with the "
                "model's vocabulary, as in tfs2s.prepare(pairs, model)"
            )

    def train_step(self, *arguments: Any) -> Any:
        *backend_state, batch = arguments
        if self.config.training.r_drop:  # each pair twice, so that it meets two dropout masks
            batch = keras.tree.map_structure(each_row_twice, batch, none_is_leaf=False)
        return super().train_step(*backend_state, batch)

    def compute_loss(
        self,
        x: Any = None,
        y: Any = None,
        y_pred: Any = None,
        sample_weight: Any = None,
        training: bool = True,
    ) -> Tensor:
        loss = super().compute_loss(x, y, y_pred, sample_weight, training)
        if not (training and self.config.training.r_drop):
            return loss
        return loss + self.config.training.r_drop * TwinDivergence()(y, y_pred, sample_weight)


def suits_xla(model: keras.Model) -> bool:
    """On one device. Keras leaves XLA off where there is no GPU, but it is faster there too."""
    return getattr(getattr(model, "distribute_strategy", None), "num_replicas_in_sync", 1) == 1


def _on_logits(measure: Any) -> Any:
    """The same loss or metric, but not one that would take logits for probabilities."""
    name = measure if isinstance(measure, str) else getattr(measure, "__name__", "")
    if name.lower().replace("_", "") == "sparsecategoricalcrossentropy":
        return keras.losses.SparseCategoricalCrossentropy(from_logits=True)
    if isinstance(measure, _CROSSENTROPIES):
        settings = measure.get_config()
        if settings["from_logits"]:
            return measure
        if type(measure) not in _CROSSENTROPIES:
            raise ConfigError(f"the model gives logits: give {measure.name} from_logits=True")
        return type(measure).from_config(settings | {"from_logits": True})
    return measure
