"""Which pairs go into which batch. It follows from the seed, so any step can be found at once."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tfs2s.data.buckets import Bucket, choose_buckets

_ROW_MULTIPLE = 8  # so that a batch divides among 2, 4 or 8 devices


class Batch(NamedTuple):
    bucket: Bucket
    rows: int  # fixed for the bucket; rows beyond the pairs stay empty
    pairs: np.ndarray
    extras: np.ndarray  # shorter pairs, with room to grow by augmentation


class BatchPlan:
    """Every epoch has the same number of batches, and a pair of weight 1 is in exactly one."""

    def __init__(
        self,
        lengths: np.ndarray,
        weights: np.ndarray,
        batch_size: int,
        epochs: float = 1,
        extra_share: float = 0,
        seed: int = 0,
        device: str = "cpu",
    ) -> None:
        kept = np.flatnonzero(weights)
        self.buckets = [
            Bucket(kept[bucket.members], bucket.source_width, bucket.target_width)
            for bucket in choose_buckets(lengths[kept], weights[kept] * epochs, device)
        ]
        self.weights = weights
        self.extra_share = extra_share
        self.seed = seed
        tokens = batch_size * np.average(lengths.sum(axis=1), weights=weights)
        self._draws = [max(round(weights[b.members].sum(dtype=float)), 1) for b in self.buckets]
        self._batch_counts = [
            math.ceil(draws * lengths[bucket.members].sum(axis=1).mean() / tokens)
            for bucket, draws in zip(self.buckets, self._draws, strict=True)
        ]

    def __len__(self) -> int:
        return sum(self._batch_counts)

    def epoch(self, number: int) -> list[Batch]:
        random = np.random.default_rng([self.seed, number])
        batches = [b for index in range(len(self.buckets)) for b in self._batches(index, random)]
        return [batches[index] for index in random.permutation(len(batches))]

    def _batches(self, index: int, random: np.random.Generator) -> Iterator[Batch]:
        bucket, draws, count = self.buckets[index], self._draws[index], self._batch_counts[index]
        shuffled = random.permutation(bucket.members)
        reach = self.weights[shuffled].cumsum(dtype=float)
        marks = (np.arange(draws) + random.random()) * reach[-1] / draws
        drawn = random.permutation(shuffled[np.searchsorted(reach, marks)])

        rows = math.ceil(draws / count * (1 + self.extra_share) / _ROW_MULTIPLE) * _ROW_MULTIPLE
        shorter = self.buckets[max(index - 1, 0)].members
        for pairs in np.array_split(drawn, count):
            extras = min(rows - len(pairs), math.ceil(1.5 * self.extra_share * len(pairs)))
            yield Batch(bucket, rows, pairs, random.choice(shorter, extras))
