"""A glossary's phrases in the graph, for hosts that run nothing else."""

import re
from collections.abc import Iterable

import numpy as np
import tensorflow as tf

from tfs2s.document.glossary import Glossary, parted
from tfs2s.document.rules import COMMON

_BUCKETS = (1 << 63) - 1


class PhraseTable:
    """Sorted constants: a hash table needs an initialiser, which `tfs2s serve` never runs."""

    def __init__(self, glossary: Glossary) -> None:
        terms = list(glossary.entries)
        bodies = [parted(term)[0] for term in terms]
        loose: dict[bytes, str] = {}
        typed = [*terms, *bodies, *(f"{body}?" for body in bodies)]
        for key, text in zip(_keys(tf.constant(typed)).numpy(), typed, strict=True):
            if key not in loose and (phrase := glossary.phrase(text)):
                loose[key] = phrase.translation
        keys = _keys(tf.constant(terms)).numpy()
        # Entries that differ only in case or stop are told apart as they are written.
        exact = {
            term.encode(): translation
            for key, (term, translation) in zip(keys, glossary.entries.items(), strict=True)
            if loose.get(key) != translation
        }
        self._loose, self._exact = _Table(loose), _Table(exact)

    def __call__(self, sources: tf.Tensor) -> tf.Tensor:
        """From string[B] to the translation of each, or "" where it is no entry."""
        exact = self._exact(sources)
        return tf.where(exact != "", exact, self._loose(_keys(sources)))


class _Table:
    def __init__(self, values: dict[bytes, str]) -> None:
        keys = tf.constant([b"", *values])  # so that no table is empty
        hashes = _hashes(keys).numpy()
        order = np.argsort(hashes)
        self._hashes, self._keys = tf.constant(hashes[order]), tf.gather(keys, order)
        self._values = tf.gather(tf.constant(["", *values.values()]), order)

    def __call__(self, keys: tf.Tensor) -> tf.Tensor:
        places = tf.searchsorted(self._hashes, _hashes(keys))
        places = tf.minimum(places, len(self._keys) - 1)
        return tf.where(tf.gather(self._keys, places) == keys, tf.gather(self._values, places), "")


def _hashes(keys: tf.Tensor) -> tf.Tensor:
    return tf.strings.to_hash_bucket_fast(keys, _BUCKETS)


def _keys(texts: tf.Tensor) -> tf.Tensor:
    """As `Glossary` compares phrases, with a question mark for a question."""
    for odd, usual in COMMON["entry_folds"].items():
        texts = tf.strings.regex_replace(texts, odd, usual.replace("\\", "\\\\"))
    texts = _rewritten(tf.strings.lower(texts, "utf-8"), COMMON["phrase_key"])
    stop = COMMON["phrase_stop"]
    bodies = _rewritten(texts, [(stop, "")])
    stops = tf.strings.substr(texts, tf.strings.length(bodies), tf.fill(tf.shape(texts), 64))
    asks = _rewritten(stops, [(COMMON["asking"], "")]) != stops
    return tf.where(asks, bodies + "?", bodies)


def _rewritten(texts: tf.Tensor, rules: Iterable[Iterable[str]]) -> tf.Tensor:
    for old, new in rules:
        in_re2 = re.sub(r"\\u([0-9a-f]{4})", r"\\x{\1}", old)
        texts = tf.strings.regex_replace(texts, in_re2, new.replace("$", "\\"))
    return texts
