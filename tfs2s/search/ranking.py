"""How outputs compare, and how long a hypothesis gets to catch up."""

from typing import NamedTuple

import tensorflow as tf

from tfs2s.options import MAX_OUTPUT_TOKENS

_LOOKAHEAD_ALPHA = 0.7  # above it, length gains so much that a poor start may still win


class Ranking(NamedTuple):
    """A finished output of L tokens scores `log P / L^alpha`, plus the coverage penalty."""

    alpha: float
    n_best: int = 1
    coverage_penalty: float = 0.0

    def score(self, log_probs: tf.Tensor, length: tf.Tensor) -> tf.Tensor:
        return log_probs * tf.pow(tf.cast(length, tf.float32), -self.alpha)

    def penalty(self, coverage: tf.Tensor, source_mask: tf.Tensor) -> tf.Tensor:
        """From the attention that each source position got in all [B, K, T], as in GNMT."""
        shortfall = tf.math.log(tf.clip_by_value(coverage, 1e-10, 1.0))
        counted = tf.where(source_mask[:, None], shortfall, 0.0)
        return self.coverage_penalty * tf.reduce_sum(counted, axis=-1)

    def horizon(self, length: tf.Tensor) -> tf.Tensor:
        """A hypothesis is hopeless if it would lose even at this length, at no further cost."""
        if self.alpha > _LOOKAHEAD_ALPHA:
            return length + 2 * MAX_OUTPUT_TOKENS
        return length + tf.maximum(length // 4, 3)
