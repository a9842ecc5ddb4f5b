"""Batches of padded ids, as NumPy arrays or as a `tf.data` dataset."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

import numpy as np

from tfs2s.corpus import Pair
from tfs2s.data.augmentation import Augmenter
from tfs2s.data.piece_sampling import PieceSampler
from tfs2s.data.plan import Batch, BatchPlan
from tfs2s.data.token_store import TokenStore
from tfs2s.vocabulary.special_ids import END, PAD
from tfs2s.vocabulary.vocabulary import Vocabulary

if TYPE_CHECKING:
    import tensorflow as tf

Arrays = tuple[tuple[np.ndarray, np.ndarray], np.ndarray]

_UNSAMPLED_EVERY = 8  # one batch in so many keeps the segmentation that decoding will see


class Pipeline:
    """Yields `((source, target), target)`. A batch depends only on the seed and its step."""

    def __init__(
        self,
        pairs: Sequence[Pair],
        tokens: TokenStore,
        plan: BatchPlan,
        vocabulary: Vocabulary,
        augmenter: Augmenter | None = None,
        sample_pieces: bool = False,
    ) -> None:
        self.plan = plan
        self.lengths = tokens.lengths
        self._pairs = pairs
        self._tokens = tokens
        self._vocabulary = vocabulary
        self._augmenter = augmenter
        self._sampler = PieceSampler(vocabulary.source_model) if sample_pieces else None

    def from_step(self, start: int) -> Iterator[Arrays]:
        """Epoch after epoch without end, beginning at any step."""
        first_epoch, skipped = divmod(start, len(self.plan))
        batches = itertools.chain.from_iterable(map(self.plan.epoch, itertools.count(first_epoch)))
        return map(self._arrays, itertools.islice(batches, skipped, None), itertools.count(start))

    def epochs(self) -> tf.data.Dataset:
        """One epoch of known length, and a new one each time that it is iterated."""
        steps = len(self.plan)
        starts = itertools.count(step=steps)
        return as_dataset(lambda: itertools.islice(self.from_step(next(starts)), steps), steps)

    def _arrays(self, batch: Batch, step: int) -> Arrays:
        chosen, bucket = np.concatenate([batch.pairs, batch.extras]), batch.bucket
        source = self._tokens.padded(chosen, 0, batch.rows, bucket.source_width)
        target = self._tokens.padded(chosen, 1, batch.rows, bucket.target_width)
        if self._augmenter:
            random = Random(self.plan.seed << 40 | step)
            changes = [self._augmenter.vary] * len(batch.pairs)
            changes += [self._augmenter.with_spans] * len(batch.extras)
            for row, (index, change) in enumerate(zip(chosen.tolist(), changes, strict=True)):
                pair = self._pairs[index]
                if (changed := change(pair, random)) != pair:
                    self._rewrite(source[row], target[row], changed, changed[1] != pair[1])
        if self._sampler and step % _UNSAMPLED_EVERY:
            source = self._sampler(source, np.random.default_rng([self.plan.seed, step]))
        return (source, target), target

    def _rewrite(self, source: np.ndarray, target: np.ndarray, pair: Pair, both: bool) -> None:
        """Put a changed pair in its rows, if it fits."""
        vocabulary = self._vocabulary
        sides = [(source, vocabulary.source.encode(vocabulary.fold(pair[0])))]
        if both:
            sides.append((target, vocabulary.target.encode(vocabulary.spell(pair[1]))))
        if all(len(ids) < len(row) for row, ids in sides):
            for row, ids in sides:
                row[:] = [*ids, END, *[PAD] * (len(row) - len(ids) - 1)]


def as_dataset(batches: Callable[[], Iterator[Arrays]], steps: int = -1) -> tf.data.Dataset:
    """`steps` is -1 where the batches never end."""
    import tensorflow as tf

    ids = tf.TensorSpec([None, None], tf.int32)
    dataset = tf.data.Dataset.from_generator(
        lambda: (inputs for inputs, _ in batches()), output_signature=(ids, ids)
    )
    dataset = dataset.map(lambda source, target: ((source, target), target))
    return dataset.apply(tf.data.experimental.assert_cardinality(steps)).prefetch(4)
