"""Finds the pairs in records with named, perhaps nested fields, as in JSON Lines and Parquet."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from tfs2s.corpus.columns import Column, choose_columns, languages_of
from tfs2s.corpus.source import CorpusSource, Reading, filled
from tfs2s.errors import InputError

Record = tuple[str, dict[str, Any]]  # where it is, and its fields

_SAMPLE_RECORDS = 200


def read_records(
    records: Iterator[Record], source: CorpusSource, origin: object, format_name: str
) -> Reading:
    sample = list(islice(records, _SAMPLE_RECORDS))
    if not sample:
        return Reading(("", ""), iter(()))
    # The fullest record gives the order: a first one that lacks its source must not reverse it.
    fullest_first = sorted((record for _, record in sample), key=len, reverse=True)
    names = list(dict.fromkeys(name for record in fullest_first for name in record))
    columns = [
        Column(name, filled([_shown(record.get(name)) for _, record in sample])) for name in names
    ]
    is_numbered = all(map(str.isdecimal, names))  # arrays, whose columns have no names
    if is_numbered:
        columns = [Column("", column.texts) for column in columns]
    places = choose_columns(columns, source.columns, origin)
    keys = [names[place] for place in places]
    return Reading(
        languages_of(columns[places[0]], columns[places[1]]),
        (_row(record, keys, where) for where, record in chain(sample, records)),
        format_name,
        [column.name for column in columns],
        places,
    )


def flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _shown(value: object) -> str:
    return str(int(value)) if isinstance(value, bool) else "" if value is None else str(value)


def _row(record: dict[str, Any], keys: Sequence[str], origin: str) -> list[str]:
    row = []
    for place, key in enumerate(keys):
        value = record.get(key)
        for text in value if place and isinstance(value, list) else [value]:
            if isinstance(text, bool) or not isinstance(text, str | int | float | None):
                raise InputError(f"{origin}: {key!r} holds a {type(text).__name__}, not text")
            row.append(_shown(text))
    try:
        "".join(row).encode()
    except UnicodeEncodeError:
        raise InputError(f"{origin}: a \\u escape is half of a surrogate pair") from None
    return row
