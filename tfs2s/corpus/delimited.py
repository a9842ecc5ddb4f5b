"""Splits the lines of a TSV or CSV file into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from tfs2s.corpus import anki
from tfs2s.corpus.files import TextFile
from tfs2s.corpus.source import Grid, Row
from tfs2s.corpus.tab_quoting import Line, is_quoted, look_ahead, unquoted
from tfs2s.errors import InputError

_SAMPLE_LINES = 200
_EXCEL_SEPARATOR = re.compile(r'\s*"?sep=([^"\r])"?[,;|\t ]*(?:\r|$)', re.IGNORECASE)
_NAMES = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars"}


def split_rows(file: TextFile) -> Grid:
    rest = enumerate(file.lines(), 1)
    head = list(islice(rest, _SAMPLE_LINES))
    settings = anki.settings(line for _, line in head)
    head = head[len(settings) :]
    if head and (stated := _EXCEL_SEPARATOR.match(head[0][1])):
        delimiter, head[0] = stated[1], (head[0][0], head[0][1][stated.end() :])
    elif "separator" in settings:
        delimiter = anki.delimiter(settings, file)
    else:
        delimiter = _delimiter(_texts(head), file) if file.name.suffix == ".csv" else "\t"

    counts = Counter(text.count(delimiter) for text in _texts(head) if text.count('"') % 2 == 0)
    usual = max(counts.keys() - {0}, key=lambda count: (counts[count], -count), default=1)
    lines = _at_any_line_end(chain(head, rest), delimiter, usual)
    if delimiter == "\t" and file.name.suffix != ".csv" and not settings:
        rows = _tabbed_rows(lines, usual, file)
    else:
        rows = _quoted_rows(lines, delimiter, file)
    grid = Grid(rows, f"A table with {_NAMES.get(delimiter, repr(delimiter))}", delimiter)
    return anki.notes(grid, settings) if settings else grid


def _texts(lines: Iterable[Line]) -> list[str]:
    return [text for _, line in lines for text in line.split("\r")]


def _at_any_line_end(lines: Iterable[Line], delimiter: str, usual: int) -> Iterator[Line]:
    """A lone CR ends a line that holds more than one row. Within a row it is a space."""
    for numbered in lines:
        number, line = numbered
        if "\r" not in line:
            yield numbered
            continue
        parts = line.split("\r")
        if line.count(delimiter) > usual and sum(delimiter in part for part in parts) > 1:
            yield from ((number, part) for part in parts)
        else:
            yield number, line.replace("\r", " ")


def _quoted_rows(lines: Iterable[Line], delimiter: str, file: TextFile) -> Iterator[Row]:
    numbers: list[int] = []  # of the lines that make up the row in hand

    def texts() -> Iterator[str]:
        for number, line in lines:
            numbers.append(number)
            yield line.rstrip(" ") + "\n"

    try:
        for cells in csv.reader(texts(), delimiter=delimiter, skipinitialspace=True, strict=True):
            yield numbers[0], cells
            numbers.clear()
    except csv.Error as error:
        cause = str(error).partition(" - ")[0]
        raise InputError(f"{file}, line {numbers[0]}: the quoting is broken ({cause})") from error


def _tabbed_rows(lines: Iterator[Line], usual: int, file: TextFile) -> Iterator[Row]:
    """Both readings agree up to the first quotation mark, so the choice is made there."""
    before = ""
    for number, line in lines:
        if '"' in line:
            break
        if "," in line:
            before = line
        yield number, line.split("\t")
    else:
        return
    ahead = look_ahead(chain([(number, line)], lines))
    if is_quoted([line for _, line in ahead], usual, before):
        yield from _quoted_rows(chain(ahead, lines), "\t", file)
        return
    for number, line in chain(ahead, lines):
        cells = line.split("\t")
        yield number, list(map(unquoted, cells)) if '""' in line else cells


def _delimiter(lines: Sequence[str], file: TextFile) -> str:
    """The delimiter that splits the most rows alike. `csv.Sniffer` is misled by prose."""

    def evenness(delimiter: str) -> int:
        try:
            rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
            return max(Counter(len(cells) for cells in rows if len(cells) > 1).values(), default=0)
        except csv.Error:
            return 0

    scores = {delimiter: evenness(delimiter) for delimiter in _NAMES}
    best, *rivals = (key for key, score in scores.items() if score == max(scores.values()))
    if not scores[best]:
        return ","
    if rivals and best != "\t":  # prose has commas, but no tabs
        raise InputError(
            f"{file} splits as well at {best!r} as at {rivals[0]!r}: add a header row, or a first "
            f"line such as sep={rivals[0]}"
        )
    return best
