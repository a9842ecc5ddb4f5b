"""Finds the pairs among rows of cells, with or without a title and a header."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, dropwhile, islice

from tfs2s.corpus import formats
from tfs2s.corpus.columns import choose_columns, languages_of
from tfs2s.corpus.delimited import split_rows
from tfs2s.corpus.files import TextFile
from tfs2s.corpus.headers import columns_of, find_header
from tfs2s.corpus.sheets import sheet_rows
from tfs2s.corpus.source import CorpusSource, Grid, Reading, Row, filled
from tfs2s.errors import InputError

_SAMPLE_ROWS = 200


def read_table(file: TextFile, source: CorpusSource) -> Reading:
    return Table(open_grid(file), source, file).reading()


def open_grid(file: TextFile) -> Grid:
    return sheet_rows(file) if file.name.suffix in formats.WORKBOOKS else split_rows(file)


class Table:
    """With `notes`, any row may end in remarks, as a glossary's may."""

    def __init__(self, grid: Grid, source: CorpusSource, file: TextFile, notes: bool = False):
        self._grid, self._file = grid, file
        self._is_ragged = grid.delimiter == "\t" and (notes or source.columns == ("1", "2"))
        self._rows = iter(grid.rows)
        sample = _sample(self._rows)
        most = max((len(filled(cells)) for _, cells in sample), default=0)
        if most == 1 and not notes:
            raise InputError(
                f"{file} has only one column: give a second, line-aligned file, or a table with "
                "tabs (or with commas, named .csv)"
            )
        layouts = {tuple(map(bool, map(str.strip, c))) for _, c in sample if len(filled(c)) == 2}
        if most == 2 and len(layouts) > 1 and grid.delimiter == "\t" and not source.columns:
            sample, self._rows = list(map(_closed_up, sample)), map(_closed_up, self._rows)

        header = None if grid.names else find_header(sample, source, file)
        self._header = list(grid.names) if header is None else sample[header][1]
        self._header_line = 0 if header is None else sample[header][0]
        self._sample = sample if header is None else sample[header + 1 :]
        if header is None and not notes:  # lines above the first delimiter are a title
            self._sample = list(dropwhile(lambda row: len(row[1]) < 2, sample))
        self._width = self._usual_width()
        names = self._header + [""] * (self._width - len(self._header))
        self._columns = columns_of(names, [row for row in self._sample if self._fits(row[1])])
        self._places = [0, 1]
        if most > 1:
            self._places = choose_columns(self._columns, source.columns, file, notes=notes)

    def reading(self) -> Reading:
        header = f"a header on line {self._header_line}" if self._header_line else "no header"
        return Reading(
            languages_of(*(self._columns[place] for place in self._places[:2])),
            (cells for _, cells in self.rows()),
            self._grid.format + ("" if self._grid.names else f", with {header}"),
            [column.name for column in self._columns],
            self._places,
        )

    def rows(self) -> Iterator[Row]:
        """Each row's line, and its source and references."""
        width, places, header = self._width, self._places, self._header or None
        for line, cells in chain(self._sample, self._rows):
            if cells != header:  # joined files repeat theirs
                if len(cells) != width:
                    cells = self._fitted(line, cells)
                yield line, [cells[place] for place in places]

    def _usual_width(self) -> int:
        widths = Counter(len(cells) for _, cells in self._sample if len(filled(cells)) > 1)
        if self._is_ragged:
            return max(2, len(self._header), *widths)
        if self._grid.delimiter != "\t":  # prose has commas, so any further cell is suspect
            return len(self._header) or min(widths, default=2)
        commonest = min(widths, key=lambda width: (-widths[width], width), default=2)
        return max(len(self._header), commonest)

    def _fits(self, cells: Sequence[str]) -> bool:
        return not filled(cells[self._width :])

    def _fitted(self, line: int, cells: list[str]) -> list[str]:
        """A delimiter too many would pass half of the source off as the target."""
        if len(cells) < self._width:
            return cells + [""] * (self._width - len(cells))
        used = [place for place, column in enumerate(self._columns) if column.texts or column.name]
        texts, is_tabbed = filled(cells), self._grid.delimiter == "\t"
        if not filled(cells[max(used, default=1) + 1 :]):
            return cells
        if len(texts) == len(used) and is_tabbed:  # a doubled tab leaves no doubt
            moved = dict(zip(used, texts, strict=True))
            return [moved.get(place, "") for place in range(self._width)]
        if self._is_ragged:
            return cells
        stray = "tab" if is_tabbed else repr(self._grid.delimiter)
        raise InputError(
            f"{self._file}, line {line}: {len(cells)} cells, but the table has {self._width}; "
            f"remove the stray {stray}, or put the text that holds it in double quotes"
            + " (if further cells are notes, give --columns 1,2)"
            * (is_tabbed and self._width == 2)
        )


def _sample(rows: Iterator[Row]) -> list[Row]:
    """The first rows, from the first that has any text."""
    first = islice((row for row in rows if filled(row[1])), 1)
    return [*first, *islice(rows, _SAMPLE_ROWS)]


def _closed_up(row: Row) -> Row:
    """Several tabs in a row line up two columns on the screen."""
    line, cells = row
    return (line, filled(cells)) if len(cells) > 2 and len(filled(cells)) == 2 else row
