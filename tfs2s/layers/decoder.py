"""The recurrent decoder, in all its configurations."""

from typing import Any, NamedTuple

import keras
from keras import ops

from tfs2s.config import ModelConfig
from tfs2s.errors import ConfigError
from tfs2s.layers.attention import Attention, SourceKeys
from tfs2s.layers.bahdanau_attention import BahdanauAttention
from tfs2s.layers.base import Layer, Shape, Tensor, normalize
from tfs2s.layers.cell import Cell, CellState
from tfs2s.layers.decoder_layer import DecoderLayer, Recur
from tfs2s.layers.luong_attention import LuongAttention
from tfs2s.layers.scan import Pass, State, keras_scan


class Memory(NamedTuple):
    """What the decoder knows of the source. It stays the same through a search."""

    sources: tuple[SourceKeys, ...]  # one for each attention layer
    summary: tuple[Tensor, ...]  # empty, or the fixed context [batch, 1, width]


class Decoder(Layer):
    """Turns embedded target tokens into the features that the output layer reads.

    Its state is a flat tuple of [batch, beams, units] tensors: each layer's cell state, then the
    previous output if there is input feeding.
    """

    def __init__(
        self, config: ModelConfig, attention: Attention | None = None, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.config = config
        policy = self.dtype_policy
        self.stack = [
            DecoderLayer(
                config, _for_block(config, attention, index), name=f"layer_{index}", dtype=policy
            )
            for index in range(config.decoder_layers or 1)
        ]
        self.dropout = self.dropout_layer(config.dropout or 0.0)
        self.attention: Any = None
        if attention and not config.blocks:
            self.attention = attention
        elif config.context == "bahdanau":
            self.attention = BahdanauAttention(
                config.attention_units or config.width, name="attention", dtype=policy
            )
        elif config.context == "luong" and not config.blocks:
            self.attention = LuongAttention(
                config.score, config.heads, name="attention", dtype=policy
            )

    @property
    def attentions(self) -> list[Attention]:
        in_blocks = [layer.attention for layer in self.stack if layer.is_block]
        return in_blocks or ([self.attention] if self.attention else [])

    def build(self, input_shape: Shape) -> None:
        config = self.config
        units, source_width = config.width, config.encoder_width
        extra_input = source_width if config.context in ("fixed", "bahdanau") else 0
        width = input_shape[-1] + extra_input + (units if config.input_feeding else 0)
        for layer in self.stack:
            layer.build((None, None, width))
            width = units
        if self.attention is not None and not self.attention.built:
            self.attention.build((None, None, units), (None, None, source_width))
        if config.context == "fixed":
            self.summarize = self.dense("summarize", source_width, source_width, activation="tanh")
        if config.blocks:
            self.gain = self.add_weight((units,), "ones", name="gain")
        elif config.context == "luong":
            self.combine = self.dense("combine", units + source_width, units, activation="tanh")
        handed = {"none": 0, "top": 1, "layers": len(self.stack)}[config.hand_over]
        bridged = handed * self.stack[0].cell.state_count if source_width != units else 0
        self.bridges = [self.dense(f"bridge_{i}", source_width, units) for i in range(bridged)]

    def start(
        self, outputs: Tensor, mask: Tensor, final_states: list[CellState]
    ) -> tuple[Memory, State]:
        """Turn what the encoder gave into the memory and the first state, with one beam."""
        config, batch = self.config, ops.shape(outputs)[0]
        if outputs.shape[-1] != config.encoder_width:
            raise ConfigError(
                f"the encoder's outputs are {outputs.shape[-1]} wide, and model.encoder_units "
                f"(or model.units) is {config.encoder_width}"
            )
        sources = tuple(each.prepare(outputs, mask) for each in self.attentions)
        summary: tuple[Tensor, ...] = ()
        if config.context == "fixed":
            summary = with_beam_axis((self.summarize(final_states[-1][0]),))

        handed = {"none": [], "top": final_states[-1:], "layers": final_states}[config.hand_over]
        count = self.stack[0].cell.state_count  # the encoder's cell may have another
        state = [part for final in handed for part in with_beam_axis((final * count)[:count])]
        if self.bridges:
            state = [bridge(part) for bridge, part in zip(self.bridges, state, strict=True)]
        for layer in self.stack[len(handed) :]:
            state += layer.cell.zero_state(batch, 1)
        if config.input_feeding:
            state.append(ops.zeros((batch, 1, config.width), self.compute_dtype))
        return Memory(sources, summary), tuple(state)

    def step(self, x: Tensor, state: State, memory: Memory) -> tuple[Tensor, State, Tensor | None]:
        """Advance every beam of `x` [batch, beams, width]; return features, state and attention."""
        return self._advance(x, state, memory, Cell.step, training=False)

    def read(self, x: Tensor, state: State, memory: Memory, training: bool) -> Tensor:
        """Return the features of every step of `x` [batch, time, width]."""
        if self.config.context == "bahdanau" or self.config.input_feeding:
            features = self._read_step_by_step(x, state, memory)
        else:  # attention does not feed the recurrence, so it runs once over all steps
            features, _, _ = self._advance(x, state, memory, _along_time, training)
        return features if self.config.blocks else self.dropout(features, training=training)

    def _read_step_by_step(self, x: Tensor, state: State, memory: Memory) -> Tensor:
        def step(inputs: Tensor, state: State) -> tuple[Tensor, State]:
            features, state, _ = self.step(inputs[:, None], with_beam_axis(state), memory)
            return features[:, 0], without_beam_axis(state)

        return keras_scan([Pass(step, x, without_beam_axis(state))], None)[0][0]

    def _advance(
        self, x: Tensor, state: State, memory: Memory, recur: Recur, training: bool
    ) -> tuple[Tensor, State, Tensor | None]:
        config, count, weights = self.config, self.stack[0].cell.state_count, None
        states = [state[i * count : (i + 1) * count] for i in range(len(self.stack))]
        if config.context == "bahdanau":
            context, weights = self.attention.attend(states[-1][0], memory.sources[0])
            x = ops.concatenate([x, context], axis=-1)
        elif config.context == "fixed":
            x = ops.concatenate([x, memory.summary[0] + ops.zeros_like(x[..., :1])], axis=-1)
        elif config.input_feeding:
            x = ops.concatenate([x, state[-1]], axis=-1)

        for index, layer in enumerate(self.stack):
            source = memory.sources[index] if layer.is_block else None
            if index and not layer.is_block:
                x = layer.dropout(x, training=training)
            x, states[index], attended = layer.advance(x, states[index], source, recur, training)
            weights = weights if attended is None else attended

        if config.blocks:
            x = normalize(x, self.gain)
        elif config.context == "luong":
            context, weights = self.attention.attend(x, memory.sources[0])
            x = self.combine(ops.concatenate([x, context], axis=-1))
        return x, (*keras.tree.flatten(states), *([x] if config.input_feeding else [])), weights


def _for_block(config: ModelConfig, attention: Attention | None, index: int) -> Attention | None:
    if not (attention and config.blocks):
        return None
    if index == 0:
        return attention
    settings = attention.get_config()
    return type(attention).from_config({key: settings[key] for key in settings if key != "name"})


def with_beam_axis(state: State) -> State:
    return tuple(ops.expand_dims(part, 1) for part in state)


def without_beam_axis(state: State) -> State:
    return tuple(part[:, 0] for part in state)


def _along_time(cell: Cell, projected: Tensor, state: CellState) -> tuple[Tensor, CellState]:
    return keras_scan([Pass(cell.step, projected, without_beam_axis(state))], None)[0]
