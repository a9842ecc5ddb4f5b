"""Reads JSON Lines: an object or an array on each line."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from tfs2s.corpus.columns import choose_columns, column_language
from tfs2s.corpus.files import TextFile
from tfs2s.corpus.source import CorpusSource, Reading
from tfs2s.errors import InputError

_SAMPLE_RECORDS = 200


def read_json_lines(file: TextFile, source: CorpusSource) -> Reading:
    records = _records(file)
    sample = list(islice(records, _SAMPLE_RECORDS))
    if not sample:
        return Reading(("", ""), iter(()))
    names = list(dict.fromkeys(name for _, record in sample for name in record))
    keys = [names[place] for place in choose_columns(names, source.columns, file)]
    return Reading(
        (column_language(keys[0]), column_language(keys[1])),
        (_row(record, keys, f"{file}, line {line}") for line, record in chain(sample, records)),
    )


def _records(file: TextFile) -> Iterator[tuple[int, dict[str, Any]]]:
    decoder = json.JSONDecoder(parse_int=str, parse_float=str)  # a number is text as written
    for number, line in enumerate(file.lines(), 1):
        if not line.strip():
            continue
        try:
            record = decoder.decode(line)
            if isinstance(record, list):
                record = {str(place): value for place, value in enumerate(record, 1)}
            if not isinstance(record, dict):
                raise ValueError("a bare value")
            yield number, dict(_flattened(record))
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"{file}, line {number}: not JSON Lines, which has one whole object on each line "
                f"({getattr(error, 'msg', error)})"
            ) from error


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _row(record: dict[str, Any], keys: Sequence[str], origin: str) -> list[str]:
    row = []
    for place, key in enumerate(keys):
        value = record.get(key)
        for text in value if place and isinstance(value, list) else [value]:
            if not isinstance(text, str | None):
                raise InputError(f"{origin}: {key!r} holds a {type(text).__name__}, not text")
            row.append(text or "")
    try:
        "".join(row).encode()
    except UnicodeEncodeError:
        raise InputError(f"{origin}: a \\u escape is half of a surrogate pair") from None
    return row
