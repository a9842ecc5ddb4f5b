"""A corpus cut into pieces once, and kept on disk."""

import itertools
import tempfile
from collections.abc import Iterable

import numpy as np

from tfs2s.corpus import Pair
from tfs2s.vocabulary.special_ids import PAD
from tfs2s.vocabulary.vocabulary import Vocabulary

_CHUNK = 20_000


class TokenStore:
    """`lengths` is [pairs, 2]: each source's and target's tokens, end token included."""

    def __init__(self, pairs: Iterable[Pair], vocabulary: Vocabulary) -> None:
        counts, stream = [], iter(pairs)
        with tempfile.TemporaryFile() as file:
            while chunk := list(itertools.islice(stream, _CHUNK)):
                sources, targets = zip(*chunk, strict=True)
                sides = vocabulary.source_ids(sources), vocabulary.target_ids(targets)
                rows = list(itertools.chain.from_iterable(zip(*sides, strict=True)))
                counts.append(np.fromiter(map(len, rows), np.int32))
                file.write(np.fromiter(itertools.chain.from_iterable(rows), np.uint16).tobytes())
            file.flush()
            self._ids = np.memmap(file, np.uint16, "r").view(np.ndarray)
        flat = np.concatenate(counts)
        self.lengths = flat.reshape(-1, 2)
        self._starts = (flat.cumsum(dtype=np.int64) - flat).reshape(-1, 2)

    def padded(self, pairs: np.ndarray, side: int, rows: int, width: int) -> np.ndarray:
        """The ids of one side of these pairs, as the first rows of a [rows, width] array."""
        ids, columns = np.full((rows, width), PAD, np.int32), np.arange(width)
        filled = columns < self.lengths[pairs, side, None]
        ids[: len(pairs)][filled] = self._ids[(self._starts[pairs, side, None] + columns)[filled]]
        return ids
