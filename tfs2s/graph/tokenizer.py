"""SentencePiece's unigram segmentation, for all positions at once.

Shapes: B sentences, N characters, D characters in the longest piece.
"""

from typing import NamedTuple

import numpy as np
import tensorflow as tf

from tfs2s.graph import utf8
from tfs2s.graph.normalizer import SPACE, Normalizer
from tfs2s.graph.rows import Size, compact, count, scatter, shift_left, size_of
from tfs2s.graph.tables import CharacterTable, Trie, look_up
from tfs2s.vocabulary.normalization import SPACE_MARK
from tfs2s.vocabulary.sentencepiece_proto import ModelProto
from tfs2s.vocabulary.special_ids import END, FIRST_BYTE, FIRST_PIECE, UNKNOWN

_NO_PIECE = -1e9
_UNKNOWN_PENALTY = 10  # below the rarest piece, as in SentencePiece


class Tokens(NamedTuple):
    ids: tf.Tensor  # [B, width]: the pieces, the end token, then zeros
    lengths: tf.Tensor  # [B], with the end token; above `width` if they did not all fit
    is_utf8: tf.Tensor  # [B]


class Tokenizer:
    def __init__(self, model: bytes, folds_capitals: bool = False, composes: bool = False) -> None:
        entries = ModelProto.FromString(model).pieces
        pieces = [entry.piece.replace(SPACE_MARK, " ") for entry in entries[FIRST_PIECE:]]
        symbols = {c: symbol for symbol, c in enumerate(sorted(set("".join(pieces))), start=1)}
        spellings = (tuple(symbols[c] for c in piece) for piece in pieces)
        self._normalize = Normalizer(model, folds_capitals, composes)
        self._symbols = CharacterTable({ord(c): symbol for c, symbol in symbols.items()})
        self._trie = Trie({s: i for i, s in enumerate(spellings, FIRST_PIECE)}, len(symbols))
        self._scores = np.array([entry.score for entry in entries], np.float32)
        self._scores[:FIRST_PIECE] = _NO_PIECE
        self._scores[UNKNOWN] = self._scores[FIRST_PIECE:].min() - _UNKNOWN_PENALTY

    def __call__(self, text: tf.Tensor, width: Size) -> Tokens:
        """`text` is bytes [B, N], each row with one zero or more at its end."""
        lengths = utf8.sequence_lengths(text)
        codes = self._normalize(utf8.decode(text, lengths))
        pieces = self._segment(self._matches(codes), codes)

        # A character with no piece becomes its bytes.
        unknown = tf.cast(pieces == UNKNOWN, tf.int32)
        spelled = utf8.encode(codes * unknown)
        ids = spelled + FIRST_BYTE * tf.minimum(spelled, 1)
        ids += tf.pad((pieces * (1 - unknown))[..., None], [[0, 0], [0, 0], [0, 3]])
        ids = tf.reshape(ids, [size_of(ids, 0), -1])
        total = count(ids > 0)
        ids = compact(ids, ids > 0, width) + END * tf.cast(
            tf.range(width) == total[:, None], tf.int32
        )
        return Tokens(ids, total + 1, tf.reduce_sum(lengths, axis=1) == count(text > 0))

    def _matches(self, codes: tf.Tensor) -> tf.Tensor:
        """[D, B, N]: the piece of each length that starts at each character, or 0."""
        symbols = self._symbols(codes)

        def deeper(
            depth: tf.Tensor, nodes: tf.Tensor, ahead: tf.Tensor, found: tf.TensorArray
        ) -> tuple:
            ahead = tf.ensure_shape(shift_left(ahead), symbols.shape)
            nodes = self._trie.follow(nodes, ahead)
            return depth + 1, nodes, ahead, found.write(depth, look_up(self._trie.values, nodes))

        found = tf.TensorArray(tf.int32, self._trie.depth, element_shape=symbols.shape)
        found = found.write(0, tf.maximum(look_up(self._trie.values, symbols), UNKNOWN))
        *_, found = tf.while_loop(
            lambda depth, nodes, *_: (depth < self._trie.depth) & (tf.reduce_max(nodes) > 0),
            deeper,
            (1, symbols, symbols, found),
        )
        return found.stack()

    def _segment(self, matches: tf.Tensor, codes: tf.Tensor) -> tf.Tensor:
        """[B, N]: the piece that starts at each character on the best path, or 0.

        No piece crosses a space, so all words are solved side by side. Each round lets the best
        way from every character to its word's end have one piece more, until none improves.
        """
        scores, width = tf.gather(self._scores, matches), size_of(codes, 1)
        inside = tf.cast(codes > SPACE, tf.float32)

        def totals(to_end: tf.Tensor) -> tf.Tensor:
            return scores + _windows(to_end, self._trie.depth)

        def improve(rounds: tf.Tensor, to_end: tf.Tensor, _: tf.Tensor) -> tuple:
            better = tf.ensure_shape(tf.reduce_max(totals(to_end), axis=0) * inside, codes.shape)
            return rounds + 1, better, tf.reduce_any(better > tf.maximum(to_end, _NO_PIECE / 2))

        rounds, to_end, _ = tf.while_loop(
            lambda _, __, changed: changed, improve, (0, inside * _NO_PIECE, True)
        )
        best = tf.argmax(totals(to_end), axis=0, output_type=tf.int32)
        following = tf.range(width) + best + 1
        word_starts = tf.cast(codes == SPACE, tf.int32)

        def walk(left: tf.Tensor, on_path: tf.Tensor) -> tuple:
            reached = tf.maximum(word_starts, scatter(on_path, following, width))
            return left - 1, tf.ensure_shape(tf.minimum(reached, 1), codes.shape)

        _, on_path = tf.while_loop(lambda left, _: left > 0, walk, (rounds, word_starts))
        size = size_of(codes, 0) * width
        chosen = tf.gather(
            tf.reshape(matches, [-1]), best * size + tf.reshape(tf.range(size), tf.shape(best))
        )
        return chosen * on_path * tf.minimum(codes, 1)


def _windows(rows: tf.Tensor, depth: int) -> tf.Tensor:
    """[D, B, N] with `rows[b, n + d + 1]` at [d, b, n], by copying rows instead of gathering."""
    batch, width = size_of(rows, 0), size_of(rows, 1)
    padded = tf.reshape(tf.pad(rows, [[0, 0], [0, depth]]), [-1])
    size = batch * (width + depth)
    skewed = tf.reshape(tf.tile(padded, [depth + 1])[1 : depth * (size + 1) + 1], [depth, size + 1])
    return tf.reshape(skewed[:, :size], [depth, batch, width + depth])[..., :width]
