"""Picks the reader for a corpus, and turns its rows into examples."""

import re
from collections.abc import Callable, Iterator

from tfs2s.corpus.aligned import file_language, read_aligned
from tfs2s.corpus.columns import choose_columns
from tfs2s.corpus.files import TextFile, find_files
from tfs2s.corpus.in_memory import read_in_memory
from tfs2s.corpus.json_lines import read_json_lines
from tfs2s.corpus.language_tags import language_tag
from tfs2s.corpus.source import Corpus, CorpusSource, Example, Pair, Reading, as_source, name_of
from tfs2s.corpus.tables import read_table
from tfs2s.corpus.tmx import read_tmx
from tfs2s.errors import InputError

_TABLE_READERS: dict[str, Callable[[TextFile, CorpusSource], Reading]] = {
    ".tsv": read_table,
    ".csv": read_table,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
    ".json": read_json_lines,
    ".tmx": read_tmx,
}
_BREAKS = re.compile(r"[\0\t\n\r][\0\s]*")


def read_examples(corpus: Corpus) -> Iterator[Example]:
    """Stream each row's source and references. Blank rows are skipped; one side may be empty."""
    source = as_source(corpus)
    rows = _open(source).rows if source else read_in_memory(corpus)
    is_empty = True
    for row in rows:
        text, *others = map(_one_line, row)
        references = tuple(filter(None, others)) or ("",)
        if text or references[0]:
            is_empty = False
            swap = source and source.swap
            yield Example(references[0], (text,)) if swap else Example(text, references)
    if is_empty:
        raise InputError(f"no pairs in {name_of(corpus)}: it is empty")


def read_pairs(corpus: Corpus) -> Iterator[Pair]:
    """Stream each row's source and first reference."""
    return ((source, references[0]) for source, references in read_examples(corpus))


def languages(corpus: Corpus) -> tuple[str, str]:
    """The source's and target's language tags, as far as the files state them; else ""."""
    source = as_source(corpus)
    if source is None or any(file.path.is_fifo() for file in _files(source)):
        return "", ""  # a pipe can be read only once
    first, second = _open(source).languages
    return (second, first) if source.swap else (first, second)


def _one_line(text: str) -> str:
    return (text if text.isprintable() else _BREAKS.sub(" ", text.strip())).strip()


def _open(source: CorpusSource) -> Reading:
    files = _files(source)
    if len(files) == 1:
        reading = _TABLE_READERS.get(files[0].name.suffix, read_table)(files[0], source)
        if not source.columns and (language := _anki_language(files[0])):
            return reading._replace(languages=("en", language))
        return reading

    for file in files:
        if file.name.suffix in _TABLE_READERS:
            raise InputError(f"{file} is a table, and cannot be one of two line-aligned files")
    if source.columns:
        names = [file_language(file) or str(file.name) for file in files]
        files = [files[place] for place in choose_columns(names, source.columns, source)]
    return read_aligned(files)


def _files(source: CorpusSource) -> list[TextFile]:
    files = []
    for location in (*source.paths, *source.references):
        found = find_files(location, source.encoding)
        if len(found) != 1 and not (len(source.paths) == 1 and _is_language_pair(found, source)):
            names = ", ".join(file.member for file in found[:8]) or "no data"
            raise InputError(f"{location} holds {names}: name a file, as in ARCHIVE.zip/FILE")
        files += found
    return files


def _is_language_pair(files: list[TextFile], source: CorpusSource) -> bool:
    """Whether an archive holds two aligned files, in an order that their name or the user gives."""
    if len(files) != 2 or not all(map(file_language, files)):
        return False
    order = "-".join(file.name.suffix[1:] for file in files)
    return bool(source.columns) or order in files[0].name.stem


def _anki_language(file: TextFile) -> str:
    """manythings.org's `fra-eng.zip` holds `fra.txt`, whose columns are English, then French."""
    code = file.name.stem
    in_archive = file.path.name.lower().startswith(f"{code}-eng")
    unpacked = file.path.with_name("_about.txt").exists()
    return language_tag(code) if file.name.suffix == ".txt" and (in_archive or unpacked) else ""
