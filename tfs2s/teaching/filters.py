"""Which of a teacher's outputs are not worth learning from."""

import re

from tfs2s.document.amount_check import AmountCheck
from tfs2s.document.characters import has_letters
from tfs2s.document.loops import is_looping
from tfs2s.document.rules import Rules
from tfs2s.teaching.teacher import Languages, Output

_WORD = re.compile(r"[^\W\d]+")
_COPIED_SHARE = 0.8


class Filter:
    def __init__(self, languages: Languages) -> None:
        self._amounts = AmountCheck(*map(Rules, languages))

    def fault(self, source: str, output: Output) -> str | None:
        """Why the pair is to be dropped, in the words of the report; None for a sound one."""
        if not has_letters(output.text):
            return "empty"
        if is_looping(output.text, source):
            return "looping"
        if not output.is_whole:
            return "incomplete"
        if _is_copied(source, output.text):
            return "copied"
        if any(self._amounts.compare(source, output.text)):
            return "with wrong amounts"
        return None


def _is_copied(source: str, output: str) -> bool:
    known, given = set(_WORD.findall(source.casefold())), _WORD.findall(output.casefold())
    return sum(word in known for word in given) > _COPIED_SHARE * len(given)
