"""Dev BLEU of the averaged weights, during a run."""

import itertools
from collections.abc import Callable
from typing import Any

import keras
import numpy as np
from keras import ops

from tfs2s.data.prepare import TrainingData
from tfs2s.hypotheses import through_end
from tfs2s.layers.base import Tensor
from tfs2s.model import Seq2Seq
from tfs2s.vocabulary.profile import Profile
from tfs2s.vocabulary.special_ids import END, PAD

_MOST_CHARACTERS = 80_000  # of dev sources: enough to compare rounds, and a few seconds' work
_ROWS = 128
_WIDTH_STEP = 16  # few shapes, since JAX compiles for each


class Validator:
    """Keeps a float32 twin of the model, so that measuring never disturbs the training."""

    def __init__(self, data: TrainingData, twin: Seq2Seq) -> None:
        self._data = data
        self._twin = twin
        self._greedy = _compiled(_Greedy(self._twin, data.profile))
        shuffled = [
            data.dev_pairs[i] for i in np.random.default_rng(0).permutation(len(data.dev_pairs))
        ]
        before = itertools.accumulate((len(source) for source, _ in shuffled), initial=0)
        pairs = [p for p, n in zip(shuffled, before, strict=False) if n < _MOST_CHARACTERS]
        sources = data.vocabulary.source_ids([source for source, _ in pairs])
        rows = sorted(zip(sources, pairs, strict=True), key=lambda row: len(row[0]))
        self.references = [pair[1] for _, pair in rows]
        self._sources = [ids for ids, _ in rows]

    def outputs(self, weights: dict[str, np.ndarray]) -> list[str]:
        """The greedy translation for each of `references`."""
        self._twin.assign_weights(weights)
        found = []
        for start in range(0, len(self._sources), _ROWS):
            sources = self._sources[start : start + _ROWS]
            width = len(sources[-1]) + -len(sources[-1]) % _WIDTH_STEP
            batch = keras.utils.pad_sequences(sources, width, padding="post", value=PAD)
            for source, ids in zip(sources, np.asarray(self._greedy(batch)), strict=True):
                found.append(
                    through_end(ids[: self._data.profile.output_cap(len(source))].tolist())
                )
        return (
            [text.strip() for text in self._data.vocabulary.target.decode(found)] if found else []
        )


class _Greedy(keras.Model):
    """Greedy search in `keras.ops`, for hosts that train without TensorFlow's searches."""

    def __init__(self, model: Seq2Seq, profile: Profile) -> None:
        super().__init__(name="greedy", dtype="float32")
        self.model = model
        self._ratio, self._longest = profile.length_ratio, profile.max_target_tokens
        self.built = True

    def call(self, source: Tensor) -> Tensor:
        memory, state = self.model.encode(source)
        rows, width = ops.shape(source)
        cap = ops.minimum(ops.cast(width, "float32") * self._ratio + _WIDTH_STEP, self._longest)

        def goes_on(position: Tensor, previous: Tensor, ids: Tensor, state: Any) -> Tensor:
            return (ops.cast(position, "float32") < cap) & ops.any(ops.all(ids != END, axis=1))

        def advance(position: Tensor, previous: Tensor, ids: Tensor, state: Any) -> tuple:
            logits, state, _ = self.model.step(previous, state, memory)
            best = ops.cast(ops.argmax(logits, axis=-1), "int32")
            return (
                position + 1,
                best,
                ops.where(ops.arange(self._longest) == position, best, ids),
                state,
            )

        first = ops.full((rows, 1), self.model.start_id, "int32")
        empty = ops.full((rows, self._longest), PAD, "int32")
        return ops.while_loop(goes_on, advance, (ops.convert_to_tensor(0), first, empty, state))[2]


def _compiled(greedy: _Greedy) -> Callable[[np.ndarray], Tensor]:
    if keras.backend.backend() != "tensorflow":
        return greedy.predict_on_batch
    import tensorflow as tf

    # One trace serves every shape, and a strategy does not repeat the batch on each device.
    ids = tf.TensorSpec([None, None], tf.int32)
    return tf.function(greedy.call, input_signature=[ids], autograph=False)


def averaged_weights(model: Seq2Seq) -> dict[str, np.ndarray]:
    averages = (v for v in model.optimizer.variables if v.name.endswith("average"))
    by_id = dict(zip(map(id, model.trainable_variables), averages, strict=False))
    return {name: by_id.get(id(w), w).numpy() for name, w in model.named_weights().items()}
