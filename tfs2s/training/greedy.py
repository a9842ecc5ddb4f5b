"""Greedy translation in `keras.ops`, for hosts that train without TensorFlow's searches."""

from collections.abc import Callable, Sequence
from typing import Any

import keras
import numpy as np
from keras import ops

from tfs2s.hypotheses import through_end
from tfs2s.layers.base import Tensor
from tfs2s.model import Seq2Seq
from tfs2s.vocabulary.profile import Profile
from tfs2s.vocabulary.special_ids import END, PAD
from tfs2s.vocabulary.vocabulary import Vocabulary

_WIDTH_STEP = 16  # few shapes, since JAX compiles for each


class GreedyTranslator:
    """Runs the model with its weights as they are at each call, on `rows` sentences at once."""

    def __init__(self, model: Seq2Seq, vocabulary: Vocabulary, profile: Profile, rows: int) -> None:
        self._search = _compiled(_Greedy(model, profile))
        self._vocabulary, self._profile, self._rows = vocabulary, profile, rows

    def __call__(self, texts: Sequence[str]) -> list[str]:
        sources = self._vocabulary.source_ids(texts)
        order = np.argsort(list(map(len, sources)), kind="stable")
        found: list[list[int]] = [[]] * len(sources)
        for start in range(0, len(order), self._rows):
            # The last batch repeats its sentences, to keep the shape.
            batch = np.resize(order[start : start + self._rows], min(self._rows, len(order)))
            rows = [sources[index] for index in batch]
            longest = max(map(len, rows))
            width = longest + -longest % _WIDTH_STEP
            padded = keras.utils.pad_sequences(rows, width, padding="post", value=PAD)
            for index, ids in zip(batch, np.asarray(self._search(padded)), strict=True):
                cap = self._profile.output_cap(len(sources[index]))
                found[index] = through_end(ids[:cap].tolist())
        return [text.strip() for text in self._vocabulary.target.decode(found)] if found else []


class _Greedy(keras.Model):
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
