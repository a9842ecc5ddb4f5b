"""Subword sampling that follows a seed. (SentencePiece's own sampling in TensorFlow ignores it.)"""

import numpy as np
import sentencepiece
import tensorflow as tf

from tfs2s.text.sentencepiece_proto import ModelProto
from tfs2s.text.special_ids import FIRST_PIECE, PAD

_ALPHA = 0.3
_CHOICES = 6
_MOST_PARTS = 4


class PieceSampler:
    """Redraws each piece from its own best segmentations, in proportion to their P^α."""

    def __init__(self, serialized_model: bytes) -> None:
        model = ModelProto.FromString(serialized_model)
        model.normalizer_spec.Clear()
        model.normalizer_spec.add_dummy_prefix = False
        model.normalizer_spec.remove_extra_whitespaces = False
        processor = sentencepiece.SentencePieceProcessor(model_proto=model.SerializeToString())
        scores = np.array([piece.score for piece in model.pieces])

        parts = np.full((len(scores), _CHOICES, _MOST_PARTS), PAD, np.int32)
        parts[:, 0, 0] = np.arange(len(scores))
        logits = np.full((len(scores), _CHOICES), -np.inf, np.float32)
        logits[:, 0] = 0
        for index in range(FIRST_PIECE, len(scores)):
            splits = processor.nbest_encode(model.pieces[index].piece, nbest_size=_CHOICES)
            usable = [s for s in splits if 1 < len(s) <= _MOST_PARTS and min(s) >= FIRST_PIECE]
            for choice, split in enumerate(usable[: _CHOICES - 1], start=1):
                parts[index, choice, : len(split)] = split
                logits[index, choice] = _ALPHA * (scores[split].sum() - scores[index])
        self._parts = tf.constant(parts)
        self._logits = tf.constant(logits)

    def __call__(self, ids: tf.RaggedTensor, width: tf.Tensor, seed: tf.Tensor) -> tf.RaggedTensor:
        """Resample each row of `ids` that would still fit in `width`."""
        choices = tf.random.stateless_categorical(
            tf.gather(self._logits, ids.values), 1, seed, tf.int32
        )
        parts = tf.gather_nd(self._parts, tf.concat([ids.values[:, None], choices], axis=1))
        rows = tf.cast(ids.value_rowids(), tf.int32)
        lengths = tf.math.unsorted_segment_sum(
            tf.math.count_nonzero(parts, axis=1, dtype=tf.int32), rows, ids.nrows()
        )
        unsplit = tf.pad(ids.values[:, None], [[0, 0], [0, _MOST_PARTS - 1]])
        parts = tf.where(tf.gather(lengths <= width, rows)[:, None], parts, unsplit)
        kept = tf.where(parts != PAD)
        return tf.RaggedTensor.from_value_rowids(
            tf.gather_nd(parts, kept), tf.gather(ids.value_rowids(), kept[:, 0]), ids.nrows()
        )
