"""Joining letters with the accents after them, on code points."""

import numpy as np
import tensorflow as tf

from tfs2s.graph.rows import compact, shift_left, size_of
from tfs2s.graph.tables import CharacterTable, look_up
from tfs2s.vocabulary.normalization import PLANE, compositions

# Hangul's syllables are too many for the table, and follow from arithmetic.
_SYLLABLES, _INITIALS, _VOWELS, _FINALS = (
    range(0xAC00, 0xD7A4),
    range(0x1100, 0x1113),
    range(0x1161, 0x1176),
    range(0x11A7, 0x11C3),  # the first stands for none
)
_MOST_ACCENTS = 3  # on one letter, in polytonic Greek


class Composer:
    def __init__(self) -> None:
        pairs = {k: v for k, v in compositions().items() if ord(v) not in _SYLLABLES}
        firsts, accents = (
            {code: place for place, code in enumerate(sorted({ord(k[i]) for k in pairs}), start=1)}
            for i in range(2)
        )
        joined = np.zeros((len(firsts) + 1, len(accents) + 2), np.uint16)
        for pair, letter in pairs.items():
            joined[firsts[ord(pair[0])], accents[ord(pair[1])]] = ord(letter)
        self._columns, self._joined = joined.shape[1], joined.view(np.int16).ravel()
        self._firsts = CharacterTable(firsts)
        self._accents = CharacterTable(
            dict.fromkeys([*_VOWELS, *_FINALS], len(accents) + 1) | accents
        )

    def __call__(self, codes: tf.Tensor) -> tf.Tensor:
        """From code points [B, N] among zeros. Text with no loose accent skips the loop."""
        rounds = _MOST_ACCENTS * tf.minimum(tf.reduce_max(self._accents(codes)), 1)

        def join() -> tf.Tensor:
            return tf.while_loop(
                lambda left, _: left > 0,
                lambda left, text: (left - 1, tf.ensure_shape(self._join_once(text), codes.shape)),
                (rounds, codes),
            )[1]

        return tf.cond(rounds > 0, join, lambda: codes)  # LiteRT would plan even an idle loop

    def _join_once(self, codes: tf.Tensor) -> tf.Tensor:
        codes = compact(codes, codes > 0, size_of(codes, 1))
        following = shift_left(codes)
        place = self._firsts(codes) * self._columns + self._accents(following)
        joined = look_up(self._joined, place) % PLANE + _syllables(codes, following)
        taken = tf.pad(joined, [[0, 0], [1, 0]])[:, :-1] > 0
        return tf.where(taken, 0, tf.where(joined > 0, joined, codes))


def _syllables(codes: tf.Tensor, following: tf.Tensor) -> tf.Tensor:
    def among(values: tf.Tensor, span: range) -> tf.Tensor:
        return tf.cast((values >= span.start) & (values < span.stop), tf.int32)

    row = (codes - _INITIALS.start) * len(_VOWELS) + following - _VOWELS.start
    opened = among(codes, _INITIALS) * among(following, _VOWELS)
    is_open = tf.cast((codes - _SYLLABLES.start) % len(_FINALS) == 0, tf.int32)
    closed = among(codes, _SYLLABLES) * is_open * among(following, _FINALS[1:])
    return opened * (_SYLLABLES.start + row * len(_FINALS)) + closed * (
        codes + following - _FINALS.start
    )
