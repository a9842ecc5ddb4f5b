"""UTF-8 in integer arithmetic."""

import numpy as np
import tensorflow as tf

from tfs2s.graph.rows import shift_left

# First bytes, the sequence's length, the marker to subtract, and the second byte's range.
_SEQUENCES = (
    (0x01, 0x7F, 1, 0x00, 0x00, 0xFF),
    (0xC2, 0xDF, 2, 0xC0, 0x80, 0xBF),
    (0xE0, 0xEF, 3, 0xE0, 0x80, 0xBF),
    (0xE0, 0xE0, 3, 0xE0, 0xA0, 0xBF),  # not overlong
    (0xED, 0xED, 3, 0xE0, 0x80, 0x9F),  # not a surrogate
    (0xF0, 0xF0, 4, 0xF0, 0x90, 0xBF),
    (0xF1, 0xF3, 4, 0xF0, 0x80, 0xBF),
    (0xF4, 0xF4, 4, 0xF0, 0x80, 0x8F),
)
_BY_FIRST_BYTE = np.zeros((4, 256), np.int32)
for _first, _last, *_facts in _SEQUENCES:
    _BY_FIRST_BYTE[:, _first : _last + 1] = np.array(_facts)[:, None]
_LENGTHS, _MARKERS, _LEAST_SECOND, _MOST_SECOND = _BY_FIRST_BYTE


def sequence_lengths(text: tf.Tensor) -> tf.Tensor:
    """For bytes [B, N]: the length of the well-formed character that starts at each, or 0."""
    lengths, second = tf.gather(_LENGTHS, text), shift_left(text)
    continues = (text >= 0x80) & (text < 0xC0)
    well_formed = (
        (second >= tf.gather(_LEAST_SECOND, text))
        & (second <= tf.gather(_MOST_SECOND, text))
        & (lengths - 2 <= _continuations_after_second(tf.cast(continues, tf.int32)))
    )
    return lengths * tf.cast(well_formed, tf.int32)


def decode(text: tf.Tensor, lengths: tf.Tensor) -> tf.Tensor:
    """The code point that starts at each byte, or 0."""
    codes = text - tf.gather(_MARKERS, text)
    for index in (1, 2, 3):
        codes = tf.where(lengths > index, codes * 64 + shift_left(text - 0x80, index), codes)
    return codes * tf.minimum(lengths, 1)


def encode(codes: tf.Tensor) -> tf.Tensor:
    """The bytes [B, N, 4] of code points [B, N], at the end of the four, after zeros."""
    extra = tf.reduce_sum(tf.cast(codes[..., None] >= [0x80, 0x800, 0x10000], tf.int32), axis=-1)
    markers = [[0, 0, 0, 0], [0, 0, 0xC0, 0x80], [0, 0xE0, 0x80, 0x80], [0xF0, 0x80, 0x80, 0x80]]
    radix = 64 * (2 - tf.minimum(extra, 1))  # a lone byte holds seven bits
    high = codes // radix
    digits = tf.stack([high // 4096, high // 64 % 64, high % 64, codes % radix], axis=-1)
    return digits + tf.gather(markers, extra)


def _continuations_after_second(continues: tf.Tensor) -> tf.Tensor:
    return shift_left(continues, 2) * (1 + shift_left(continues, 3))
