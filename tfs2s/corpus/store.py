"""Pairs kept on disk, so that memory does not limit the size of a corpus."""

import copy
import hashlib
import os
import tempfile
import threading
import weakref
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tfs2s.corpus.source import Pair


class _Spool:
    """A file with no name, which goes when the last store that uses it does."""

    def __init__(self) -> None:
        self.file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self.file.close)
        self._turn = threading.Lock()

    def read(self, start: int, size: int) -> bytes:
        if hasattr(os, "pread"):  # which Windows lacks
            return os.pread(self.file.fileno(), size, start)
        with self._turn:
            self.file.seek(start)
            return self.file.read(size)


class PairStore(Sequence[Pair]):
    """Random access to pairs, from any thread, at 28 bytes of memory each."""

    def __init__(self, pairs: Iterable[Pair]) -> None:
        self._spool = _Spool()
        sizes, digests = array("I"), bytearray()
        for source, target in pairs:
            first, second = source.encode(), target.encode()
            self._spool.file.write(first + second)
            sizes.extend((len(first), len(second)))
            digests += hashlib.blake2b(first + b"\xff" + second, digest_size=8).digest()
        self._spool.file.flush()

        self.sizes: NDArray[np.uint32] = np.frombuffer(sizes, np.uint32).reshape(-1, 2)  # bytes
        self.digests: NDArray[np.uint64] = np.frombuffer(digests, np.uint64)
        self.weights: NDArray[np.float32] = np.ones(len(self), np.float32)
        totals = self.sizes.sum(axis=1, dtype=np.int64)
        self._starts = totals.cumsum() - totals

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, index: int) -> Pair:  # type: ignore[override]
        first, second = self.sizes[index].tolist()
        record = self._spool.read(int(self._starts[index]), first + second)
        return record[:first].decode(), record[first:].decode()

    def __iter__(self) -> Iterator[Pair]:
        return map(self.__getitem__, range(len(self)))

    @property
    def fingerprint(self) -> str:
        """Changes with any pair, any weight, or their order."""
        digest = hashlib.sha256(self.digests.tobytes())
        digest.update(self.weights.tobytes())
        return digest.hexdigest()

    def select(self, which: NDArray[Any]) -> PairStore:
        """The pairs that a mask or indices pick, as a store that shares this one's file."""
        part = copy.copy(self)
        part.sizes, part.digests = self.sizes[which], self.digests[which]
        part.weights, part._starts = self.weights[which], self._starts[which]
        return part
