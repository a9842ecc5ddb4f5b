"""Fixed translations of names and terms."""

import os
import re
from collections.abc import Iterator, Mapping

from tfs2s.document.characters import FULL_WIDTH_TO_ASCII, is_word_part
from tfs2s.errors import InputError

MAX_TERM_CHARACTERS = 200

# One character for one, so that a match in folded text has the same place in the original.
_FOLD = FULL_WIDTH_TO_ASCII | {
    ord(odd): ord(usual) for odd, usual in zip("‘’“”\u00a0\u202f\u3000İ", "''\"\"   I", strict=True)
}


class Glossary:
    """Terms and their translations.

    The longest term wins, and only whole words match in scripts that have spaces. A term in lower
    case matches in any case; one with capitals matches as written and in ALL CAPS.
    """

    def __init__(self, terms: Mapping[str, str]) -> None:
        self._translations: dict[str, str] = {}
        self._shouted: dict[str, str] = {}
        # By the first two characters, so that a search costs the same for any number of terms.
        self._lengths: dict[str, list[int]] = {}
        for term, translation in terms.items():
            self._add(term, translation, "glossary")

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> "Glossary":
        """Read a table of terms and translations. Further columns are taken to be notes."""
        from tfs2s.corpus.terms import read_terms  # kept off the way to a first translation

        glossary = cls({})
        for place, term, translation in read_terms(os.fspath(path)):
            glossary._add(term, translation, place)
        return glossary

    def __len__(self) -> int:
        return len(self._translations)

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Yield the start, end and translation of each term in the text."""
        folded = text.translate(_FOLD)
        lower = folded.lower()
        end = 0
        for start in range(len(text)):
            if start < end:
                continue
            lengths = self._lengths.get(lower[start : start + 2], [])
            if lower[start] in self._lengths:
                lengths = [*lengths, 1]
            if not lengths or _inside_word(folded, start):
                continue
            for length in lengths:
                stop = start + length
                if stop > len(text) or _inside_word(folded, stop):
                    continue
                written = folded[start:stop]
                if translation := (
                    self._translations.get(written)
                    or self._translations.get(lower[start:stop])
                    or self._shouted.get(written)
                ):
                    end = stop
                    yield start, end, translation
                    break

    def _add(self, term: str, translation: str, place: str) -> None:
        if not (isinstance(term, str) and isinstance(translation, str)):
            raise InputError(f"{place}: {term!r} and its translation must both be strings")
        term, translation = _words(term.translate(_FOLD)), _words(translation)
        if not term:
            raise InputError(f"{place}: the term for {translation!r} is empty")
        if len(term) > MAX_TERM_CHARACTERS:
            raise InputError(f"{place}: a term has more than {MAX_TERM_CHARACTERS} characters")
        if not translation:
            raise InputError(f"{place}: {term!r} has no translation")
        if (known := self._translations.setdefault(term, translation)) != translation:
            raise InputError(f"{place}: {term!r} is already translated as {known!r}")
        if not term.islower():
            self._shouted.setdefault(term.upper(), translation)
        lengths = self._lengths.setdefault(term.lower()[:2], [])
        if len(term) not in lengths:
            lengths.append(len(term))
            lengths.sort(reverse=True)


def _inside_word(text: str, index: int) -> bool:
    return 0 < index < len(text) and is_word_part(text[index - 1]) and is_word_part(text[index])


def _words(text: str) -> str:
    return " ".join((text if text.isprintable() else re.sub(r"[\x00-\x1f]", " ", text)).split())
