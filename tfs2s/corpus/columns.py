"""Decides which columns of a table hold the source and the references."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from tfs2s.corpus.column_names import Role, meaning_of, plain_name
from tfs2s.corpus.language_tags import covers, stated_language
from tfs2s.errors import InputError

_NOT_WORDS = re.compile(r"[\W\d]+|[\d:TZ+. -]+|https?://\S+")  # numbers, dates and links
_TOKEN = re.compile(r"[!-~]+(?<![.!?])")
SENTENCE_END = re.compile(r"[.!?。！？]\W*$")
_CLEARLY_MORE_ALIKE = 0.5
# btn.save, MENU_OPEN, saveButton, row17
_SIGN_OF_A_KEY = re.compile(r"_|\d|^[a-z]+[./:]\w|\w\.\w+\.\w|^[a-z]{2,}[A-Z]")
_CHOOSE = "choose two with --columns SOURCE,TARGET"


class Undecided(InputError):
    """The rules do not say how to read a table, so the user must."""

    def __init__(self, cause: str, advice: str) -> None:
        super().__init__(f"{cause}: {advice}")
        self.cause = cause


@dataclass
class Column:
    name: str
    texts: Sequence[str] = ()  # the filled cells of its first rows

    @cached_property
    def role(self) -> Role | None:
        return None if self._is_indonesian else meaning_of(self.name).role

    @cached_property
    def language(self) -> str:
        return "id" if self._is_indonesian else meaning_of(self.name).language

    @cached_property
    def holds_data(self) -> bool:
        """Numbers, dates, links, keys, or a few labels over and over, rather than text."""
        count, distinct = len(self.texts), len(set(self.texts))
        return bool(count) and (
            distinct < count / 5
            or distinct == 1 < count - 1
            or all(map(_NOT_WORDS.fullmatch, self.texts))
            or self.share_of_keys >= 0.5
        )

    @property
    def is_tokens(self) -> bool:
        return all(map(_TOKEN.fullmatch, self.texts))

    @property
    def share_of_keys(self) -> float:
        return self.share(_SIGN_OF_A_KEY.search) if self.is_tokens else 0.0

    def share(self, test: Callable[[str], object]) -> float:
        return sum(1 for text in self.texts if test(text)) / max(len(self.texts), 1)

    @property
    def _is_indonesian(self) -> bool:
        """Its code is `id`, which also names row numbers. A `translation` object holds none."""
        is_text = bool(self.texts) and not self.holds_data
        is_nested = self.name.startswith("translation.")
        return plain_name(self.name) == "id" and (is_nested or (is_text and not self.is_tokens))


def choose_columns(
    columns: Sequence[Column], wanted: Sequence[str], origin: object, *, notes: bool = False
) -> list[int]:
    """The places of the source and its references, as asked for or as the rules make plain.

    With `notes`, text after the first two columns is a remark unless it is named for a language.
    """
    names = [column.name.strip()[:30] or str(n) for n, column in enumerate(columns[:12], 1)]
    if wanted:
        places = [_find(name, columns, wanted) for name in wanted]
        if None in places:
            missing = wanted[places.index(None)]
            raise InputError(
                f"{origin} has no single column {missing!r}; it has {', '.join(names)}"
            )
        if len(set(places)) < len(places):
            raise InputError(f"--columns names one column of {origin} twice")
        return [place for place in places if place is not None]
    if not any(column.name.strip() for column in columns):
        return _unnamed_pair(columns, origin, notes)
    if pair := _named_pair(columns, notes):
        return pair
    raise Undecided(f"{origin} has {', '.join(names)}", _CHOOSE)


def languages_of(source: Column, target: Column) -> tuple[str, str]:
    """Beside a language's code, another code is a language's too, however rare."""
    first, second = (
        column.language
        or (
            stated_language(plain_name(column.name))
            if _is_code(other) and not column.holds_data
            else ""
        )
        for column, other in ((source, target), (target, source))
    )
    return first, second


def answers_to(wanted: str, name: str) -> bool:
    """Whether a column has this name, or is named for this language."""
    return plain_name(name) == plain_name(wanted) or covers(
        wanted, meaning_of(name).language or plain_name(name)
    )


def _is_code(column: Column) -> bool:
    return bool(column.language and stated_language(plain_name(column.name)))


def _find(name: str, columns: Sequence[Column], wanted: Sequence[str]) -> int | None:
    """The one column that has this 1-based number, name or language."""
    if name.isdecimal():
        return int(name) - 1 if 1 <= int(name) <= len(columns) else None
    others = [c for c in columns for other in wanted if other != name and answers_to(other, c.name)]
    parents = {column.name.rpartition(".")[0] for column in others}
    preferences: tuple[Callable[[Column], bool], ...] = (
        lambda column: "." in name and column.name == name,
        lambda column: not column.holds_data,
        lambda column: column.name.rpartition(".")[0] in parents,
        lambda column: column.name.strip() == name.strip(),
        lambda column: plain_name(column.name) == plain_name(name),
    )
    places = [place for place, column in enumerate(columns) if answers_to(name, column.name)]
    for is_preferred in preferences:
        places = [place for place in places if is_preferred(columns[place])] or places
    return places[0] if len(places) == 1 else None


def _named_pair(columns: Sequence[Column], notes: bool) -> list[int] | None:
    def where(test: Callable[[Column], object]) -> list[int]:
        return [place for place, column in enumerate(columns) if test(column)]

    def is_named_text(column: Column) -> bool:
        return bool(column.name.strip()) and column.role not in (Role.KEY, Role.NOTE)

    languages = where(lambda column: column.language)
    sides = where(lambda c: c.role == Role.SOURCE), where(lambda c: c.role == Role.TARGET)
    if len(sides[0]) == len(sides[1]) == 1:
        return sides[0] + sides[1]
    texts = where(lambda c: c.language or (is_named_text(c) and c.texts and not c.holds_data))
    if len(languages) == 2 and all(columns[place].role or place in languages for place in texts):
        return languages  # beside them, `source` says where a pair came from
    if notes and len(texts) > 2 and set(languages) <= set(texts[:2]):
        return texts[:2]
    named = where(is_named_text)
    if len(named) < 2:  # as in `comment, reply` and `en, id`
        named = where(lambda c: c.name.strip() and not (c.role == Role.KEY and c.holds_data))
    return next((places for places in (named, texts) if len(places) == 2), None)


def _unnamed_pair(columns: Sequence[Column], origin: object, notes: bool) -> list[int]:
    """The only two columns of text, or the first two if the table plainly opens with them."""
    used = [place for place, column in enumerate(columns) if column.texts]
    texts = [place for place in used if not columns[place].holds_data]
    if len(used) == 2 or len(texts) == 2:
        return used if len(used) == 2 else texts
    if data := [place for place in used[:2] if place not in texts]:
        doubt = f"column {data[0] + 1} holds keys, numbers, links or labels"
    elif _may_be_keys(columns[used[0]], columns[used[1]], notes):
        doubt = f"column {used[0] + 1} may hold keys, such as {columns[used[0]].texts[0][:30]!r}"
    elif not notes and _pairs_better(*(columns[place] for place in used[:3])):
        doubt = f"column {used[1] + 1} is more like the next than like the first"
    else:
        return used[:2]
    raise Undecided(f"{origin} has {len(used)} columns, and {doubt}", _CHOOSE)


def _pairs_better(first: Column, second: Column, third: Column) -> bool:
    """Translations are about as long as each other, and end alike. A topic or a verse is not."""

    def distance(one: Column, other: Column) -> float:
        sizes = [len("".join(c.texts).encode()) / len(c.texts) for c in (one, other)]
        ends = [column.share(SENTENCE_END.search) for column in (one, other)]
        return abs(math.log(sizes[0] / sizes[1])) + abs(ends[0] - ends[1])

    return distance(second, third) + _CLEARLY_MORE_ALIKE < distance(first, second)


def _may_be_keys(first: Column, second: Column, notes: bool) -> bool:
    """Single words in one case, before text that is written for people: `save, Save, Sichern`."""
    if not first.is_tokens or first.share(lambda text: text.istitle() and text.isalpha()) > 0.5:
        return False
    words = set(map(str.casefold, first.texts))
    if second.share(lambda text: text.casefold() in words) >= 0.5:
        return True
    return not notes and (
        first.share_of_keys > 0 or second.share(lambda text: " " in text or text.istitle()) >= 0.5
    )
