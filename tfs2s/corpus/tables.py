"""Finds the pairs in a TSV or CSV file, with or without a title and a header."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from tfs2s.corpus.columns import choose_columns, column_language, find_column, is_header
from tfs2s.corpus.delimited import Row, split_rows
from tfs2s.corpus.files import TextFile
from tfs2s.corpus.source import CorpusSource, Reading
from tfs2s.errors import InputError

_SAMPLE_ROWS = 200
_TITLE_ROWS = 10
_NAME = re.compile(r"[A-Za-z]\w*( \w+)?")
_NOT_PROSE = re.compile(r"[\W\d]+|https?://\S+")


def read_table(file: TextFile, source: CorpusSource) -> Reading:
    rows = split_rows(file)
    sample = list(islice(rows, _SAMPLE_ROWS))
    if not any(row.filled for row in sample):
        return Reading(("", ""), iter(()))
    if all(row.filled < 2 for row in sample):
        raise InputError(
            f"{file} has only one column: give a second, line-aligned file, or a table with tabs "
            "(or with commas, named .csv)"
        )

    header = _find_header(sample, source)
    if header:
        names, sample = header.cells, sample[sample.index(header) + 1 :]
        places = choose_columns(names, source.columns, file)
    else:
        names = [""] * max(len(row.cells) for row in sample)
        places = choose_columns(names, source.columns or _unnamed_pair(sample, file), file)
    body: Iterable[Row] = chain(sample, rows)
    if file.name.suffix == ".csv":
        body = _no_wider_than(header or next(row for row in sample if row.filled > 1), body, file)
    return Reading(
        (column_language(names[places[0]]), column_language(names[places[1]])),
        (
            [cells[place] if place < len(cells) else "" for place in places]
            for _, cells in body
            if not header or cells != names  # joined files repeat their header
        ),
    )


def _find_header(sample: Sequence[Row], source: CorpusSource) -> Row | None:
    """A header opens the table: only a title, in one cell or set off by a gap, is above it."""
    if source.header == "no":
        return None
    named = [column for column in source.columns if not column.isdecimal()]
    top = sample[:_TITLE_ROWS]
    openers = [
        row
        for above, row in zip([Row(0, []), *top], top, strict=False)
        if above.filled < 2 <= row.filled
    ]
    for row in openers:
        if named and all(find_column(name, row.cells) is not None for name in named):
            return row
        if is_header(row.cells):
            return row
    return openers[0] if openers and (named or source.header == "yes") else None


def _unnamed_pair(sample: Sequence[Row], file: TextFile) -> list[str]:
    """The first two columns in use, unless there are more and these may not be the text."""
    first, *others = ([cell.strip() for cell in row.cells] for row in sample if row.filled > 1)
    columns = zip_longest(first, *others, fillvalue="")
    used = {str(number): texts for number, texts in enumerate(columns, 1) if any(texts)}
    pair = list(used)[:2]
    if len(used) == 2:
        return pair

    doubts = [f"column {number} is not prose" for number in pair if _is_metadata(used[number][1:])]
    if _are_names(first) and sum(map(_are_names, others)) < len(others) / 2:
        doubts.append(f"its first row may be a header ({', '.join(first[:12])})")
    if doubts:
        raise InputError(
            f"{file} has {len(used)} columns, and {doubts[-1]}: choose two with "
            "--columns SOURCE,TARGET"
        )
    return pair


def _is_metadata(texts: Sequence[str]) -> bool:
    """Numbers, dates, links, or a few labels over and over."""
    return len(set(texts)) < len(texts) / 5 or (
        bool(texts) and all(map(_NOT_PROSE.fullmatch, texts))
    )


def _are_names(cells: Sequence[str]) -> bool:
    return all(map(_NAME.fullmatch, filter(None, cells)))


def _no_wider_than(first: Row, rows: Iterable[Row], file: TextFile) -> Iterator[Row]:
    """An unquoted comma would pass half of the source off as the target."""
    width = len(first.cells)
    for row in rows:
        if len(row.cells) > width and "".join(row.cells[width:]).strip():
            raise InputError(
                f"{file}, line {row.line}: {len(row.cells)} cells, but line {first.line} has "
                f"{width}; put text that holds the delimiter in double quotes"
            )
        yield row
