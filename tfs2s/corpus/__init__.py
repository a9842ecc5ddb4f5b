"""Corpora as people have them, read as pairs and cleaned. Nothing here imports TensorFlow."""

from tfs2s.corpus.cleaning import Collected, collect
from tfs2s.corpus.reading import languages, read_examples, read_pairs
from tfs2s.corpus.references import read_test_set
from tfs2s.corpus.report import Report
from tfs2s.corpus.source import Corpus, CorpusSource, Example, Pair, SyntheticPairs
from tfs2s.corpus.store import PairStore

__all__ = [
    "Collected",
    "Corpus",
    "CorpusSource",
    "Example",
    "Pair",
    "PairStore",
    "Report",
    "SyntheticPairs",
    "collect",
    "languages",
    "read_examples",
    "read_pairs",
    "read_test_set",
]
