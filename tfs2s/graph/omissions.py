"""The omission head at inference."""

import tensorflow as tf

from tfs2s.model import Seq2Seq
from tfs2s.vocabulary.special_ids import END


def omissions(model: Seq2Seq, source: tf.Tensor, targets: tf.Tensor) -> tf.Tensor:
    """From ids [B, T] and [B, K, L], how likely each output is to lack something: [B, K].

    The odds are raised to the fourth power, so that an output under the threshold keeps most of
    its confidence.
    """
    head, embeddings = model.omission_head, model.embeddings
    assert head is not None
    source_mask, target_mask = (tf.cast(ids > END, tf.float32) for ids in (source, targets))
    matches, needs = head.matches(
        embeddings.source(source), source_mask, embeddings.target(targets)
    )
    odds = tf.minimum(head.odds(head.cover(matches, target_mask), needs), 1e3)
    squared = odds * odds
    return 1 - 1 / (1 + squared * squared)
