"""Android's strings.xml: strings, plurals and arrays that are not marked translatable="false"."""

import re
from collections.abc import Callable
from html import unescape
from itertools import accumulate, pairwise
from xml.parsers import expat

from tfs2s.document.characters import has_letters
from tfs2s.document.files import printf
from tfs2s.document.files.html import text_escape
from tfs2s.document.files.inline import Inline, unwrapped, without_tags
from tfs2s.document.files.segment import Malformed, Segment

_PATHS = (["string"], ["plurals", "item"], ["string-array", "item"])
_START_TAG = re.compile(rb"""<(?:[^<>"']|"[^"]*"|'[^']*')*>""")
_CDATA = re.compile(r"(?s)<!\[CDATA\[((?:(?!\]\]>).)*)\]\]>")
_MARKUP = re.compile(
    r"(?s)(<xliff:g\b.*?</xliff:g>|<!--.*?-->|<!\[CDATA\[.*?\]\]>"
    r"""|</?[A-Za-z](?:[^<>"']|"[^"]*"|'[^']*')*>"""
    r"|&(?!(?:amp|lt|gt|quot|apos);)[A-Za-z_][\w.-]*;|(?<!\\)\\[nt])"
)


def parse(text: str, target_language: str) -> list[Segment]:
    escape = text_escape(text[:200])
    segments = []
    for start, end in _values(text):
        value = text[start:end].strip()
        start = text.index(value, start)
        if not re.fullmatch(r"[@?]\S+", value):  # a reference to another resource
            segments += _segment(value, start, escape)
    return segments


def _values(text: str) -> list[tuple[int, int]]:
    """Where the content of each translatable element is."""
    content = text.encode()
    parser = expat.ParserCreate("utf-8")
    opened: list[tuple[str, bool, int]] = []
    edges: list[int] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        if not opened and name != "resources":
            raise Malformed(
                parser.CurrentLineNumber, f"expected Android's <resources>, not <{name}>"
            )
        tag = _START_TAG.match(content, parser.CurrentByteIndex)
        is_wanted = attributes.get("translatable") != "false" and bool(tag and tag[0][-2:] != b"/>")
        opened.append((name, is_wanted, tag.end() if tag else 0))

    def end(name: str) -> None:
        if [each[0] for each in opened[1:]] in _PATHS and all(each[1] for each in opened):
            edges.extend((opened[-1][2], parser.CurrentByteIndex))
        opened.pop()

    parser.StartElementHandler, parser.EndElementHandler = start, end
    try:
        parser.Parse(content, True)
    except expat.ExpatError as error:
        raise Malformed(
            error.lineno, f"this is not XML: {expat.ErrorString(error.code)}"
        ) from error
    places = list(accumulate(len(content[a:b].decode()) for a, b in pairwise([0, *edges])))
    return list(zip(places[::2], places[1::2], strict=True))


def _segment(value: str, start: int, escape_xml: Callable[[str], str]) -> list[Segment]:
    cdata = _CDATA.fullmatch(value)
    body, start = (cdata[1], start + cdata.start(1)) if cdata else (value, start)
    if re.fullmatch(r'(?s)"(?:[^"\\]|\\.)*"', body):  # quotes that keep its spaces
        body, start = body[1:-1], start + 1

    def escape(words: str) -> str:
        words = re.sub(r"""['"\\]""", r"\\\g<0>", words)
        return words.replace("]]>", "]]&gt;") if cdata else escape_xml(words)

    inline = Inline(escape)
    for index, piece in enumerate(_MARKUP.split(body)):
        tag = re.match(r"<(/?)([\w:]+)", piece)
        if index % 2 == 0:
            inline.add(_unescaped(unwrapped(piece if cdata else unescape(piece))))
        elif piece[0] == "\\":
            inline.line_break(piece)
        elif not tag or tag[2] == "xliff:g" or piece.endswith("/>"):
            (inline.aside if piece.startswith("<!--") else inline.keep)(piece)
        else:
            (inline.close if tag[1] else inline.open)(piece, tag[2])
    source = inline.text

    def write(translations: list[str]) -> str:
        (translation,) = translations
        if translation == source:
            return body
        if printf.has_directives(body):
            translation = printf.with_literal_percents(translation, source)
        return re.sub("^[@?]", r"\\\g<0>", inline.restore(translation))

    has_words = has_letters(without_tags(source))
    return [Segment(start, start + len(body), [source], write)] if has_words else []


def _unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        return chr(int(escape[1], 16)) if escape[1] else escape[2] or ""

    # A bare quote is dropped, and an emoji may be written as its two surrogates.
    halves = re.sub(r'\\u([0-9A-Fa-f]{4})|\\(.)|"', character, text)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
