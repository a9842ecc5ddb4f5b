"""Splits the lines of a TSV or CSV file into cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from tfs2s.corpus.files import TextFile
from tfs2s.errors import InputError

_SAMPLE_LINES = 200
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())


def split_rows(file: TextFile) -> Iterator[Row]:
    rest = file.lines()
    head = list(islice(rest, _SAMPLE_LINES))
    lines = chain(head, rest)
    if file.name.suffix == ".csv":
        return _quoted_rows(lines, _delimiter(head, file), file)
    if _is_from_csv_writer(head):
        return _quoted_rows(lines, "\t", file)
    return _plain_rows(lines, _quotes_commas(head))


def _quoted_rows(lines: Iterable[str], delimiter: str, file: TextFile) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = 1
    try:
        for cells in reader:
            yield Row(start, cells)
            start = reader.line_num + 1
    except csv.Error as error:
        cause = str(error).partition(" - ")[0]
        raise InputError(f"{file}, line {start}: the quoting is broken ({cause})") from error


def _plain_rows(lines: Iterable[str], quotes_commas: bool) -> Iterator[Row]:
    """Quotation marks in parallel text are text. Only a spreadsheet's own are taken off."""

    def unquoted(cell: str) -> str:
        match = _QUOTED.fullmatch(cell)
        if match and (quotes_commas or '""' in match[1]):
            return match[1].replace('""', '"')
        return cell

    for number, line in enumerate(lines, 1):
        cells = line.rstrip("\r\n").split("\t")
        yield Row(number, list(map(unquoted, cells)) if '"' in line else cells)


def _is_from_csv_writer(lines: Sequence[str]) -> bool:
    """Whether the lines have quotes, and have them exactly where pandas, say, would put them."""
    text = "".join(line.rstrip("\r\n") + "\n" for line in lines)
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter="\t", strict=True))
    except csv.Error:
        return False
    if any("\t" in cell and "\n" in cell for cells in rows for cell in cells):
        return False  # a quotation that spans several pairs, as in subtitles
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL):
        rewritten = io.StringIO()
        csv.writer(rewritten, delimiter="\t", lineterminator="\n", quoting=quoting).writerows(rows)
        if rewritten.getvalue() == text:
            return '"' in text and len({len(cells) for cells in rows if cells}) == 1
    return False


def _quotes_commas(lines: Sequence[str]) -> bool:
    """Excel quotes each cell that holds a comma, even between tabs."""
    cells = [cell for line in lines for cell in line.strip().split("\t") if "," in cell]
    return len(cells) > 2 and all(map(_QUOTED.fullmatch, cells))


def _delimiter(lines: Sequence[str], file: TextFile) -> str:
    """The delimiter that splits the most rows alike. `csv.Sniffer` is misled by prose."""

    def evenness(delimiter: str) -> int:
        rows = csv.reader((line.replace("\r", "") for line in lines), delimiter=delimiter)
        try:
            widths = [len(cells) for cells in rows if len(cells) > 1]
        except csv.Error:
            return 0
        return max(map(widths.count, set(widths)), default=0)

    scores = {delimiter: evenness(delimiter) for delimiter in "\t,;|"}
    best, *rivals = (key for key, score in scores.items() if score == max(scores.values()))
    if not scores[best]:
        return ","
    if rivals and best != "\t":  # prose has commas, but no tabs
        raise InputError(
            f"{file} splits as well at {best!r} as at {rivals[0]!r}: add a header row to settle it"
        )
    return best
