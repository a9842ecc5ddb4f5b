"""Tells a table's header from its first pair."""

import re
from collections.abc import Sequence

from tfs2s.corpus.column_names import Role, meaning_of, plain_name
from tfs2s.corpus.columns import SENTENCE_END, Column, Undecided, answers_to
from tfs2s.corpus.language_tags import coded_language, stated_language
from tfs2s.corpus.source import CorpusSource, Row, filled

_TITLE_ROWS = 10
_NAME = re.compile(r"[^\W\d][\w'’()/-]*( [\w'’()/-]+){0,2}")
_SENTENCE = re.compile(rf"{SENTENCE_END.pattern}|(?<!\S)\S++ \S++ \S")
_CODES_THAT_ARE_WORDS = frozenset("am an as be he hi is it my no or so to".split())  # noqa: SIM905
_WORDS_TO_JUDGE = 500


def find_header(sample: Sequence[Row], source: CorpusSource, origin: object) -> int | None:
    """Its place in the sample. Only a title, in one cell or set off by a gap, is above it."""
    if source.header == "no":
        return None
    named = [column for column in source.columns if not column.isdecimal()]
    counts = [0, *(len(filled(cells)) for _, cells in sample[:_TITLE_ROWS])]
    openers = [place for place in range(len(counts) - 1) if counts[place] < 2 <= counts[place + 1]]
    is_certain = bool(named) or source.header == "yes"
    for place in openers:
        line, cells = sample[place]
        if named and all(any(answers_to(name, cell) for cell in cells) for name in named):
            return place
        verdict = _is_header(columns_of(cells, sample[place + 1 :]), place == openers[0])
        if verdict is None and not is_certain:
            raise Undecided(
                f"{origin}, line {line}: {', '.join(filled(cells)[:12])} may be a header or a pair",
                "say which with --header yes or --header no",
            )
        if verdict is not False:
            return place
    return openers[0] if openers and is_certain else None


def columns_of(names: Sequence[str], rows: Sequence[Row]) -> list[Column]:
    whole = [cells for _, cells in rows if len(filled(cells)) > 1]
    return [
        Column(name.strip(), filled([cells[place] for cells in whole if place < len(cells)]))
        for place, name in enumerate(names)
    ]


def _is_header(columns: Sequence[Column], is_first: bool) -> bool | None:
    """None where only the user can tell."""
    columns = [column for column in columns if column.name]
    if any("." in column.name.rstrip(".") and column.share_of_keys >= 0.5 for column in columns):
        return False  # a key, like those below it
    if len(set(map(_identity, columns)) - {None}) >= 2:
        return None if _may_be_words(columns) else True
    if is_first and [column.name for column in columns] in (["0", "1"], ["0", "1", "2"]):
        return not columns[0].holds_data  # as pandas numbers columns that have no names
    if not is_first or not all(_NAME.fullmatch(column.name) for column in columns):
        return False
    if len(columns) > 2 and any(c.texts and c.share(str.isdecimal) == 1 for c in columns):
        return True  # a word above a column of numbers
    is_prose = any(map(_is_prose, columns))
    familiar = [column for column in columns if meaning_of(column.name)]
    if len(familiar) == 1:
        (known,) = familiar
        is_name = all(c.name.istitle() or stated_language(c.name) for c in columns)
        if _names_a_language(known, columns) or (known.role == Role.KEY and known.holds_data):
            return True if is_prose else None if is_name or len(columns) > 2 else False
        if known.role not in (Role.KEY, Role.NOTE, Role.TEXT) and is_name and is_prose:
            return None if len(known.name) > 3 or known.language == "en" else False
    is_unlike_its_column = [c.share(_NAME.fullmatch) < 0.5 for c in columns if c.texts]
    return None if len(columns) > 2 and sum(is_unlike_its_column) > 1 and is_prose else False


def _identity(column: Column) -> object:
    """Names that mean the same are a pair, as `question, question` and `Chinese, 中文` are."""
    meaning = meaning_of(column.name)
    is_numbered = meaning.role == Role.TEXT and column.name[-1] in "abAB0123456789"
    return column.name if is_numbered else meaning or None


def _names_a_language(column: Column, row: Sequence[Column]) -> bool:
    """Plainly enough to make a header of `English, Mixtec`. `Vai` and `it` are also words."""
    name = plain_name(column.name)
    if name == "en":  # as in `en, quy`, but not in the pairs `in, en` and `en, in`
        return column is row[0] and all(len(other.name) > 2 for other in row[1:])
    is_major = len(column.language.partition("-")[0]) == 2
    return name in ("translation", "译文") or (is_major and (len(name) > 3 or not name.isascii()))


def _is_prose(column: Column) -> bool:
    return column.share(_SENTENCE.search) >= 0.5


def _may_be_words(columns: Sequence[Column]) -> bool:
    """`it, es` and `cat, kat` are language codes, and also pairs of words."""
    names = [column.name.casefold() for column in columns]
    if columns[0].name.isupper() or not all(
        name.isalpha() and coded_language(name) not in ("", "en") and set(name) & set("aeiouy")
        for name in names
    ):
        return False
    for name, column in zip(names, columns, strict=True):
        if len(name) == 3 or name in _CODES_THAT_ARE_WORDS:
            words = re.findall(r"\w+", " ".join(column.texts).casefold())
            if name in words or len(words) < _WORDS_TO_JUDGE or not _is_prose(column):
                return True
    return False
