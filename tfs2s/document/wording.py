"""Looking at a sentence's words before the model does."""

from tfs2s.document.amounts import fold
from tfs2s.document.rules import Rules


class Wording:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._own, self._foreign = frozenset(rules["own_words"]), frozenset(rules["foreign_words"])

    def is_foreign(self, text: str) -> bool:
        """Whether another language outweighs this one in frequent words."""
        words = self._rules.pattern("word").findall(fold(text))
        if self._foreign.isdisjoint(words):
            return False
        return sum((word in self._foreign) - (word in self._own) for word in words) > 0

    def unshouted(self, text: str) -> str:
        """A model reads ALL CAPS as lower case, which would make "us" of THE US."""
        if not text.isupper() or not self._rules.has("acronym", text):
            return text
        quiet, done = "", 0
        for acronym in self._rules.pattern("acronym").finditer(text):
            quiet, done = quiet + fold(text[done : acronym.start()]) + acronym[0], acronym.end()
        return text[0] + (quiet + fold(text[done:]))[1:]
