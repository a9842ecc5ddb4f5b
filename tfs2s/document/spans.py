"""Finding the spans that must reach the output as they are, and taking them out of the text."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from tfs2s.document.characters import FULL_WIDTH_TO_ASCII, MARK, has_letters
from tfs2s.document.glossary import Glossary
from tfs2s.vocabulary.special_ids import SLOTS

# Every repeat below is bounded, or is entered only at the start of a run: matching is linear.
_ASCII_WORD_START = r"(?<![A-Za-z0-9_])"
_LINK_PART = r"[^\s<>\"'`()\[\]\x00-\x1f\u2010-\u2bff\u3000-\u303f\uff00-\U0010ffff]"
# Han may be part of a link, but in running Chinese it is more often the next word.
_LINK_REST = (
    rf"(?:(?![\u2e80-\u9fff]){_LINK_PART}|(?<=[/=#])[\u4e00-\u9fff]++|\({_LINK_PART}{{0,80}}\))*"
    r"(?<![.,;:!?*])"
)
TAG_END = r"(?:\s[^<>]{0,300}+|/)?>"
_SYMBOL = (
    r"[©®™‼⁉ℹ←-⇿⌀-⏿①-➿⤴⤵⬀-⯿〰〽㊗㊙\U0001f000-\U0001faff]"
    r"[\ufe0e\ufe0f\u200d\U000e0020-\U000e007f]*+"
)
_LITERALS = "|".join(
    (
        rf"{_ASCII_WORD_START}(?i:[a-z]{{2,12}}://|www\.|mailto:){_LINK_REST}",
        r"(?<![A-Za-z0-9_.+%-])[A-Za-z0-9_.+%-]++@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)+",
        # Bare domains and file names.
        r"(?<![A-Za-z0-9_./-])(?:[A-Za-z0-9_-]++[./]){1,8}(?<=\.)"
        r"(?:com|org|net|edu|gov|io|ai|app|dev|info|cn|uk|de|fr|jp|tw|hk"
        r"|txt|pdf|docx?|xlsx?|pptx?|csv|json|ya?ml|html?|md|py|js|zip|png|jpe?g|gif|mp[34]|exe)"
        rf"(?![A-Za-z0-9])(?:/{_LINK_REST})?",
        rf"(?<![A-Za-z0-9_/.~])(?:[A-Z]:\\|(?:~|\.\.?)?/(?=[A-Za-z_.])){_LINK_REST}",  # paths
        r"\*\*++|~~++|```[a-z]*+|`[^`]{1,300}+`",
        r"!?\[[^\[\]]{0,100}+\]\([^()\s]{1,500}+\)",  # Markdown
        r"\$?\{\{[^{}]{0,100}+\}\}|[$%#]?\{[^{}]{0,100}+\}|\$[A-Za-z_][A-Za-z0-9_]*+",
        r"(?<![0-9])%(?:[0-9]\$|\([A-Za-z0-9_]{1,50}\))?[-+#]?[0-9]{0,3}(?:\.[0-9]{1,2})?l{0,2}"
        r"[sdifxXeEgcur@](?![A-Za-z])",
        rf"</?[A-Za-z][A-Za-z0-9:-]{{0,30}}+{TAG_END}",
        r"&(?:[a-z]{2,8}|#[0-9]{1,7});|\x1b\[[0-9;]{0,20}m",  # entities, terminal colours
        rf"{_ASCII_WORD_START}(?:@[A-Za-z_]|#[A-Za-z0-9_])[A-Za-z0-9_]*+",
        rf"(?:{_SYMBOL}|[0-9#*]\ufe0f?\u20e3)++",
        r"(?<!\S)(?:[:;]-?[()DP]|<3|\^_\^)(?![A-Za-z0-9])",
        rf"[{SLOTS}]++",
    )
)
_CODES = "|".join(
    (
        # Letters with digits or underscores (A100, v1.2, user_id, $5M, 3.5GB), but not 2nd or 7pm.
        rf"{_ASCII_WORD_START}(?=[A-Za-z]++[0-9]|[A-Za-z]++_[A-Za-z0-9]|[A-Z]{{2,8}}-[0-9])"
        r"[A-Za-z0-9_]++(?:[.-][0-9][A-Za-z0-9_]*+)*+",
        rf"{_ASCII_WORD_START}(?<![0-9][.,:])[$€£¥]?[0-9]++(?:[.,][0-9]++)*+"
        r"(?!(?i:st|nd|rd|th|s|[ap]\.?m)(?![A-Za-z0-9]))[A-Za-z][A-Za-z0-9_]*+",
        # Too long to be a word, or a number that a model copies well.
        r"[A-Za-z]{40,}+|(?<![0-9])[0-9](?:[.,:/-]?[0-9]){19,}+",
    )
)
_LATIN_WORD = r"[A-Za-zÀ-ÖØ-öø-ɏ][A-Za-zÀ-ÖØ-öø-ɏ0-9]*+"
_LATIN_RUN = (
    rf"(?<![A-Za-z0-9])(?![A-Za-z][\u4e00-\u9fff]){_LATIN_WORD}"  # T恤 and X光 are Chinese words
    rf"(?:(?:[-'’&.]|[,.]? ){_LATIN_WORD})*+(?:\+\+|#)?"
)
_OTHER_LETTER = r"[\u0370-\u1dff\u3040-\ud7a3]"
_OTHER_RUN = rf"{_OTHER_LETTER}++(?:[ ，、]{_OTHER_LETTER}++)*+"
# Words in a script that the model does not read are names or quotations.
_FOREIGN = dict.fromkeys(("zh", "ja"), _LATIN_RUN) | dict.fromkeys(
    ("en", "de", "fr", "es", "it", "pt", "nl", "pl", "sv", "tr", "id", "vi"), _OTHER_RUN
)
_FULL_WIDTH = (
    r"＄?[０-９Ａ-Ｚａ-ｚ]++"
    r"|(?<=[0-9０-９])(?:[．：／－](?=[0-9０-９])|％|，(?=[０-９]{3}(?![０-９])))"
)

Finder = Callable[[str], Iterable[tuple[int, int, str]]]


class Span(NamedTuple):
    source: str
    target: str

    @property
    def is_markup(self) -> bool:
        return self.source.startswith(("<", "**", "~~", "\x1b"))

    @property
    def is_emoji(self) -> bool:
        return self.source == self.target and re.match(_SYMBOL, self.source) is not None


class Masked(NamedTuple):
    """A text with one MARK in place of each of its spans."""

    text: str
    spans: tuple[Span, ...] = ()

    @property
    def source(self) -> str:
        return self.filled(span.source for span in self.spans)

    @property
    def target(self) -> str:
        return self.filled(span.target for span in self.spans)

    def divide(self, pieces: Iterable[str]) -> list["Masked"]:
        """Share out the spans among consecutive pieces of the text."""
        spans = iter(self.spans)
        return [Masked(piece, tuple(islice(spans, piece.count(MARK)))) for piece in pieces]

    def mask(self, find: Finder) -> "Masked":
        """Also take out what `find` reports between the marks."""
        pieces: list[str] = []
        spans: list[Span] = []
        for index, gap in enumerate(self.text.split(MARK) if self.spans else [self.text]):
            done = 0
            for start, end, target in find(gap):
                pieces.append(gap[done:start])
                spans.append(Span(gap[start:end], target))
                done = end
            pieces.append(gap[done:])
            spans += self.spans[index : index + 1]
        return Masked(MARK.join(pieces), tuple(spans))

    def fuse(self, pattern: str, rewrite: Callable[["Masked"], str]) -> "Masked":
        """Make one span of each match, marks included. The pattern is a single group."""
        pieces = self.divide(re.split(pattern, self.text))
        spans: list[Span] = []
        for index, piece in enumerate(pieces):
            spans += [Span(piece.source, rewrite(piece))] if index % 2 else piece.spans
        return Masked(MARK.join(piece.text for piece in pieces[::2]), tuple(spans))

    def filled(self, fills: Iterable[str]) -> str:
        if not self.spans:
            return self.text
        first, *gaps = self.text.split(MARK)
        return first + "".join(fill + gap for fill, gap in zip(fills, gaps, strict=False))


def protect(text: str, language: str, glossary: Glossary | None) -> Masked:
    """Take out links, placeholders and emoji, then the glossary's terms, then codes and names."""
    masked = Masked(text).mask(partial(_matches, _LITERALS))
    if glossary:
        masked = masked.mask(glossary.find)
    if not text.isascii() and has_letters(masked.text):
        masked = Masked(re.sub(_FULL_WIDTH, _narrow, masked.text), masked.spans)
    masked = masked.mask(partial(_matches, _CODES))
    if language in _FOREIGN:
        masked = masked.mask(partial(_matches, _FOREIGN[language]))
    return masked


def _matches(pattern: str, text: str) -> Iterator[tuple[int, int, str]]:
    return ((*match.span(), match[0]) for match in re.finditer(pattern, text))


def _narrow(match: re.Match[str]) -> str:
    return match[0].translate(FULL_WIDTH_TO_ASCII)
