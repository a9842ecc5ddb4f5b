"""HTML. Attributes, comments, scripts, code and whatever is marked translate="no" are kept."""

import re
from collections.abc import Callable, Iterator
from html import escape
from html.parser import HTMLParser
from itertools import accumulate, groupby
from typing import NamedTuple

from tfs2s.document.characters import has_letters
from tfs2s.document.files.inline import Inline, unwrapped
from tfs2s.document.files.segment import Malformed, Segment

_INLINE = {
    *("a", "abbr", "b", "bdi", "bdo", "big", "cite", "data", "del", "dfn", "em", "font", "i"),
    *("ins", "mark", "q", "s", "small", "span", "strike", "strong", "sub", "sup", "time", "u"),
    *("br", "img", "input", "wbr"),
}
INLINE_CODE = {"code", "kbd", "samp", "tt", "var"}
_NOT_PROSE = {"math", "pre", "script", "style", "svg", "textarea"} | INLINE_CODE
_EMPTY = {
    "area",
    "base",
    "br",
    "col",
    "embed",
    "hr",
    "img",
    "input",
    "link",
    "meta",
    "source",
    "wbr",
}


class _Event(NamedTuple):
    start: int
    kind: str  # "text", "open", "close", "kept", "aside", "break" or "block"
    value: str = ""  # a text's characters or an element's name


class _Reader(HTMLParser):
    """Lists where each part of the source starts. An element that is kept is one part."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._lines = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._kept, self._depth = "", 0
        self.events: list[_Event] = []
        try:
            self.feed(text)
            self.close()
        except AssertionError as error:  # how the parser refuses a garbled <![ section
            raise Malformed(self.getpos()[0], f"this is not HTML: {error}") from error

    def _add(self, kind: str, value: str = "") -> None:
        if not self._depth:
            line, column = self.getpos()
            self.events.append(_Event(self._lines[line - 1] + column, kind, value))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = dict(attrs)
        is_marked = values.get("translate") == "no" or "notranslate" in (values.get("class") or "")
        if self._depth:
            self._depth += tag == self._kept
        elif tag in _EMPTY:
            self.handle_startendtag(tag, attrs)
        elif tag in _NOT_PROSE or (is_marked and tag not in ("html", "body")):
            self._add("kept" if tag in _INLINE | INLINE_CODE | {"math", "svg"} else "block")
            self._kept, self._depth = tag, 1
        else:
            self._add("open" if tag in _INLINE else "block", tag)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._add("break" if tag == "br" else "aside" if tag in _INLINE else "block")

    def handle_endtag(self, tag: str) -> None:
        if self._depth:
            self._depth -= tag == self._kept
        else:
            self._add("close" if tag in _INLINE else "block", tag)

    def handle_data(self, data: str) -> None:
        self._add("text", data)

    def handle_comment(self, data: str) -> None:
        self._add("aside")

    def handle_decl(self, decl: str) -> None:
        self._add("block")

    handle_pi = unknown_decl = handle_decl  # type: ignore[assignment]


def text_escape(document: str) -> Callable[[str], str]:
    """A file that declares another encoding keeps it, and gets character references."""
    declared = re.search(
        r"""(?i)<(?:meta|\?xml)[^<>]*(?:charset|encoding)=["']?([\w-]+)""", document
    )
    codec = "ascii" if declared and declared[1].lower() not in ("utf-8", "utf8") else "utf-8"

    def escaped(text: str) -> str:
        return escape(text, quote=False).encode(codec, "xmlcharrefreplace").decode()

    return escaped


def parse(text: str, target_language: str) -> list[Segment]:
    escaped = text_escape(text[:4096])
    segments = []
    for run in _runs(text):
        inline = Inline(lambda words: escaped(words).replace("\xa0", "&nbsp;"))
        for event, end in run:
            markup = text[event.start : end]
            if event.kind == "text":
                inline.add(unwrapped(event.value), kept=r"\{%.*?%\}|\{#.*?#\}")
            elif event.kind in ("open", "close"):
                getattr(inline, event.kind)(markup, event.value)
            else:
                add = {"kept": inline.keep, "aside": inline.aside, "break": inline.line_break}
                add[event.kind](markup)
        start, end = run[0][0].start, run[-1][1]
        segments.append(inline.segment(start, end, text[start:end]))
    return segments


def _runs(text: str) -> Iterator[list[tuple[_Event, int]]]:
    """The running texts: their parts, each with its end, without the white space around them."""
    events = _Reader(text).events
    parts = zip(events, [*(event.start for event in events[1:]), len(text)], strict=False)
    for is_block, group in groupby(parts, lambda part: part[0].kind == "block"):
        for run in [] if is_block else _separate_links(list(group)):
            if any(event.kind == "text" and has_letters(event.value) for event, _ in run):
                yield _trimmed(run, text)


def _separate_links(run: list[tuple[_Event, int]]) -> Iterator[list[tuple[_Event, int]]]:
    """Elements with no words between them, as in a menu, are no sentence."""
    depths = list(accumulate((e.kind == "open") - (e.kind == "close") for e, _ in run))
    outside = (e for (e, _), depth in zip(run, depths, strict=True) if depth <= 0)
    if any(event.kind == "text" and has_letters(event.value) for event in outside):
        yield run
        return
    start = 0
    for index, depth in enumerate(depths):
        if depth <= 0 or index == len(run) - 1:
            yield run[start : index + 1]
            start = index + 1


def _trimmed(run: list[tuple[_Event, int]], text: str) -> list[tuple[_Event, int]]:
    blank = " \t\n"
    first, end = run[0]
    if first.kind == "text":
        start = end - len(text[first.start : end].lstrip(blank))
        run[0] = _Event(start, "text", first.value.lstrip(blank)), end
    last, end = run[-1]
    if last.kind == "text":
        end = last.start + len(text[last.start : end].rstrip(blank))
        run[-1] = last._replace(value=last.value.rstrip(blank)), end
    return run
