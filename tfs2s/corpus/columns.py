"""Decides which columns of a table hold the source and the references."""

import re
from collections.abc import Sequence

from tfs2s.corpus.language_tags import covers, language_tag
from tfs2s.errors import InputError

_SOURCE = re.compile(
    "source|src|input|original|prompt|question|abstract|article|document|word|front|原文"
)
_TARGET = re.compile(
    "target|tgt|trg|output|translation|translated|reference|reply|response|answer|completion"
    "|summary|summaries|pronunciation|phonemes|back|译文"
)
_ROW_NUMBER = re.compile(r"id|index|#|no\.|nr\.?")
_ANY_TEXT = re.compile(r"(text|sentence|column|col|field)_?[ab\d]")
_FILLER = re.compile(r"_(text|sentences?|words/sentences|\(.*\))$|^(text|sentence)_")


def is_header(cells: Sequence[str]) -> bool:
    """Whether the cells are plainly names: `en, fr` are, and `question, question` is a pair."""
    return len(set(map(_meaning, cells)) - {""}) >= 2


def column_language(name: str) -> str:
    return language_tag(_meaning(name))


def find_column(wanted: str, names: Sequence[str]) -> int | None:
    """The one column that has this 1-based number, name or language."""
    if wanted.isdecimal():
        return int(wanted) - 1 if 1 <= int(wanted) <= len(names) else None
    wanted = wanted.strip()
    for matches in (
        [name.strip() == wanted for name in names],
        [_plain(name) == _plain(wanted) for name in names],
        [covers(wanted, name.strip()) for name in names],
    ):
        if sum(matches) == 1:
            return matches.index(True)
    return None


def choose_columns(names: Sequence[str], wanted: Sequence[str], origin: object) -> list[int]:
    """The places of the source and its references, as asked for or as the names make plain."""
    listing = ", ".join(name.strip()[:30] or str(n) for n, name in enumerate(names[:12], 1))
    if wanted:
        places = [find_column(column, names) for column in wanted]
        if None in places:
            missing = wanted[places.index(None)]
            raise InputError(f"{origin} has no single column {missing!r}; it has {listing}")
        return [place for place in places if place is not None]

    meanings = list(map(_meaning, names))
    if meanings.count("source") == meanings.count("target") == 1:
        return [meanings.index("source"), meanings.index("target")]
    for places_in_order in (
        [place for place, name in enumerate(names) if column_language(name)],
        [place for place, name in enumerate(names) if name.strip() and meanings[place] != "row"],
    ):
        if len(places_in_order) == 2:
            return places_in_order
    raise InputError(f"{origin} has {listing}: choose two with --columns SOURCE,TARGET")


def _meaning(name: str) -> str:
    """A role (source, target, row), a language tag or a stock name like `text1`; else empty."""
    name = _plain(name)
    if _ANY_TEXT.fullmatch(name):
        return name
    name = _FILLER.sub("", name)
    for meaning, pattern in (("source", _SOURCE), ("target", _TARGET), ("row", _ROW_NUMBER)):
        if pattern.fullmatch(name):
            return meaning
    return language_tag(name)


def _plain(name: str) -> str:
    """`translation.en`, a nested JSON key, answers to `en`."""
    return re.sub(r"^(\w+\.)+(?=\w)", "", name.strip().casefold()).replace(" ", "_")
