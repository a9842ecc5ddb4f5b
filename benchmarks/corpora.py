"""The corpora under CORPORA."""

import itertools
from pathlib import Path

from tfs2s.corpus import CorpusSource, Pair, read_pairs
from tfs2s.storage.description import Description


def multi30k(corpora: Path, part: str) -> CorpusSource:
    return CorpusSource(tuple(str(corpora / f"multi30k-tok/{part}.{s}") for s in ("en", "de")))


def tatoeba(corpora: Path, part: str, model: Description) -> list[Pair]:
    """In the model's direction."""
    languages = model.source_language, model.target_language
    files = tuple(str(corpora / f"tatoeba-zh/{part}.{language}") for language in languages)
    return list(read_pairs(CorpusSource(files)))


def captions(corpora: Path, count: int) -> list[str]:
    """Multi30k's English, as it was written."""
    return _sources(CorpusSource((str(corpora / "multi30k-raw/train.en.gz"),) * 2), count)


def chats(corpora: Path, count: int) -> list[str]:
    """KdConv's Chinese."""
    source = CorpusSource((str(corpora / "kdconv/train.jsonl"),), columns=("prompt", "reply"))
    return _sources(source, count)


def _sources(source: CorpusSource, count: int) -> list[str]:
    return [text for text, _ in itertools.islice(read_pairs(source), count)]
