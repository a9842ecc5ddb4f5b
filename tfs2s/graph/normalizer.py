"""The source's normalisation, as the vocabulary defines it, on code points."""

import sentencepiece
import tensorflow as tf

from tfs2s.graph.composer import Composer
from tfs2s.graph.rows import compact, scatter, size_of
from tfs2s.graph.tables import CharacterTable
from tfs2s.vocabulary.normalization import letter_classes
from tfs2s.vocabulary.sentencepiece_proto import ModelProto

SPACE = ord(" ")
_MARK = 1  # in the tables: a character to delete, or a letter that is not a capital


class Normalizer:
    def __init__(self, model: bytes, folds_capitals: bool, composes: bool) -> None:
        self._compose = Composer() if composes else None
        rules = []
        if ModelProto.FromString(model).normalizer_spec.precompiled_charsmap:
            rules = sentencepiece.SentencePieceNormalizer(model_proto=model).Decompile()
        self._rules = CharacterTable({ord(a): ord(b) if b else _MARK for a, b in rules})
        self._letters = None
        if folds_capitals:
            capitals, other_letters = letter_classes()
            self._letters = CharacterTable(capitals | dict.fromkeys(map(ord, other_letters), _MARK))

    def __call__(self, codes: tf.Tensor) -> tf.Tensor:
        """From code points [B, N] among zeros, to words that each follow one space, then zeros.

        Each row must end in a zero, to leave room for its first space.
        """
        width = size_of(codes, 1)
        if self._compose is not None:
            codes = self._compose(codes)
        if self._letters is not None:
            letters = self._letters(codes)
            all_capitals = tf.reduce_all(letters != _MARK, axis=1, keepdims=True)
            codes = _replace(codes, letters * tf.cast(all_capitals, tf.int32))
        codes = _replace(codes, self._rules(codes))
        codes = compact(codes, codes > _MARK, width)

        visible = tf.cast(codes > SPACE, tf.int32)
        begins_word = visible * (1 - tf.pad(visible, [[0, 0], [1, 0]])[:, :-1])
        ends = tf.cumsum(visible + begins_word, axis=1)
        spaced = scatter((codes - SPACE) * visible, tf.maximum(ends - 1, 0), width) + SPACE
        return spaced * tf.cast(tf.range(width) < ends[:, -1:], tf.int32)


def _replace(codes: tf.Tensor, replacements: tf.Tensor) -> tf.Tensor:
    return tf.where(replacements > 0, replacements, codes)
