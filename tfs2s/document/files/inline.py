"""Running text with a format's own markup in it.

The markup is swapped for numbered tags, which the translator already knows how to carry.
"""

import re
from collections.abc import Callable

from tfs2s.document.files.segment import Segment, Unsound
from tfs2s.document.rules import COMMON

_TAG = re.compile(r"(<(?:/|!--)?tfs2s-[0-9]+(?:/|--)?>|\n)")
_WIDE_PUNCTUATION = re.compile("[\u3000-\u303f\uff00-\uff65“”]")


def without_tags(text: str) -> str:
    return _TAG.sub(lambda tag: " " * (tag[0] == "\n"), text)


def unwrapped(text: str) -> str:
    """Wrapped lines as one, with no space where Chinese was broken."""

    def joint(gap: re.Match[str]) -> str:
        sides = text[gap.start() - 1 : gap.start()], text[gap.end() : gap.end() + 1]
        is_wide = (COMMON.has("unspaced", s) or _WIDE_PUNCTUATION.match(s) for s in sides)
        return "" if "\n" in gap[0] and all(is_wide) else " "

    return re.sub(r"[ \t\n]+", joint, text)


class Inline:
    def __init__(self, escape: Callable[[str], str] = str) -> None:
        self._escape = escape
        self._pieces: list[str] = []
        self._breaks: list[str] = []
        self._opened: list[tuple[str, int]] = []
        self.markup: dict[str, str] = {}  # by tag, in order

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def add(self, text: str, kept: str = "(?!)") -> None:
        """Add words. What the pattern `kept` matches is carried as it is."""
        for index, piece in enumerate(re.split(f"({kept}|{_TAG.pattern[1:-4]})", text)):
            if index % 2:
                self.keep(self._escape(piece))
            else:
                self._pieces.append(piece)

    def keep(self, markup: str) -> None:
        """Add something that stands where a word could, such as code."""
        self._tag(f"<tfs2s-{len(self.markup)}/>", markup)

    def aside(self, markup: str) -> None:
        """Add something that is no part of the sentence, such as a comment."""
        self._tag(f"<!--tfs2s-{len(self.markup)}-->", markup)

    def open(self, markup: str, name: str) -> None:
        self._opened.append((name, len(self.markup)))
        self._tag(f"<tfs2s-{len(self.markup)}>", markup)

    def close(self, markup: str, name: str) -> None:
        if self._opened and self._opened[-1][0] == name:
            self._tag(f"</tfs2s-{self._opened.pop()[1]}>", markup)
        else:
            self.aside(markup)

    def line_break(self, markup: str) -> None:
        self._breaks.append(markup)
        self._pieces.append("\n")

    def _tag(self, tag: str, markup: str) -> None:
        self.markup[tag] = markup
        self._pieces.append(tag)

    def restore(self, translation: str) -> str:
        """The translation in the format's own terms. Tags that would cross go back in order."""
        pieces = _TAG.split(translation)
        tags = [tag for tag in pieces[1::2] if tag != "\n"]
        is_sound = sorted(tags) == sorted(self.markup) and self._nests(tags)
        order, breaks = iter(tags if is_sound else self.markup), iter(self._breaks)
        pieces[::2] = map(self._escape, pieces[::2])
        pieces[1::2] = [
            next(breaks, tag) if tag == "\n" else self.markup.get(next(order, ""), "")
            for tag in pieces[1::2]
        ]
        if not is_sound:
            raise Unsound("".join(pieces) + "".join(self.markup[tag] for tag in order))
        return "".join(pieces)

    def segment(self, start: int, end: int, source: str) -> Segment:
        """For text that needs nothing more. If it has no translation, `source` stays."""
        text = self.text
        return Segment(
            start, end, [text], lambda out: source if out == [text] else self.restore(*out)
        )

    def _nests(self, tags: list[str]) -> bool:
        closers = []
        for tag in tags:
            if (closer := f"</{tag[1:]}") in self.markup:
                closers.append(closer)
            elif tag[1] == "/" and (not closers or closers.pop() != tag):
                return False
        return True
