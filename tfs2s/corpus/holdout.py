"""Holds out dev pairs that share no sentence with training.

Pairs that share a sentence form a group: the translations of one sentence, or the turns of one
dialogue. Whole groups move to dev, which costs training nothing more. Only where too few groups
are small enough are single pairs taken, and their neighbours dropped.
"""

import hashlib

import numpy as np
from numpy.typing import NDArray

DEV_SHARE = 0.05
MAX_DEV_PAIRS = 1000

_TRIES_PER_DEV_PAIR = 20


def sentence_key(text: str) -> bytes:
    """Eight bytes that identify a sentence, whatever its case and closing punctuation."""
    plain = text.casefold().rstrip(".!?。！？ \u00a0\u202f") or text
    return hashlib.blake2b(plain.encode(), digest_size=8).digest()


def hold_out(keys: NDArray[np.uint64], seed: int) -> tuple[list[int], list[int]]:
    """From each pair's two sentence keys, the indices of pairs for dev and of pairs to drop."""
    wanted = min(MAX_DEV_PAIRS, max(1, round(DEV_SHARE * len(keys))))
    tries = min(len(keys), _TRIES_PER_DEV_PAIR * wanted + MAX_DEV_PAIRS)
    candidates = np.random.default_rng(seed).choice(len(keys), tries, replace=False).tolist()
    graph = _SharedSentences(keys)

    dev: set[int] = set()
    largest_group = min(max(4, wanted // 20), len(keys) // 2)  # keeps dev varied
    for index in candidates:
        if len(dev) >= wanted:
            break
        if index not in dev:
            dev |= graph.group(index, min(largest_group, wanted - len(dev) if dev else wanted + 3))

    touched = set(dev)
    if len(dev) < wanted / 2:
        budget = min(max(3 * wanted, 5), len(keys) // 2)
        for index in sorted(candidates, key=graph.degree):
            if len(dev) >= wanted or graph.degree(index) > 2 * budget:
                break
            more = graph.neighbours(index) - touched
            if len(touched) + len(more) <= budget:
                dev.add(index)
                touched |= more
    return sorted(dev), sorted(touched - dev)


class _SharedSentences:
    """Finds the pairs that hold a sentence on either side, by binary search."""

    def __init__(self, keys: NDArray[np.uint64]) -> None:
        self._keys = keys
        self._owners = keys.ravel().argsort()
        self._sorted = keys.ravel()[self._owners]
        self._owners //= 2

    def degree(self, index: int) -> int:
        return sum(end - start for start, end in self._spans(index))

    def neighbours(self, index: int) -> set[int]:
        """The pair itself, and those that share a sentence with it."""
        return {i for start, end in self._spans(index) for i in self._owners[start:end].tolist()}

    def group(self, index: int, limit: int) -> set[int]:
        """All pairs linked to this one, or none if they are more than `limit`."""
        group, frontier = {index}, [index]
        while frontier and len(group) <= limit:
            member = frontier.pop()
            if self.degree(member) > 4 * limit:  # too many to be worth listing
                return set()
            found = self.neighbours(member) - group
            group |= found
            frontier += found
        return group if len(group) <= limit else set()

    def _spans(self, index: int) -> list[tuple[int, int]]:
        starts = self._sorted.searchsorted(self._keys[index], "left")
        ends = self._sorted.searchsorted(self._keys[index], "right")
        return list(zip(starts.tolist(), ends.tolist(), strict=True))
