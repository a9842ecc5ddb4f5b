"""Picks the reader for a corpus, and turns its rows into examples."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from tfs2s.corpus import formats
from tfs2s.corpus.aligned import file_language, named_pair, read_aligned
from tfs2s.corpus.columns import Column, choose_columns
from tfs2s.corpus.files import TextFile, find_files
from tfs2s.corpus.in_memory import read_in_memory
from tfs2s.corpus.json_lines import read_json_lines
from tfs2s.corpus.language_tags import language_tag
from tfs2s.corpus.parquet import read_parquet
from tfs2s.corpus.source import Corpus, CorpusSource, Example, Pair, Reading, as_source, name_of
from tfs2s.corpus.tables import read_table
from tfs2s.corpus.tmx import read_tmx
from tfs2s.errors import InputError

_READERS: dict[str, Callable[[TextFile, CorpusSource], Reading]] = {
    **dict.fromkeys(formats.JSON_LINES, read_json_lines),
    formats.PARQUET: read_parquet,
    formats.TMX: read_tmx,
}
_BREAKS = re.compile(r"[\0\t\n\r][\0\s]*")


def read_examples(corpus: Corpus) -> Iterator[Example]:
    """Stream each row as an `Example`. Blank rows are skipped; one side may be empty.

    Args:
        corpus: A `CorpusSource`, a table's path, any iterable of pairs or a `tf.data.Dataset`.
    """
    source = as_source(corpus)
    yield from examples(open_corpus(source).rows if source else read_in_memory(corpus), corpus)


def examples(rows: Iterable[Sequence[str]], corpus: Corpus) -> Iterator[Example]:
    swap = isinstance(corpus, CorpusSource) and corpus.swap
    is_empty = True
    for row in rows:
        text, *others = map(_one_line, row)
        references = tuple(filter(None, others)) or ("",)
        if text or references[0]:
            is_empty = False
            yield Example(references[0], (text,)) if swap else Example(text, references)
    if is_empty:
        raise InputError(f"no pairs in {name_of(corpus)}: it is empty")


def read_pairs(corpus: Corpus) -> Iterator[Pair]:
    """Stream each row's source and first reference.

    Args:
        corpus: A `CorpusSource`, a table's path, any iterable of pairs or a `tf.data.Dataset`.
    """
    return ((source, references[0]) for source, references in read_examples(corpus))


def languages(corpus: Corpus) -> tuple[str, str]:
    """The source's and the target's language tags, or "" where the files do not state one.

    Args:
        corpus: A `CorpusSource`, a table's path, any iterable of pairs or a `tf.data.Dataset`.
    """
    source = as_source(corpus)
    if source is None or any(file.path.is_fifo() for file in _files(source)):
        return "", ""  # a pipe can be read only once
    first, second = open_corpus(source).languages
    return (second, first) if source.swap else (first, second)


def _one_line(text: str) -> str:
    return (text if text.isprintable() else _BREAKS.sub(" ", text.strip())).strip()


def open_corpus(source: CorpusSource) -> Reading:
    files = _files(source)
    if len(files) == 1:
        reading = _READERS.get(files[0].name.suffix, read_table)(files[0], source)
        if not source.columns and (language := _anki_language(files[0])):
            return reading._replace(languages=("en", language))
        return reading

    for file in files:
        if file.name.suffix in formats.TABLES:
            raise InputError(f"{file} is a table, and cannot be one of two line-aligned files")
    if source.columns:
        columns = [Column(_column_name(file)) for file in files]
        files = [files[place] for place in choose_columns(columns, source.columns, source)]
    return read_aligned(files)


def _column_name(file: TextFile) -> str:
    return file_language(file) or str(file.name)


def _files(source: CorpusSource) -> list[TextFile]:
    files = []
    for location in (*source.paths, *source.references):
        found = find_files(location, source.encoding)
        if len(found) != 1:
            pair = _language_pair(found, source) if len(source.paths) == 1 else None
            if not pair:
                names = ", ".join(file.member for file in found[:8]) or "no data"
                raise InputError(f"{location} holds {names}: name a file, as in ARCHIVE.zip/FILE")
            found = pair
        files += found
    return files


def _language_pair(files: list[TextFile], source: CorpusSource) -> list[TextFile] | None:
    """An archive's two aligned files, in an order that their names or the user gives."""
    is_chosen = source.columns and len(files) == 2 and all(map(file_language, files))
    return files if is_chosen else named_pair(files)


def _anki_language(file: TextFile) -> str:
    """manythings.org's `fra-eng.zip` holds `fra.txt`, whose columns are English, then French."""
    code = file.name.stem
    in_archive = file.path.name.lower().startswith(f"{code}-eng")
    unpacked = file.path.with_name("_about.txt").exists()
    return language_tag(code) if file.name.suffix == ".txt" and (in_archive or unpacked) else ""
