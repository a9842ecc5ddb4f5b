"""The graph over string tensors, with dynamic batches: for TensorFlow and the SavedModel."""

from functools import cached_property

import tensorflow as tf

from tfs2s.graph.tokenizer import Tokenizer
from tfs2s.graph.translation import Translated, TranslationGraph
from tfs2s.hypotheses import Status
from tfs2s.options import MAX_OUTPUT_TOKENS, SearchOptions
from tfs2s.search.ranking import Ranking
from tfs2s.vocabulary.special_ids import PAD

_BYTE_STRINGS = [b""] + [bytes([byte]) for byte in range(1, 256)]


class StringGraph:
    def __init__(self, graph: TranslationGraph) -> None:
        self.graph = graph

    def translate(self, sources: tf.Tensor, options: SearchOptions) -> Translated:
        """From string[B]; the result's `targets` are string[B, n]."""
        result = self.graph.translate(self.source_bytes(sources), options)
        targets = tf.strings.reduce_join(tf.gather(_BYTE_STRINGS, result.targets), axis=-1)
        return result._replace(targets=targets)

    def score(self, sources: tf.Tensor, targets: tf.Tensor, alpha: float) -> dict[str, tf.Tensor]:
        """What a search would score each given target. A pair that cannot be read scores 0."""
        source = self.graph.read(self.source_bytes(sources))
        most_tokens = min(2 * self.graph.profile.max_target_tokens, MAX_OUTPUT_TOKENS)
        target_bytes = _to_bytes(targets, 16 * most_tokens)
        target = self._tokenize_target(tf.pad(target_bytes, [[0, 0], [0, 1]]), most_tokens)
        too_long = (target.lengths > most_tokens) | (tf.strings.length(targets) > 16 * most_tokens)
        status = tf.where(target.is_utf8, source.status, int(Status.NOT_UTF8))
        status = tf.where(too_long, int(Status.SOURCE_TOO_LONG), status)
        readable = status == int(Status.DONE)

        lengths = tf.where(readable, target.lengths, 0)
        ids = tf.where(readable[:, None], target.ids, PAD)[:, : tf.reduce_max(lengths) + 1]
        logits = self.graph.model((source.ids[:, : tf.reduce_max(source.lengths)], ids))
        losses = tf.nn.sparse_softmax_cross_entropy_with_logits(ids, logits)
        log_probs = -tf.reduce_sum(tf.where(ids != PAD, losses, 0.0), axis=1)
        return {
            "score": Ranking(alpha).score(log_probs, tf.maximum(lengths, 1)),
            "log_probability": log_probs,
            "tokens": lengths,
            "status": status,
        }

    def source_bytes(self, sources: tf.Tensor) -> tf.Tensor:
        return _to_bytes(sources, self.graph.profile.max_source_bytes + 1)

    @cached_property
    def _tokenize_target(self) -> Tokenizer:
        vocabulary = self.graph.vocabulary
        return Tokenizer(vocabulary.target_model, composes=vocabulary.composes)


def _to_bytes(strings: tf.Tensor, most: int) -> tf.Tensor:
    """[B, N] with N at most `most`. A NUL becomes a space, since a zero would end the text."""
    lengths = tf.strings.length(strings)
    width = tf.clip_by_value(tf.reduce_max(lengths), 1, most)
    text = tf.cast(tf.io.decode_raw(strings, tf.uint8, fixed_length=width), tf.int32)
    text = tf.ensure_shape(text, [strings.shape[0], None])
    return tf.where((text == 0) & (tf.range(width) < lengths[:, None]), ord(" "), text)
