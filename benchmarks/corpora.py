"""The line-aligned corpora under CORPORA."""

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
