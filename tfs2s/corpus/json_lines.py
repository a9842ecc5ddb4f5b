"""Reads JSON Lines: an object or an array on each line."""

import json
from collections.abc import Iterator

from tfs2s.corpus.files import TextFile
from tfs2s.corpus.records import Record, flattened, read_records
from tfs2s.corpus.source import CorpusSource, Reading
from tfs2s.errors import InputError


def read_json_lines(file: TextFile, source: CorpusSource) -> Reading:
    return read_records(_records(file), source, file, "JSON Lines")


def _records(file: TextFile) -> Iterator[Record]:
    # A number is text as written, and pandas writes NaN for a missing value.
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)
    for number, lines in enumerate(file.lines(), 1):
        where = f"{file}, line {number}"
        for line in filter(str.strip, lines.split("\r")):  # JSON escapes a CR within text
            try:
                record = decoder.decode(line)
                if isinstance(record, list):
                    record = {str(place): value for place, value in enumerate(record, 1)}
                    if any(isinstance(value, dict) for value in record.values()):
                        raise ValueError("a list of objects")
                if not isinstance(record, dict):
                    raise ValueError("a bare value")
                yield where, dict(flattened(record))
            except (ValueError, RecursionError) as error:
                raise InputError(
                    f"{where}: not JSON Lines, which has one whole object on each line "
                    f"({getattr(error, 'msg', error)})"
                ) from error
