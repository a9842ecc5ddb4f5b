"""The sequence-to-sequence model."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any, Self

import keras
import numpy as np
from keras import ops

from tfs2s.config import Config
from tfs2s.errors import ConfigError
from tfs2s.layers.attention import Attention
from tfs2s.layers.base import Tensor, parameters_of
from tfs2s.layers.decoder import Decoder, Memory, with_beam_axis, without_beam_axis
from tfs2s.layers.dropout import Dropout
from tfs2s.layers.embedding import Embeddings
from tfs2s.layers.encoder import Encoder, read_source
from tfs2s.layers.initialization import favour_the_source
from tfs2s.layers.padding_mask import PaddingMask
from tfs2s.layers.scan import Pass, Scan, State, keras_scan
from tfs2s.model.fitting import Fitting
from tfs2s.model.precision import all_layers, set_policy
from tfs2s.vocabulary.special_ids import END, PAD, START


@keras.saving.register_keras_serializable("tfs2s")
class Seq2Seq(Fitting):
    """An encoder and a decoder, shaped by the config that `tfs2s.prepare` completes.

    Training runs `call`, and every search runs `encode` and then `step`. Both go through `encode`
    and `logits`, so a subclass that overrides only those two trains what it exports.

    Args:
        config: The `config` of what `tfs2s.prepare` returned.
        attention: An `Attention` to use in place of the configured one. Each further decoder
            block gets a fresh layer of the same class and arguments.
        encoder: Any layer from embedded tokens [batch, time, embedding_size] to outputs
            [batch, time, encoder_units], or to those and a final state. It is given the mask if
            its `call` takes one.
        **kwargs: Those of any Keras model, such as `dtype`.
    """

    def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
        """Note the constructor's arguments, so that a subclass needs no `get_config`."""
        model = super().__new__(cls, *arguments, **keywords)
        names = list(parameters_of(cls.__init__).values())[1:]
        positional = ["config" if each.kind is each.VAR_POSITIONAL else each.name for each in names]
        given = dict(zip(positional, arguments, strict=False)) | keywords
        object.__setattr__(model, "_made_with", SimpleNamespace(arguments=given))  # not tracked
        return model

    def __init__(
        self,
        config: Config | Mapping[str, Any],
        attention: Attention | None = None,
        encoder: keras.layers.Layer | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.config = config if isinstance(config, Config) else Config.load(settings=config)
        shape, policy = self.config.model, self.dtype_policy
        _require_usable(self.config, attention, encoder)
        self.start_id = END if shape.start_token == "end" else START
        self.embeddings = Embeddings(
            shape.source_vocabulary or 0,
            shape.target_vocabulary or 0,
            shape.embedding_width,
            shape.width,
            self.config.vocabulary.joint,
            shape.tie_output,
            name="embeddings",
            dtype=policy,
        )
        self.dropout = Dropout(shape.dropout or 0.0, name="dropout", dtype=policy)
        self.encoder = encoder or Encoder(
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
        self.decoder = Decoder(shape, attention, name="decoder", dtype=policy)
        for part in (self.encoder, self.decoder):
            set_policy(part, policy)
        self.padding_mask = PaddingMask(name="padding_mask", dtype="float32")
        self.seeds = keras.random.SeedGenerator()
        self.steps_taken = self.add_weight(
            (), "zeros", "int32", trainable=False, aggregation="only_first_replica", name="steps"
        )
        for part in (self.dropout, *([] if encoder else [self.encoder]), self.decoder):
            part.build((None, None, shape.embedding_width))
        favour_the_source(None if encoder else self.encoder, self.decoder)
        own_parts = [
            *(self.decoder.attentions if attention else []),
            *([encoder] if encoder else []),
        ]
        own = {id(weight) for part in own_parts for weight in part.weights}
        scope = self.embeddings.output_bias.path.removesuffix("embeddings/bias")
        self._stock_names = SimpleNamespace(
            by_id={id(w): w.path.removeprefix(scope) for w in self.weights if id(w) not in own}
        )
        self.supports_masking = True
        self.built = True

    def call(self, inputs: tuple[Tensor, Tensor], training: bool = False) -> Tensor:
        """The logits of each target token, given the source and the target tokens before it.

        Args:
            inputs: `(source, target)`, both ids [batch, time] that are padded on the right with 0.
            training: Whether dropout acts.

        Returns:
            Logits [batch, target time, vocabulary].
        """
        source, target = (ops.cast(ids, "int32") for ids in inputs)
        memory, state = self.encode(source, training=training)
        previous = ops.pad(target[:, :-1], ((0, 0), (1, 0)), constant_values=self.start_id)
        recipe = self.config.training
        if training and (recipe.teacher_forcing < 1 or recipe.teacher_forcing_end is not None):
            previous = self._mix_in_predictions(previous, state, memory)
        embedded = self.dropout(self.embeddings.target(previous), training=training)
        features = self.decoder.read(embedded, state, memory, training)
        return self.padding_mask((self.logits(features, training=training), target))

    def encode(
        self, source: Tensor, scan: Scan = keras_scan, training: bool = False
    ) -> tuple[Memory, State]:
        """Read the source.

        Args:
            source: Ids [batch, time].
            scan: The loop over time, which an override passes on. Training and searches each bring
                the one that is fastest for them.
            training: Whether dropout acts.

        Returns:
            The memory, and the first state for `step`: a tuple of [batch, 1, units].
        """
        mask = ops.not_equal(source, PAD)
        embedded = self.dropout(self.embeddings.source(source), training=training)
        outputs, final_states = read_source(self.encoder, embedded, mask, scan, training)
        return self.decoder.start(outputs, mask, final_states)

    def step(
        self, previous: Tensor, state: State, memory: Memory
    ) -> tuple[Tensor, State, Tensor | None]:
        """Advance every hypothesis of a search by one token.

        Args:
            previous: The ids that were last written, [batch, beams].
            state: A tuple of [batch, beams, units].
            memory: What `encode` gave.

        Returns:
            The next logits [batch, beams, vocabulary], the new state, and the attention [batch,
            beams, source time] or None.
        """
        features, state, weights = self.decoder.step(
            self.embeddings.target(previous), state, memory
        )
        return self.logits(features, training=False), state, weights

    def logits(self, features: Tensor, training: bool = False) -> Tensor:
        """The output layer.

        Args:
            features: The decoder's output [batch, n, units]. `n` counts time steps in training and
                beams in a search, so treat each one alone.
            training: Whether dropout acts.

        Returns:
            Logits [batch, n, vocabulary], in float32.
        """
        return self.embeddings.logits(features)

    def compute_metrics(self, x: Any, y: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        # On JAX, the mask does not survive taking the gradient.
        return super().compute_metrics(x, y, self.padding_mask((y_pred, x[1])), sample_weight)

    def compute_output_shape(self, input_shape: Any) -> tuple:
        return (*input_shape[1], self.config.model.target_vocabulary)

    def build_own_layers(self) -> None:
        """Run once, if a layer is still waiting for its first call to make its weights."""
        if not all(layer.built for layer in all_layers(self)):
            ids = np.full((1, 2), END, "int32")
            self((ids, ids))

    def named_weights(self) -> dict[str, keras.Variable]:
        """Every weight, frozen or not. Those of a user's own layers are numbered in order."""
        self.build_own_layers()
        names, weights = self._stock_names.by_id, self.weights
        stock = {names[id(w)]: w for w in weights if id(w) in names and w is not self.steps_taken}
        own = (weight for weight in weights if id(weight) not in names)
        return stock | {f"own/{index}": weight for index, weight in enumerate(own)}

    def weight_values(self) -> dict[str, np.ndarray]:
        return {name: weight.numpy() for name, weight in self.named_weights().items()}

    def assign_weights(self, values: Mapping[str, np.ndarray]) -> None:
        weights = self.named_weights()
        if odd := weights.keys() ^ values.keys():
            raise ValueError(f"the model and the stored weights differ in {min(odd)}")
        for name, weight in weights.items():
            weight.assign(np.asarray(values[name], weight.dtype))

    def get_config(self) -> dict[str, Any]:
        given = self._made_with.arguments
        parameters = parameters_of(type(self).__init__).values()
        takes_more = any(each.kind is each.VAR_KEYWORD for each in parameters)
        return {
            **(super().get_config() if takes_more else {}),
            **{
                name: self.config.model_dump(mode="json")
                if isinstance(value, Config) or name == "config"
                else keras.saving.serialize_keras_object(value)
                for name, value in given.items()
                if not (takes_more and name in ("name", "dtype", "trainable"))
            },
        }

    @classmethod
    def from_config(cls, config: dict[str, Any], custom_objects: Any = None) -> Self:
        def restored(value: Any) -> Any:
            if isinstance(value, dict) and {"model", "training", "vocabulary"} <= value.keys():
                return Config.load(settings=value)
            return keras.saving.deserialize_keras_object(value, custom_objects)

        model = cls(**{name: restored(value) for name, value in config.items()})
        model.build_own_layers()
        return model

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


def _require_usable(config: Config, attention: Any, encoder: Any) -> None:
    shape = config.model
    rules = (
        (
            shape.source_vocabulary and shape.target_vocabulary,
            "model.source_vocabulary and model.target_vocabulary are not set: "
            "use the config of tfs2s.prepare(pairs)",
        ),
        (
            attention is None or isinstance(attention, Attention),
            "attention must be an instance of a subclass of tfs2s.layers.Attention",
        ),
        (
            attention is None or shape.has_attention,
            f"model.context={shape.context} has no place for an attention layer",
        ),
        (
            encoder is None or isinstance(encoder, keras.layers.Layer),
            "encoder must be an instance of a Keras layer",
        ),
        (
            encoder is None or isinstance(encoder, Encoder) or shape.hand_over != "layers",
            "model.hand_over=layers needs an encoder that is a tfs2s.layers.Encoder",
        ),
    )
    for holds, message in rules:
        if not holds:
            raise ConfigError(message)
