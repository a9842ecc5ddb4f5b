"""What a column's name says about it."""

import functools
import re
from enum import Enum
from typing import NamedTuple

from tfs2s.corpus.language_tags import language_tag


class Role(Enum):
    """Each value is the pattern of the names that have the role."""

    SOURCE = (
        "source|src|input|original|prompt|question|abstract|article|document|word|front|term|msgid"
        "|原文|术语"
    )
    TARGET = (
        "target|tgt|trg|output|translation|translated|reference|reply|response|answer|completion"
        "|summary|summaries|pronunciation|phonemes|back|msgstr|ref|译文|翻译"
        "|traduction|traducción|tradução|traduzione|übersetzung|перевод"
    )
    TEXT = r"text|phrase|sentence|(text|sentence|column|col|field|lang|language)_?[ab\d]"
    KEY = r"(\w+_)?(id|key)|idx|index|guid|uuid|#|no\.|nr\.?|number|row|line|unnamed:_\d+|序号|编号"
    NOTE = (
        "notes?|comments?|remarks?|context|description|tags?|category|topic|domain|split|status"
        "|url|link|date|author|translator|score|licen[cs]e|attribution|credits?|备注"
    )


class Meaning(NamedTuple):
    role: Role | None = None
    language: str = ""

    def __bool__(self) -> bool:
        return bool(self.role or self.language)


_FILLER = re.compile(r"_(text|sentences?|phrases?|words/sentences)$|^(text|sentence)_(?=..)")
_QUALIFIED = re.compile(r"(.+?)_?[(\[（](.*)[)\]）]")
_LONGEST_NAME = 60


def meaning_of(name: str) -> Meaning:
    """`Source (English)` and `src_en` have both a role and a language."""
    return (
        _meaning(plain_name(name.strip("#:： ") or name))
        if len(name) <= _LONGEST_NAME
        else Meaning()
    )


def plain_name(name: str) -> str:
    """`translation.en`, a nested JSON key, answers to `en`."""
    return re.sub(r"^(\w+\.)+(?=\w)", "", name.strip().casefold()).replace(" ", "_")


@functools.lru_cache(1024)
def _meaning(name: str) -> Meaning:
    if qualified := _QUALIFIED.fullmatch(name):
        main, remark = qualified.groups()
        role, language = _meaning(main)
        variety = language_tag(f"{language}-{remark}") or language_tag(f"{remark} {main}")
        return Meaning(role, variety or language or (role and language_tag(remark)) or "")
    name = _FILLER.sub("", name)
    if role := _role(name):
        return Meaning(role)
    first, _, rest = name.partition("_")
    for side, language in ((first, rest), (rest, first)):
        if _role(side) in (Role.SOURCE, Role.TARGET) and language_tag(language):
            return Meaning(_role(side), language_tag(language))
    return Meaning(None, language_tag(name))


def _role(name: str) -> Role | None:
    return next((role for role in Role if re.fullmatch(role.value, name)), None)
