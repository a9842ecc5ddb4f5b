"""The sequence-to-sequence model."""

from collections.abc import Mapping
from typing import Any

import keras
import numpy as np
from keras import ops

from tfs2s.config import Config
from tfs2s.errors import ConfigError
from tfs2s.layers.base import Tensor
from tfs2s.layers.decoder import Decoder, Memory, with_beam_axis, without_beam_axis
from tfs2s.layers.dropout import Dropout
from tfs2s.layers.embedding import Embeddings
from tfs2s.layers.encoder import Encoder
from tfs2s.layers.losses import SmoothedCrossentropy, TwinDivergence, each_row_twice
from tfs2s.layers.optimizers import optimizer_for
from tfs2s.layers.padding_mask import PaddingMask
from tfs2s.layers.scan import Pass, Scan, State, keras_scan
from tfs2s.vocabulary.special_ids import END, PAD, START


@keras.saving.register_keras_serializable("tfs2s")
class Seq2Seq(keras.Model):
    """An encoder and a decoder, shaped by the config that `tfs2s.prepare` completes.

    `model((source, target))` takes ids [batch, time], padded on the right with 0, and gives the
    logits [batch, time, vocabulary] of each target token given those before it. A dataset for
    `fit` yields `((source, target), target)`.
    """

    def __init__(self, config: Config | Mapping[str, Any], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.config = config if isinstance(config, Config) else Config.load(settings=config)
        shape, policy = self.config.model, self.dtype_policy
        if shape.source_vocabulary is None or shape.target_vocabulary is None:
            raise ConfigError(
                "model.source_vocabulary and model.target_vocabulary are not set: "
                "use the config of tfs2s.prepare(pairs)"
            )
        self.start_id = END if shape.start_token == "end" else START
        self.embeddings = Embeddings(
            shape.source_vocabulary,
            shape.target_vocabulary,
            shape.embedding_width,
            shape.width,
            self.config.vocabulary.joint,
            shape.tie_output,
            name="embeddings",
            dtype=policy,
        )
        self.dropout = Dropout(shape.dropout or 0.0, name="dropout", dtype=policy)
        self.encoder = Encoder(
            shape.encoder_width,
            shape.encoder_layers or 1,
            shape.cell,
            shape.bidirectional,
            shape.reverse_source,
            shape.feed_forward_width,
            shape.dropout or 0.0,
            name="encoder",
            dtype=policy,
        )
        self.decoder = Decoder(shape, name="decoder", dtype=policy)
        self.padding_mask = PaddingMask(name="padding_mask", dtype="float32")
        self.seeds = keras.random.SeedGenerator()
        self.steps_taken = self.add_weight(
            (), "zeros", "int32", trainable=False, aggregation="only_first_replica", name="steps"
        )
        for part in (self.dropout, self.encoder, self.decoder):
            part.build((None, None, shape.embedding_width))
        self.supports_masking = True
        self.built = True

    def call(self, inputs: tuple[Tensor, Tensor], training: bool = False) -> Tensor:
        source, target = (ops.cast(ids, "int32") for ids in inputs)
        memory, state = self.encode(source, training=training)
        previous = ops.pad(target[:, :-1], ((0, 0), (1, 0)), constant_values=self.start_id)
        recipe = self.config.training
        if training and (recipe.teacher_forcing < 1 or recipe.teacher_forcing_end is not None):
            previous = self._mix_in_predictions(previous, state, memory)
        embedded = self.dropout(self.embeddings.target(previous), training=training)
        logits = self.embeddings.logits(self.decoder.read(embedded, state, memory, training))
        return self.padding_mask((logits, target))

    def encode(
        self, source: Tensor, scan: Scan = keras_scan, training: bool = False
    ) -> tuple[Memory, State]:
        """Read source ids [batch, time]; return the memory and the first state for `step`."""
        mask = ops.not_equal(source, PAD)
        embedded = self.dropout(self.embeddings.source(source), training=training)
        outputs, final_states = self.encoder.read(embedded, mask, scan, training)
        return self.decoder.start(outputs, mask, final_states)

    def step(
        self, previous: Tensor, state: State, memory: Memory
    ) -> tuple[Tensor, State, Tensor | None]:
        """From ids [batch, beams], give the next logits, the new state and the attention."""
        features, state, weights = self.decoder.step(
            self.embeddings.target(previous), state, memory
        )
        return self.embeddings.logits(features), state, weights

    def compile(self, optimizer: Any = None, loss: Any = None, **options: Any) -> None:
        """As in Keras, with the recipe's optimizer (at a constant rate) and loss as defaults."""
        recipe = self.config.training
        optimizer = optimizer or self.recipe_optimizer((recipe.learning_rate or 0.003) / 2)
        if loss is None:
            loss = SmoothedCrossentropy(recipe.label_smoothing)
        elif loss == "sparse_categorical_crossentropy":  # by name, it would expect probabilities
            loss = SmoothedCrossentropy()
        # Keras leaves XLA off where there is no GPU, but it is the faster way there too.
        replicas = getattr(getattr(self, "distribute_strategy", None), "num_replicas_in_sync", 1)
        super().compile(optimizer=optimizer, loss=loss, **{"jit_compile": replicas == 1, **options})

    def compile_from_config(self, config: dict[str, Any]) -> None:
        """Keras leaves this to any model with a `compile` of its own."""
        self.compile(**keras.saving.deserialize_keras_object(config))
        self.optimizer.build(self.trainable_variables)

    def recipe_optimizer(self, learning_rate: Any, **options: Any) -> keras.optimizers.Optimizer:
        return optimizer_for(self.config.training, self, learning_rate, **options)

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

    def compute_metrics(self, x: Any, y: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        # On JAX, the mask does not survive taking the gradient.
        return super().compute_metrics(x, y, self.padding_mask((y_pred, x[1])), sample_weight)

    def compute_output_shape(self, input_shape: Any) -> tuple:
        return (*input_shape[1], self.config.model.target_vocabulary)

    def named_weights(self) -> dict[str, keras.Variable]:
        """Every learned weight, under a name that depends on the config alone."""
        scope = self.embeddings.output_bias.path.removesuffix("embeddings/bias")
        return {weight.path.removeprefix(scope): weight for weight in self.trainable_weights}

    def weight_values(self) -> dict[str, np.ndarray]:
        return {name: weight.numpy() for name, weight in self.named_weights().items()}

    def assign_weights(self, values: Mapping[str, np.ndarray]) -> None:
        for name, weight in self.named_weights().items():
            weight.assign(np.asarray(values[name], "float32"))

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "config": self.config.model_dump(mode="json")}

    def _mix_in_predictions(self, previous: Tensor, state: State, memory: Memory) -> Tensor:
        """Choose each decoder input: the reference token, or the model's own last prediction.

        A prediction has no gradient, so this pass only picks inputs for the usual one.
        """
        state, memory = keras.tree.map_structure(ops.stop_gradient, (state, memory))
        forced = keras.random.uniform(ops.shape(previous), seed=self.seeds) < self._forcing_ratio()
        offers = ops.cast(ops.where(forced, previous, -1), "float32")[..., None]

        def step(offer: Tensor, carried: State) -> tuple[Tensor, State]:
            chosen = ops.where(offer >= 0, offer, carried[0])
            logits, state, _ = self.step(
                ops.cast(chosen, "int32"), with_beam_axis(carried[1:]), memory
            )
            prediction = ops.cast(ops.argmax(logits, axis=-1), "float32")
            return chosen, (prediction, *without_beam_axis(state))

        first = (ops.cast(previous[:, :1], "float32"), *without_beam_axis(state))
        chosen, _ = keras_scan([Pass(step, offers, first)], None)[0]
        return ops.cast(ops.stop_gradient(chosen[..., 0]), "int32")

    def _forcing_ratio(self) -> Tensor:
        recipe = self.config.training
        if recipe.teacher_forcing_end is None:
            return recipe.teacher_forcing
        elapsed = ops.cast(self.steps_taken, "float32") / (recipe.teacher_forcing_steps or 1000)
        self.steps_taken.assign_add(1)
        change = recipe.teacher_forcing_end - recipe.teacher_forcing
        return recipe.teacher_forcing + change * ops.minimum(elapsed, 1.0)
