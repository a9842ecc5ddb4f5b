"""Turns corpora into clean training pairs and a dev set."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tfs2s.corpus.holdout import hold_out, sentence_key
from tfs2s.corpus.reading import read_pairs
from tfs2s.corpus.report import Report
from tfs2s.corpus.source import Corpus, CorpusSource, Pair, SyntheticPairs, name_of
from tfs2s.corpus.store import PairStore
from tfs2s.errors import InputError

MAX_CHARACTERS = 4000

# A pair is mismatched when its length ratio is this far from its corpus's median by both measures.
_MISMATCH_DEVIATIONS = 6
_MISMATCH_FACTOR = 3
_SMOOTHING_BYTES = 10  # "Hi." may well become "Bonjour à tous !"
_FEWEST_PAIRS_TO_JUDGE = 20


@dataclass(frozen=True)
class Collected:
    """What `collect` returns.

    Attributes:
        train: The training pairs, as a sequence that is kept on disk.
        dev: The dev pairs.
        report: What was read and dropped.
    """

    train: PairStore
    dev: list[Pair]
    report: Report


def collect(
    train: Sequence[Corpus],
    dev: Corpus | None = None,
    *,
    seed: int,
    max_characters: int = MAX_CHARACTERS,
) -> Collected:
    """Read and clean some corpora, in one pass, as training does.

    Args:
        train: A list of corpora, in any form that `read_pairs` takes.
        dev: One more. Without it, some pairs are held out.
        seed: It decides which.
        max_characters: A pair with a longer side is dropped.
    """
    if not train:
        raise InputError("no training corpus was given")
    report = Report(held_out=dev is None)
    dev_pairs = []
    if dev is not None:  # first, so that a fault in it is not reported only after a long wait
        counts = Report()
        dev_pairs = list(_usable_pairs(dev, max_characters, counts))
        report.dev_dropped = counts.read - len(dev_pairs)

    store, keys, is_real = clean(train, max_characters, report)
    report.has_real_dev = dev is not None or bool(is_real.any())
    keep = np.ones(len(store), bool)
    if dev is None:
        eligible = np.flatnonzero(is_real if report.has_real_dev else keep)
        held, dropped = (eligible[each] for each in hold_out(keys[eligible], seed))
        if not len(held):
            raise InputError(
                f"no dev set can be held out of {len(eligible):,} pairs without sharing a sentence "
                "with training: give one with --dev"
            )
        dev_pairs = [store[index] for index in held]
        keep[held], keep[dropped] = False, False
    texts = (sentence_key(text) for pair in dev_pairs for text in pair)
    dev_keys = np.frombuffer(b"".join(texts), np.uint64).reshape(-1, 2)
    keep[~is_real] &= ~np.isin(keys[~is_real], dev_keys).any(axis=1)
    report.overlapping = int((~keep).sum()) - (len(dev_pairs) if dev is None else 0)
    if dev is not None:
        report.dev_in_training = int(np.isin(dev_keys, keys[keep]).any(axis=1).sum())
    store = store.select(keep)
    report.train, report.dev = len(store), len(dev_pairs)
    return Collected(store, dev_pairs, report)


def _usable_pairs(corpus: Corpus, max_characters: int, report: Report) -> Iterator[Pair]:
    is_usable = False
    for source, target in read_pairs(corpus):
        report.read += 1
        if not source or not target:
            report.empty += 1
        elif len(source) > max_characters or len(target) > max_characters:
            report.too_long += 1
        else:
            is_usable = True
            yield source, target
    if not is_usable:
        raise InputError(
            f"no usable pairs in {name_of(corpus)}: each has a side that is empty or over "
            f"{max_characters:,} characters long"
        )


def clean(
    corpora: Sequence[Corpus], max_characters: int, report: Report
) -> tuple[PairStore, NDArray[np.uint64], NDArray[np.bool_]]:
    """The pairs worth training on, the two sentence keys of each, and which are not synthetic."""
    keys, ends = bytearray(), [0]

    def pairs() -> Iterator[Pair]:
        for corpus in corpora:
            for source, target in _usable_pairs(corpus, max_characters, report):
                keys.extend(sentence_key(source) + sentence_key(target))
                yield source, target
            ends.append(report.read - report.empty - report.too_long)

    store = PairStore(pairs())
    report.first_pair = store[0]
    is_real = np.ones(len(store), bool)
    for corpus, start, end in zip(corpora, ends, ends[1:], strict=False):
        if isinstance(corpus, CorpusSource | SyntheticPairs):
            store.weights[start:end] = corpus.weight
        is_real[start:end] = not isinstance(corpus, SyntheticPairs)

    keep = _heaviest_copies(store)
    report.duplicate = len(store) - int(keep.sum())
    for start, end in pairwise(ends):
        distinct = start + np.flatnonzero(keep[start:end])
        keep[distinct] = ~_is_mismatched(store.sizes[distinct])
    report.mismatched = len(store) - report.duplicate - int(keep.sum())
    return store.select(keep), np.frombuffer(keys, np.uint64).reshape(-1, 2)[keep], is_real[keep]


def _heaviest_copies(store: PairStore) -> NDArray[np.bool_]:
    """Marks one copy of each pair: the first of those with the greatest weight."""
    order = np.lexsort((-store.weights, store.digests))
    digests = store.digests[order]
    keep = np.ones(len(store), bool)
    keep[order[1:]] = digests[1:] != digests[:-1]
    return keep


def _is_mismatched(sizes: NDArray[np.uint32]) -> NDArray[np.bool_]:
    if len(sizes) < _FEWEST_PAIRS_TO_JUDGE:
        return np.zeros(len(sizes), bool)
    lengths = np.log(sizes + _SMOOTHING_BYTES, dtype=np.float32)
    ratios = lengths[:, 1] - lengths[:, 0]
    distances = np.abs(ratios - np.median(ratios))
    deviation = 1.4826 * np.median(distances)  # a standard deviation that outliers cannot inflate
    return distances > max(_MISMATCH_DEVIATIONS * deviation, np.log(_MISMATCH_FACTOR))
