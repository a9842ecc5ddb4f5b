"""Fixed translations of terms and of whole sentences."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from tfs2s.document.characters import is_word_part
from tfs2s.document.rules import COMMON, language_of
from tfs2s.errors import InputError

_FOLDS = str.maketrans(COMMON["entry_folds"])


class Phrase(NamedTuple):
    body: str
    stop: str
    translation: str


class Glossary:
    """Entries that fix how a term, or a phrase of one or more sentences, is translated.

    Within a sentence the longest entry wins, and only whole words match in scripts that have
    spaces. An entry in lower case matches in any case; one with capitals matches as written and in
    ALL CAPS. As whole sentences, an entry matches in any case and spacing, and with any final stop.

    Args:
        terms: The translation of each term or phrase.
        languages: The tags of the two sides' languages, or "" where one is not known.
    """

    def __init__(self, terms: Mapping[str, str], languages: tuple[str, str] = ("", "")) -> None:
        self.entries: dict[str, str] = {}
        self.languages = languages
        self._translations: dict[str, str] = {}
        self._shouted: dict[str, str] = {}
        # By a term's first 1, 2, 4, 8 ... characters. Few terms share so much of their length, so
        # a search costs the same for any number of them.
        self._lengths: dict[str, set[int]] = {}
        self._phrases: dict[str, list[Phrase]] = {}
        self._openings: set[str] = set()
        for term, translation in terms.items():
            self._add(term, translation, "glossary")

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Glossary:
        """Read a table of terms and translations. Further columns are taken to be notes.

        Args:
            path: A TSV, a CSV or a spreadsheet.
        """
        from tfs2s.corpus.terms import read_terms  # kept off the way to a first translation

        languages, entries = read_terms(os.fspath(path))
        glossary = cls({}, languages)
        for place, term, translation in entries:
            glossary._add(term, translation, place)
        return glossary

    @classmethod
    def of(cls, source: GlossarySource) -> Glossary:
        """The glossary that a caller means.

        Args:
            source: A glossary, a mapping, or the path of a table.
        """
        if isinstance(source, Glossary):
            return source
        return cls(source) if isinstance(source, Mapping) else cls.read(source)

    def __len__(self) -> int:
        return len(self.entries)

    def runs(self, source: str, target: str) -> bool:
        """Whether it is known to go from the one language to the other."""
        own = list(map(language_of, self.languages))
        return all(own) and own == [language_of(source), language_of(target)]

    def reversed(self) -> Glossary:
        """For the other direction. Of entries that share a translation, the first is kept."""
        other = Glossary({}, (self.languages[1], self.languages[0]))
        for term, translation in self.entries.items():
            if _folded(_words(translation)) not in other._translations:
                other._add(translation, term, "glossary, turned round")
        return other

    def over(self, entries: Mapping[str, str]) -> Glossary:
        """This glossary, with those of the entries that it does not replace."""
        kept = {term: each for term, each in entries.items() if not self._replaces(term)}
        return Glossary(self.entries | kept, self.languages) if kept else self

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Yield the start, end and translation of each term in the text."""
        folded = _folded(text)
        lower = folded.lower()
        end = 0
        for start in range(len(text)):
            if start < end or _inside_word(folded, start):
                continue
            for stop in self._stops(lower, start):
                if not _inside_word(folded, stop) and (found := self._term(folded[start:stop])):
                    end = stop
                    yield start, end, found
                    break

    def phrase(self, text: str) -> Phrase | None:
        """The entry that is this whole text, and of several the one that is most like it."""
        body, stop = parted(_folded(text))
        # A statement is no translation of the question that has the same words.
        fitting = [
            each
            for each in self._phrases.get(_key(body), ())
            if not (each.stop and _asks(stop) and not _asks(each.stop))
        ]
        return max(fitting, key=lambda each: (each.stop == stop, each.body == body), default=None)

    def goes_on_from(self, text: str) -> bool:
        """Whether an entry starts with these sentences, and has more."""
        return _key(parted(_folded(text))[0]) in self._openings

    def _term(self, written: str) -> str | None:
        known = self._translations
        return known.get(written) or known.get(written.lower()) or self._shouted.get(written)

    def _stops(self, lower: str, start: int) -> Iterable[int]:
        """Where a term that starts here may end, the farthest first."""
        room = min(len(lower) - start, COMMON["longest_entry"])
        heads = (lower[start : start + (1 << power)] for power in range(room.bit_length()))
        lengths = (length for head in heads for length in self._lengths.get(head, ()))
        return sorted((start + length for length in lengths if length <= room), reverse=True)

    def _replaces(self, term: str) -> bool:
        folded = _folded(term)
        if self._term(folded):
            return True
        if not (own := self.phrase(term)):
            return False
        stop = parted(folded)[1]
        # Terms that differ in case are two entries, and so are a statement and its question.
        return _asks(stop) == _asks(own.stop) if stop and own.stop else bool(stop or own.stop)

    def _add(self, term: str, translation: str, place: str) -> None:
        if not (isinstance(term, str) and isinstance(translation, str)):
            raise InputError(f"{place}: {term!r} and its translation must both be strings")
        term, translation = _words(term), _one_line(translation)
        if not term:
            raise InputError(f"{place}: the term for {translation!r} is empty")
        if max(len(term), len(translation)) > (most := COMMON["longest_entry"]):
            raise InputError(f"{place}: a term or its translation has more than {most} characters")
        if not translation:
            raise InputError(f"{place}: {term!r} has no translation")
        if re.search("[\ud800-\ue007]", term + translation):
            raise InputError(f"{place}: {term!r} has a character from U+D800 to U+E007")
        folded = _folded(term)
        if (known := self._translations.get(folded)) is None:
            self.entries[term] = translation
            self._index(folded, translation)
        elif known != translation:
            raise InputError(f"{place}: {term!r} is already translated as {known!r}")

    def _index(self, term: str, translation: str) -> None:
        self._translations[term] = translation
        if not term.islower():
            self._shouted.setdefault(term.upper(), translation)
        head = term.lower()[: 1 << (len(term).bit_length() - 1)]
        self._lengths.setdefault(head, set()).add(len(term))
        body, stop = parted(term)
        if (key := _key(body)) and not COMMON.has("abbreviation", term):
            self._phrases.setdefault(key, []).append(Phrase(body, stop, translation))
            for inner in COMMON.pattern("inner_stop").finditer(key):
                self._openings.add(key[: inner.start()])


GlossarySource = Glossary | Mapping[str, str] | str | os.PathLike[str]


def parted(text: str) -> tuple[str, str]:
    """A text without its final stop, and that stop."""
    stop = COMMON.pattern("phrase_stop").search(text, max(len(text) - 18, 0))
    return (text[: stop.start()], stop[0]) if stop else (text, "")


def _key(body: str) -> str:
    return COMMON.rewrite("phrase_key", unicodedata.normalize("NFKC", body).lower())


def _asks(stop: str) -> bool:
    return COMMON.has("asking", stop)


def _folded(text: str) -> str:
    return text.translate(_FOLDS)


def _inside_word(text: str, index: int) -> bool:
    return 0 < index < len(text) and is_word_part(text[index - 1]) and is_word_part(text[index])


def _one_line(text: str) -> str:
    """Its other spaces stay: French has a narrow one before a question mark."""
    return (text if text.isprintable() else COMMON.pattern("control").sub(" ", text)).strip()


def _words(text: str) -> str:
    return " ".join(_one_line(text).split())
