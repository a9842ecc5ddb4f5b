"""Reads a glossary's table: terms and their translations, with comments and notes."""

from collections.abc import Iterator

from tfs2s.corpus.columns import Undecided
from tfs2s.corpus.files import find_files
from tfs2s.corpus.source import CorpusSource, filled
from tfs2s.corpus.tables import Table, open_grid
from tfs2s.errors import InputError


def read_terms(path: str) -> tuple[tuple[str, str], Iterator[tuple[str, str, str]]]:
    """The languages that the header names, and each row's place, term and translation."""
    files = find_files(path, "utf-8", encoding_advice="save it as UTF-8")
    if len(files) != 1:
        raise InputError(f"{path} does not hold one table: name it, as in ARCHIVE.zip/FILE")
    grid = open_grid(files[0])
    grid = grid._replace(rows=((n, cells) for n, cells in grid.rows if not _is_comment(cells)))
    try:
        table = Table(grid, CorpusSource((path,)), files[0], notes=True)
    except Undecided as error:
        advice = "start the glossary with a header that names its columns term and translation"
        raise InputError(f"{error.cause}: {advice}") from error
    return table.reading().languages, _entries(table, path, grid.delimiter)


def _entries(table: Table, path: str, delimiter: str) -> Iterator[tuple[str, str, str]]:
    for line, cells in table.rows():
        place = f"{path}, line {line}"
        if len(texts := filled(cells)) == 1:
            expected = "a term, a tab" if delimiter == "\t" else "a term"
            found = texts[0][:40]
            raise InputError(f"{place}: expected {expected} and a translation, not {found!r}")
        if texts:
            yield place, texts[0], texts[1]


def _is_comment(cells: list[str]) -> bool:
    """`#tag` with a translation is a term, and a lone `#` heads a column of row numbers."""
    texts = filled(cells)
    return bool(texts) and texts[0].startswith("# " if len(texts) > 1 else "#")
