"""Taking a line apart into sentences and the layout around them."""

import re
from collections.abc import Iterator

from tfs2s.document.characters import CLOSERS, MARK, OPENERS, STOPS, has_letters
from tfs2s.document.glossary import Glossary
from tfs2s.document.spans import TAG_END, Masked, protect
from tfs2s.document.splitting import split_sentences
from tfs2s.document.typography import Typography

# Tabs and bars divide the cells of a table, and some controls break a line without ending it.
_DIVIDER = (
    r"((?:[\t\r\v\f\x1c-\x1e\x85\u2028\u2029]|(?<!\S)\|(?!\S)"
    rf"|</?(?:p|div|li|[ou]l|t[dhr]|h[1-6]|br|title){TAG_END})++)"
)
_MARKERS = (
    r"[\s\ufeff]*+(?:(?:[-*+–—]\s|#{1,6}\s|[>•◦▪▫‣·●○■□◆★☆①-⑳]|\[[ xX]\]\s|//\s"
    r"|\d{1,3}(?:\.\d{1,3}){0,4}(?:[.)]\s|[、）]|[.．](?=[^\x00-\x7f\d]))"
    r"|[一二三四五六七八九十]{1,3}、"
    r"|(?:[a-zA-Z]|[ivx]{2,4})\)\s|[a-z]\.\s|[(（](?:\d{1,3}|[a-z]|[ivx]{2,4})[)）])\s*+)*+"
)
# Spans that are quoted or tied together go in one slot, so that the model cannot part them.
_TIED = rf"{MARK}(?:[./:=-]{MARK})"
_COMPOUND = rf"([\"“「《(（]{_TIED}*+[\"”」》)）]|{_TIED}++)"
_PAIRS = dict(zip('"“‘«「『([（【*_', '"”’»」』)]）】*_', strict=True))


class Layout:
    def __init__(self, language: str, glossary: Glossary | None, typography: Typography) -> None:
        self._language = language
        self._glossary = glossary
        self._typography = typography

    def parse(self, line: str) -> Iterator[Masked | str | None]:
        """Yield sentences, layout to be copied, and None where two sentences meet."""
        for index, cell in enumerate(re.split(_DIVIDER, line)):
            if index % 2:
                yield cell
                continue
            markers = re.match(_MARKERS, cell)
            assert markers
            body = cell[markers.end() :].rstrip()
            yield markers[0]
            if body:
                yield from self._sentences(protect(body, self._language, self._glossary))
            yield cell[markers.end() + len(body) :]

    def _sentences(self, body: Masked) -> Iterator[Masked | str | None]:
        if not has_letters(body.text):
            yield body
            return
        for index, sentence in enumerate(body.divide(split_sentences(body.text))):
            if index:
                yield None
            before, core, after = sentence.divide(_unwrap(sentence))
            yield self._wrapping(before, opening=True)
            yield core.fuse(_COMPOUND, self._compound) if core.spans else core
            yield self._wrapping(after, opening=False)

    def _compound(self, compound: Masked) -> str:
        text = compound.text
        if text[0] != MARK:
            opener = self._typography.punctuation(text[0], opening=True)
            text = opener + text[1:-1] + self._typography.punctuation(text[-1], opening=False)
        return Masked(text, compound.spans).target

    def _wrapping(self, marks: Masked, *, opening: bool) -> str:
        return Masked(self._typography.punctuation(marks.text, opening=opening), marks.spans).target


def _unwrap(sentence: Masked) -> tuple[str, str, str]:
    """Part a sentence from what surrounds it: models drop quotes, and take any slot for a noun."""
    text = sentence.text.rstrip()
    if not has_letters(text):
        return "", text, ""
    start, end = 0, len(text)
    for span in sentence.spans:
        if text[start] != MARK or not (span.is_markup or span.is_emoji):
            break
        start += 1
        while text[start].isspace():
            start += 1
    bare = text.rstrip(MARK + " ")
    if bare.rstrip(CLOSERS).endswith(tuple(STOPS)):
        end = len(bare)
    elif text[-1] == MARK and sentence.spans[-1].is_markup:
        end -= 1
    for _ in range(4):
        first, last, inner = text[start], text[end - 1], text[start + 1 : end - 1]
        if _PAIRS.get(first) == last and last not in inner.strip(last):
            start, end = start + 1, end - 1
        elif first in OPENERS and first in _PAIRS and _PAIRS[first] not in inner + last:
            start += 1
        elif last in CLOSERS and last not in "'’" and not _is_opened(last, first + inner):
            end -= 1
        else:
            break
    return text[:start], text[start:end], text[end:]


def _is_opened(closer: str, text: str) -> bool:
    return any(opener in text for opener, its_closer in _PAIRS.items() if its_closer == closer)
