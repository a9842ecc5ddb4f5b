"""Compact constant tables for the tokenizer."""

from collections.abc import Mapping, Sequence

import numpy as np
import tensorflow as tf

from tfs2s.vocabulary.normalization import PLANE

_PAGE = 64


class CharacterTable:
    """A 16-bit value for some code points of the Basic Multilingual Plane; 0 for all others."""

    def __init__(self, values: Mapping[int, int]) -> None:
        flat = np.zeros(PLANE + _PAGE, np.uint16)
        flat[list(values)] = list(values.values())
        pages, index = np.unique(flat.reshape(-1, _PAGE), axis=0, return_inverse=True)
        self._pages = pages.view(np.int16).ravel()  # TFLite gathers no unsigned 16-bit type
        self._shifts = ((index.ravel() - np.arange(index.size)) * _PAGE).astype(np.int32)

    def __call__(self, codes: tf.Tensor) -> tf.Tensor:
        codes = tf.minimum(codes, PLANE)
        entries = tf.gather(self._pages, codes + tf.gather(self._shifts, codes // _PAGE))
        return tf.cast(entries, tf.int32) % PLANE


class Trie:
    """A double-array trie of sequences of symbols, which count from 1.

    Symbol `s` leads from the root to node `s`, and from any other node `n` to `bases[n] + s`,
    if `parents` there is `n`. Node 0 is a dead end. `values` is 0 where no sequence ends.
    """

    def __init__(self, sequences: Mapping[tuple[int, ...], int], symbols: int) -> None:
        children: dict[tuple[int, ...], set[int]] = {}
        for sequence in sequences:
            for depth in range(1, len(sequence)):
                children.setdefault(sequence[:depth], set()).add(sequence[depth])

        nodes: dict[tuple[int, ...], int] = {(s,): s for s in range(1, symbols + 1)}
        bases: dict[tuple[int, ...], int] = {}
        taken = (1 << symbols + 1) - 1  # a bit for each node
        for prefix in sorted(children, key=lambda prefix: -len(children[prefix])):
            bases[prefix] = base = _first_fit(taken, sorted(children[prefix]))
            for symbol in children[prefix]:
                nodes[*prefix, symbol] = base + symbol
                taken |= 1 << base + symbol

        size = max(taken.bit_length(), max(bases.values(), default=0) + symbols + 1)
        kind = np.int16 if max(size, *sequences.values()) < 2**15 else np.int32
        self.bases, self.values = np.zeros((2, size), kind)
        self.parents = np.full(size, -1, kind)
        for prefix, node in nodes.items():
            self.bases[node] = bases.get(prefix, 0)
            self.values[node] = sequences.get(prefix, 0)
            self.parents[node] = nodes.get(prefix[:-1], -1)
        self.depth = max(map(len, sequences))

    def follow(self, nodes: tf.Tensor, symbols: tf.Tensor) -> tf.Tensor:
        reached = look_up(self.bases, nodes) + symbols
        return reached * tf.cast(look_up(self.parents, reached) == nodes, tf.int32)


def look_up(table: np.ndarray, indices: tf.Tensor) -> tf.Tensor:
    return tf.cast(tf.gather(table, indices), tf.int32)


def _first_fit(taken: int, symbols: Sequence[int]) -> int:
    clashes = 0
    for symbol in symbols:
        clashes |= taken >> symbol
    return (~clashes & clashes + 1).bit_length() - 1
