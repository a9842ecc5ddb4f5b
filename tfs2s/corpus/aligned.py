"""Reads files in which line N of each belongs with line N of the others."""

from collections.abc import Iterator, Sequence
from itertools import chain, permutations, zip_longest

from tfs2s.corpus.files import TextFile
from tfs2s.corpus.language_tags import language_tag, stated_language
from tfs2s.corpus.source import Reading
from tfs2s.errors import InputError

_MOST_NAMESAKES = 20


def read_aligned(files: Sequence[TextFile]) -> Reading:
    languages = file_language(files[0]), file_language(files[1])
    names = [str(file.name) for file in files]
    return Reading(languages, _rows(files), "Line-aligned files", names, range(len(files)))


def file_language(file: TextFile) -> str:
    """The language in a name such as `train.zh`, `chinese.txt` or `Bible.en-quy.quy`."""
    *start, code = str(file.name).removesuffix(".txt").split(".")
    is_one_of_two = start and "-" in start[-1] and code in start[-1].split("-")
    return stated_language(code) if is_one_of_two else language_tag(code)


def named_pair(files: Sequence[TextFile]) -> list[TextFile] | None:
    """The two files that OPUS names `X.en-fr.en` and `X.en-fr.fr`, whatever lies beside them."""
    by_stem: dict[str, list[TextFile]] = {}
    for file in files:
        by_stem.setdefault(file.name.stem, []).append(file)
    pairs = [
        [first, second]
        for stem, namesakes in by_stem.items()
        for first, second in permutations(namesakes[:_MOST_NAMESAKES], 2)
        if f"{first.name.suffix[1:]}-{second.name.suffix[1:]}" in stem
        and file_language(first)
        and file_language(second)
    ]
    return pairs[0] if len(pairs) == 1 else None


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
