"""Reads files in which line N of each belongs with line N of the others."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from tfs2s.corpus.files import TextFile
from tfs2s.corpus.language_tags import language_tag
from tfs2s.corpus.source import Reading
from tfs2s.errors import InputError


def read_aligned(files: Sequence[TextFile]) -> Reading:
    return Reading((file_language(files[0]), file_language(files[1])), _rows(files))


def file_language(file: TextFile) -> str:
    """The language in a name such as `train.zh`, `train.zh.txt` or `chinese.txt`."""
    return language_tag(str(file.name).removesuffix(".txt").rpartition(".")[2])


def _rows(files: Sequence[TextFile]) -> Iterator[Sequence[str]]:
    rows = zip_longest(*(file.lines() for file in files))
    for shortest, row in enumerate(rows):
        if None not in row:
            yield row
            continue
        counts = [shortest] * len(files)
        for number, rest in enumerate(chain([row], rows), shortest + 1):
            for place, line in enumerate(rest):
                if line and line.strip():  # blank lines at the very end shift nothing
                    counts[place] = number
        if max(counts) > shortest:
            short, long = files[row.index(None)], files[counts.index(max(counts))]
            if not shortest:
                raise InputError(f"{short} is empty")
            raise InputError(
                f"line counts differ: {long} has {max(counts):,} and {short} has {shortest:,}"
            )
