"""Where a corpus is and how to read it, and what reading it gives."""

import io
import math
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tfs2s.errors import ConfigError

Pair = tuple[str, str]
Row = tuple[int, list[str]]  # the line on which it starts, and its cells


class Example(NamedTuple):
    """A row of a corpus.

    Attributes:
        source: Its source.
        references: All of its translations. Training uses the first.
    """

    source: str
    references: tuple[str, ...]


class Reading(NamedTuple):
    """An open corpus. Each row is a source, then any number of references."""

    languages: tuple[str, str]
    rows: Iterator[Sequence[str]]
    format: str = ""  # in words, for people
    columns: Sequence[str] = ()  # the names of all of them, or "" for each that has none
    chosen: Sequence[int] = (0, 1)  # the places of the source and the references among them


class Grid(NamedTuple):
    """A file's cells, before anything is known of their meaning."""

    rows: Iterator[Row]
    format: str
    delimiter: str = ""  # none in a spreadsheet
    names: Sequence[str] = ()  # of the columns, where the file gives them outside its rows


@dataclass(frozen=True)
class CorpusSource:
    """Where a corpus is, and how to read it.

    Args:
        paths: One table of pairs, or two line-aligned files. A path may be a URL.
        weight: How much each of its pairs counts in a run with several corpora.
        swap: Exchange source and target, after the columns are chosen.
        columns: The source, the target and any further references, by name, language or number from
            1.
        encoding: That of files without a byte-order mark.
        header: "yes" or "no", where a table's first row does not make it plain.
        references: Further line-aligned files of references.
    """

    paths: tuple[str, ...]
    weight: float = 1.0
    swap: bool = False
    columns: tuple[str, ...] = ()
    encoding: str = "utf-8"
    header: str = "auto"
    references: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in ("paths", "columns", "references"):
            value = getattr(self, name)
            values = [value] if isinstance(value, str | os.PathLike) else value
            object.__setattr__(self, name, tuple(map(str, values)))
        rules = (
            (
                len(self.paths) in (1, 2),
                f"a corpus is one table or two aligned files, not {len(self.paths)} files",
            ),
            (
                math.isfinite(self.weight) and 1e-6 <= self.weight <= 1e6,
                f"a corpus's weight must be from 0.000001 to 1000000, not {self.weight}",
            ),
            (len(self.columns) != 1, "columns takes a source and a target, as in --columns en,fr"),
            (self.header in ("auto", "yes", "no"), "header must be auto, yes or no"),
            (
                not self.references or (len(self.paths) == 2 and not self.swap),
                "files of further references go with two aligned files, without --swap",
            ),
        )
        for holds, message in rules:
            if not holds:
                raise ConfigError(message)
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding)
        except LookupError:
            raise ConfigError(f"{self.encoding!r} is not the name of a text encoding") from None

    def __str__(self) -> str:
        return " and ".join(self.paths)


@dataclass(frozen=True)
class SyntheticPairs:
    """Pairs that a model wrote. They are held out for dev only where there are no others.

    Args:
        read: Gives the pairs, anew each time that it is called.
        weight: How much each of them counts.
    """

    read: Callable[[], Iterator[Pair]]
    weight: float = 1.0

    def __iter__(self) -> Iterator[Pair]:
        return self.read()


Corpus = CorpusSource | str | os.PathLike[str] | Iterable[Any]


def as_source(corpus: Corpus) -> CorpusSource | None:
    """The corpus's files, or None if it is pairs in memory."""
    if isinstance(corpus, str | os.PathLike):
        return CorpusSource((os.fspath(corpus),))
    return corpus if isinstance(corpus, CorpusSource) else None


def filled(cells: Sequence[str]) -> list[str]:
    return [text for cell in cells if (text := cell.strip())]


def name_of(corpus: Corpus) -> str:
    return str(as_source(corpus) or "the given pairs")
