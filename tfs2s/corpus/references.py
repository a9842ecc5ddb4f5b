"""Reads a corpus for evaluation, where a source can have several references."""

from tfs2s.corpus.reading import read_examples
from tfs2s.corpus.source import Corpus, Example, name_of
from tfs2s.errors import InputError


def read_test_set(corpus: Corpus, merge: bool) -> tuple[list[Example], int]:
    """Read a corpus for evaluation.

    Args:
        corpus: A `CorpusSource`, a table's path, any iterable of pairs or a `tf.data.Dataset`.
        merge: Make one example, with all their references, of the rows that have the same source.

    Returns:
        The examples that have both sides, and a count of the rest.
    """
    rows = list(read_examples(corpus))
    examples = [example for example in rows if example.source and example.references[0]]
    if not examples:
        raise InputError(f"no usable pairs in {name_of(corpus)}: each has an empty side")
    skipped = len(rows) - len(examples)
    if merge:
        merged: dict[str, list[str]] = {}
        for source, references in examples:
            merged.setdefault(source, []).extend(references)
        examples = [Example(source, tuple(texts)) for source, texts in merged.items()]
    return examples, skipped
