"""A small head that tells when part of a source has no counterpart in its translation.

Each source piece, with its two neighbours, looks for its best match among the output's pieces.
The output is read as a bag, so the head cannot judge fluency: what a model leaves out, it leaves
out fluently.
"""

from dataclasses import dataclass

from keras import ops

from tfs2s.layers.base import Tensor

_MASKED = -1e4


@dataclass(frozen=True)
class OmissionHead:
    """Its weights, over embeddings of width W, with H hidden units and matches in D dimensions."""

    hidden: Tensor  # [3 W, H]
    hidden_bias: Tensor
    query: Tensor  # [H + W, D + 1]: what a piece looks for, and how much it matters
    key: Tensor  # [W, D]
    offset: Tensor  # [1]

    def matches(self, source: Tensor, source_mask: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
        """From embedded pieces [B, T, W] and [B, K, L, W], the matches and what each piece needs.

        They are [B, K, L, T] and [B, 1, T]. Masks are floats.
        """
        source *= ops.expand_dims(source_mask, -1)
        padded = ops.pad(source, ((0, 0), (1, 1), (0, 0)))
        window = ops.concatenate([padded[:, :-2], source, padded[:, 2:]], axis=-1)
        hidden = ops.relu(ops.matmul(window, self.hidden) + self.hidden_bias)
        sought = ops.matmul(ops.concatenate([hidden, source], axis=-1), self.query)
        queries = ops.expand_dims(ops.swapaxes(sought[..., 1:], 1, 2), 1)
        # A mean, not a sum, or a long sentence would be flagged for its length alone.
        length = ops.maximum(ops.sum(source_mask, axis=1, keepdims=True), 1.0)
        needs = sought[..., 0] - ops.log(length) + (1 - source_mask) * _MASKED
        return ops.matmul(ops.matmul(target, self.key), queries), ops.expand_dims(needs, 1)

    def cover(self, matches: Tensor, target_mask: Tensor) -> Tensor:
        """[B, K, T]: the log-odds that each source piece has a counterpart."""
        return ops.max(matches + ops.expand_dims(1 - target_mask, -1) * _MASKED, axis=2)

    def odds(self, cover: Tensor, needs: Tensor) -> Tensor:
        """[B, K]: the odds that something is missing."""
        missing = ops.exp(ops.minimum(needs + self.offset, 30.0)) * ops.sigmoid(-cover)
        return ops.sum(missing, axis=-1)
