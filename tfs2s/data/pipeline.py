"""The `tf.data` pipeline: planned batches of text in, padded ids out."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from random import Random

import numpy as np
import tensorflow as tf
import tensorflow_text

from tfs2s.corpus import Pair
from tfs2s.data.augmentation import Augmenter
from tfs2s.data.piece_sampling import PieceSampler
from tfs2s.data.plan import Batch, BatchPlan
from tfs2s.text.special_ids import END, PAD
from tfs2s.text.vocabulary import Vocabulary

_UNSAMPLED_EVERY = 8  # one batch in so many keeps the segmentation that decoding will see
_TEXT_BATCH = (
    tf.TensorSpec([None, 2], tf.string),  # pairs
    tf.TensorSpec([3], tf.int32),  # rows, source width, target width
    tf.TensorSpec([], tf.int64),  # step
)


class Pipeline:
    """Yields `((source, target), target)`. A batch depends only on the seed and its step."""

    def __init__(
        self,
        pairs: Sequence[Pair],
        plan: BatchPlan,
        vocabulary: Vocabulary,
        augmenter: Augmenter | None = None,
        sample_pieces: bool = False,
    ) -> None:
        self.plan = plan
        self._pairs = pairs
        self._vocabulary = vocabulary
        self._augmenter = augmenter
        self._sampler = PieceSampler(vocabulary.source_model) if sample_pieces else None
        self._source_tokenizer = tensorflow_text.SentencepieceTokenizer(vocabulary.source_model)
        self._target_tokenizer = tensorflow_text.SentencepieceTokenizer(vocabulary.target_model)

    def epochs(self) -> tf.data.Dataset:
        """One epoch of known length, and a new one each time that it is iterated."""
        starts = itertools.count(step=len(self.plan))
        dataset = self._dataset(lambda: itertools.islice(self._texts(next(starts)), len(self.plan)))
        return dataset.apply(tf.data.experimental.assert_cardinality(len(self.plan)))

    def from_step(self, step: int) -> tf.data.Dataset:
        """Epoch after epoch without end, beginning at any step."""
        return self._dataset(lambda: self._texts(step))

    def _dataset(self, texts: Callable[[], Iterator[tuple]]) -> tf.data.Dataset:
        dataset = tf.data.Dataset.from_generator(texts, output_signature=_TEXT_BATCH)
        return dataset.map(self._tokenize).prefetch(4)

    def _texts(self, start: int) -> Iterator[tuple]:
        first_epoch, skipped = divmod(start, len(self.plan))
        batches = itertools.chain.from_iterable(map(self.plan.epoch, itertools.count(first_epoch)))
        for step, batch in enumerate(itertools.islice(batches, skipped, None), start):
            pairs = self._read(batch, Random(self.plan.seed << 40 | step))
            folded = [(self._vocabulary.fold(source), target) for source, target in pairs]
            shape = (batch.rows, batch.bucket.source_width, batch.bucket.target_width)
            yield np.array(folded, dtype=object), shape, step

    def _read(self, batch: Batch, random: Random) -> list[Pair]:
        pairs = [self._pairs[index] for index in (*batch.pairs, *batch.extras)]
        if self._augmenter is None:
            return pairs
        for row, pair in enumerate(pairs):
            change = self._augmenter.vary if row < len(batch.pairs) else self._augmenter.with_spans
            changed = change(pair, random)
            if changed != pair and self._fits(changed, batch):
                pairs[row] = changed
        return pairs

    def _fits(self, pair: Pair, batch: Batch) -> bool:
        vocabulary, bucket = self._vocabulary, batch.bucket
        return (
            len(vocabulary.source.encode(vocabulary.fold(pair[0]))) < bucket.source_width
            and len(vocabulary.target.encode(pair[1])) < bucket.target_width
        )

    def _tokenize(self, pairs: tf.Tensor, shape: tf.Tensor, step: tf.Tensor) -> tuple:
        rows, source_width, target_width = tf.unstack(shape)
        source = self._source_tokenizer.tokenize(pairs[:, 0])
        if self._sampler is not None:
            room = tf.where(step % _UNSAMPLED_EVERY == 0, 0, source_width - 1)
            source = self._sampler(source, room, tf.stack([self.plan.seed, step]))
        target = _end_and_pad(self._target_tokenizer.tokenize(pairs[:, 1]), rows, target_width)
        return (_end_and_pad(source, rows, source_width), target), target


def _end_and_pad(ids: tf.RaggedTensor, rows: tf.Tensor, width: tf.Tensor) -> tf.Tensor:
    ended = tf.concat([ids, tf.fill([ids.nrows(), 1], END)], axis=1)
    return tf.ensure_shape(ended.to_tensor(PAD, shape=tf.stack([rows, width])), [None, None])
