"""Reads TSV and CSV files, with or without a title and a header."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from tfs2s.corpus.columns import choose_columns, column_language, find_column, is_header
from tfs2s.corpus.files import TextFile
from tfs2s.corpus.source import CorpusSource, Reading
from tfs2s.errors import InputError

_SAMPLE_LINES = 200
_TITLE_ROWS = 10
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())


def read_table(file: TextFile, source: CorpusSource) -> Reading:
    lines = file.lines()
    head = list(islice(lines, _SAMPLE_LINES))
    is_csv = file.name.suffix == ".csv"
    if is_csv:
        rows = _csv_rows(chain(head, lines), _delimiter(head, file), file)
    else:
        rows = _tsv_rows(chain(head, lines), _quotes_every_cell(head))
    sample = list(islice(rows, _SAMPLE_LINES))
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
    if is_csv:
        body = _no_wider_than(header or next(row for row in sample if row.filled > 1), body, file)
    return Reading(
        (column_language(names[places[0]]), column_language(names[places[1]])),
        (
            [cells[place] if place < len(cells) else "" for place in places]
            for _, cells in body
            if not header or cells != names  # joined files repeat their header
        ),
    )


def _tsv_rows(lines: Iterable[str], quotes_every_cell: bool) -> Iterator[Row]:
    """Quotation marks in parallel text are text. Only a spreadsheet's own are taken off."""

    def unquoted(cell: str) -> str:
        match = _QUOTED.fullmatch(cell)
        if match and (quotes_every_cell or '""' in match[1]):
            return match[1].replace('""', '"')
        return cell

    for number, line in enumerate(lines, 1):
        cells = line.rstrip("\r\n").split("\t")
        yield Row(number, list(map(unquoted, cells)) if '"' in line else cells)


def _quotes_every_cell(lines: Sequence[str]) -> bool:
    return all(_QUOTED.fullmatch(c) for line in lines for c in line.strip().split("\t") if c)


def _csv_rows(lines: Iterable[str], delimiter: str, file: TextFile) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = 1
    try:
        for cells in reader:
            yield Row(start, cells)
            start = reader.line_num + 1
    except csv.Error as error:
        cause = str(error).partition(" - ")[0]
        raise InputError(f"{file}, line {start}: not valid CSV ({cause})") from error


def _delimiter(lines: Sequence[str], file: TextFile) -> str:
    """The delimiter that splits the most rows alike. `csv.Sniffer` is misled by prose."""

    def evenness(delimiter: str) -> int:
        rows = csv.reader((line.replace("\r", "") for line in lines), delimiter=delimiter)
        try:
            widths = [len(cells) for cells in rows if len(cells) > 1]
        except csv.Error:
            return 0
        return max(map(widths.count, set(widths)), default=0)

    scores = {delimiter: evenness(delimiter) for delimiter in ",;\t|"}
    best, *rivals = (key for key, score in scores.items() if score == max(scores.values()))
    if "\t" in rivals and scores[best]:
        return "\t"  # prose has commas, but no tabs
    if rivals and scores[best]:
        raise InputError(
            f"{file} splits as well at {best!r} as at {rivals[0]!r}: add a header row to settle it"
        )
    return best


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
    """The first two columns in use, unless one of them may only number the rows."""
    rows = [row.cells for row in sample if row.filled > 1]
    columns = {
        str(place + 1): texts
        for place in range(max(map(len, rows)))
        if (texts := [text for cells in rows for text in cells[place : place + 1] if text.strip()])
    }
    pair = list(columns)[:2]
    for number in pair:
        texts = columns[number][1:] or columns[number]  # the first may be an unknown header
        if len(columns) > 2 and all(text.strip().isdecimal() for text in texts):
            raise InputError(
                f"{file} has {len(columns)} columns, and column {number} holds only numbers: "
                "choose two with --columns SOURCE,TARGET"
            )
    return pair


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
