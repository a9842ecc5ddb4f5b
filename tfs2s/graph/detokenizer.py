"""From target ids to UTF-8 bytes."""

import numpy as np
import tensorflow as tf

from tfs2s.graph import utf8
from tfs2s.graph.rows import Size, compact, scatter, size_of
from tfs2s.graph.tables import look_up
from tfs2s.vocabulary.normalization import SPACE_MARK
from tfs2s.vocabulary.special_ids import FIRST_BYTE, FIRST_PIECE
from tfs2s.vocabulary.vocabulary import Vocabulary


class Detokenizer:
    """Special tokens and control bytes spell nothing, so a target is always one line."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        pieces = vocabulary.pieces()[1][FIRST_PIECE:]
        spellings = [b""] * (FIRST_BYTE + 32) + [bytes([byte]) for byte in range(32, 256)]
        spellings += [piece.replace(SPACE_MARK, " ").encode() for piece in pieces]
        self._bytes = np.frombuffer(b"".join(spellings), np.uint8)
        self._lengths = np.array(list(map(len, spellings)), np.int32)
        self._starts = self._lengths.cumsum(dtype=np.int32) - self._lengths

    def byte_counts(self, ids: tf.Tensor) -> tf.Tensor:
        return tf.reduce_sum(tf.gather(self._lengths, ids), axis=-1)

    def __call__(self, ids: tf.Tensor, width: Size) -> tf.Tensor:
        """From ids [B, L] to valid UTF-8 [B, width], padded with zeros."""
        lengths = tf.gather(self._lengths, ids)
        places = tf.cumsum(lengths, axis=1, exclusive=True)
        # Within a piece, every byte is the same distance from its place in the table.
        distances = tf.gather(self._starts, ids) - places
        changes = distances - tf.pad(distances, [[0, 0], [1, 0]])[:, :-1]
        positions = tf.range(width)
        written = tf.cast(positions < tf.reduce_sum(lengths, axis=1, keepdims=True), tf.int32)
        indices = (positions + tf.cumsum(scatter(changes, places, width), axis=1)) * written
        return _well_formed(look_up(self._bytes, indices) * written)


def _well_formed(text: tf.Tensor) -> tf.Tensor:
    """Drop the leading spaces, and bytes that the model spelled out but that form no character."""
    lengths = utf8.sequence_lengths(text)
    covered = tf.cumsum(lengths, axis=1) - tf.cumsum(_ends(lengths), axis=1, exclusive=True)
    begun = tf.cumsum(lengths * tf.cast(text != ord(" "), tf.int32), axis=1)
    return compact(text, tf.minimum(covered, begun) > 0, size_of(text, 1))


def _ends(lengths: tf.Tensor) -> tf.Tensor:
    """Each character's length, moved to its last byte."""
    width = size_of(lengths, 1)
    return scatter(lengths, tf.range(width) + tf.maximum(lengths - 1, 0), width)
