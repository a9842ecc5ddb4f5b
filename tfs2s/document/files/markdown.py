"""Markdown: CommonMark with tables, strikethrough, footnotes and front matter."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from tfs2s.document.characters import has_letters
from tfs2s.document.files import html
from tfs2s.document.files.inline import Inline, unwrapped
from tfs2s.document.files.segment import Malformed, Segment, Unsound

_Rule = Callable[[StateInline, bool], bool]
_ALERT = re.compile(r"\[![A-Z]+\]\n")
_NOT_PROSE = r"\$\$[^$]+\$\$|\$[^$ 0-9][^$]{0,200}(?<! )\$|\{%.*?%\}|\[\^[^\]]+\]"


def _recording(rule: _Rule) -> _Rule:
    """The parser keeps no source for inline tokens, so note what each rule consumed."""

    def recorded(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        if not silent and len(state.tokens) > count:
            last, end = state.tokens[-1], state.pos
            last.meta["source"] = state.src[start:end]
            if last.type == "link_close" and last.markup != "autolink":
                label_end = state.md.helpers.parseLinkLabel(state, start, True)
                last.meta["source"] = state.src[label_end:end]
                if last.meta["source"] in ("]", "][]"):  # the label was also the link's name
                    last.meta["source"] = f"][{unwrapped(state.src[start + 1 : label_end])}]"
        return True

    return recorded


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("text_join")
    parser.use(front_matter_plugin).use(footnote_plugin, inline=False, move_to_end=False)
    ruler = parser.inline.ruler
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name not in ("text", "newline", "emphasis", "strikethrough"):
            ruler.at(name, _recording(rule))
    return parser


_PARSER = _parser()


def parse(text: str, target_language: str) -> list[Segment]:
    definitions: dict[str, Any] = {}
    tokens = _PARSER.parse(text, definitions)
    lines = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    segments: list[Segment] = []
    done = 0
    for index, token in enumerate(tokens):
        if token.type not in ("inline", "html_block") or not token.map:
            continue
        start, end = max(lines[token.map[0]], done), lines[token.map[1]]
        if token.type == "html_block":
            with suppress(Malformed):  # any text is Markdown, so such a block is just kept
                segments += _html_block(text[start:end], token.content, start)
            continue
        is_cell = tokens[index - 1].type in ("th_open", "td_open")
        source = token.content.replace("|", r"\|") if is_cell else token.content
        is_alert = bool(_ALERT.match(source))
        places = list(_places(text, source.split("\n"), start, end))[is_alert:]
        if not places:  # a cell that the row leaves out
            continue
        start, done = places[0][0], places[-1][1]
        margin = text[text.rfind("\n", 0, places[-1][0]) + 1 : places[-1][0]]
        inline = _inline((token.children or [])[2 * is_alert :], margin)
        if has_letters(re.sub("<[^<>]*>", "", inline.text)):
            write = _writer(inline, text[start:done], definitions, is_cell=is_cell)
            segments.append(Segment(start, done, [inline.text], write))
    return segments


def _places(text: str, lines: list[str], start: int, end: int) -> Iterator[tuple[int, int]]:
    """Where a block's lines are, without the quote marks and indents before them."""
    for line in filter(None, map(str.strip, lines)):
        start = text.index(line, start, end)
        yield start, (start := start + len(line))


def _html_block(source: str, content: str, offset: int) -> Iterator[Segment]:
    # Inside a quote, its marks would be read as part of the HTML: then go line by line.
    pieces = [content] if content in source else content.split("\n")
    for start, end in _places(source, pieces, 0, len(source)):
        for segment in html.parse(source[start:end], ""):
            shift = offset + start
            yield segment._replace(start=segment.start + shift, end=segment.end + shift)


def _inline(tokens: list[Token], margin: str) -> Inline:
    inline = Inline()
    words: list[str] = []  # gathered across soft breaks
    code: list[str] = []  # inside <code> and the like

    def flush() -> None:
        inline.add(unwrapped("".join(words)), kept=_NOT_PROSE)
        words.clear()

    for index, token in enumerate(tokens):
        source = token.meta.get("source", token.markup or token.content).replace("\n", " ")
        tag = re.match(r"<(/?)(\w+)", source) if token.type == "html_inline" else None
        is_code = bool(tag and tag[2].lower() in html.INLINE_CODE)
        is_autolink = "autolink" in (token.markup, tokens[index - 1].markup if index else "")
        if code or is_code:
            code.append(source or " ")
            if (tag and is_code and tag[1]) or index == len(tokens) - 1:
                flush()
                inline.keep("".join(code))
                code.clear()
        elif token.markup == "autolink" or (is_autolink and tokens[index - 1].nesting == 1):
            if token.type == "link_close":
                flush()
                inline.keep(source)
        elif token.type == "softbreak":
            words.append("\n")
        elif token.type == "text" or token.info == "entity":
            words.append(token.content if token.type == "text" else source)
        else:
            flush()
            _add_markup(inline, token, source, tag, margin)
    flush()
    return inline


def _add_markup(
    inline: Inline, token: Token, source: str, tag: re.Match[str] | None, margin: str
) -> None:
    if token.type == "hardbreak":
        inline.line_break(("\\" if source.startswith("\\") else "  ") + "\n" + margin)
    elif tag and tag[2].lower() == "br":
        inline.line_break(source)
    elif token.nesting == 1:
        inline.open("[" if token.type == "link_open" else token.markup, token.tag)
    elif token.nesting == -1:
        inline.close(source, token.tag)
    elif tag and tag[2].lower() != "img" and not source.endswith("/>"):
        (inline.close if tag[1] else inline.open)(source, f"<{tag[2].lower()}")
    elif token.type in ("code_inline", "text_special"):
        inline.keep(source)
    else:
        inline.aside(source)


def _writer(
    inline: Inline, source: str, definitions: dict[str, Any], *, is_cell: bool
) -> Callable[[list[str]], str]:
    def structure(text: str) -> list[str]:
        tokens = _PARSER.parseInline(re.sub(r"\n[ \t>]*", "\n", text), dict(definitions))
        kinds = (f"{t.type} {t.attrs}" for t in tokens[0].children or [] if "text" not in t.type)
        return sorted(kind for kind in kinds if not kind.startswith("softbreak"))

    def write(translations: list[str]) -> str:
        (translation,) = translations
        if translation == inline.text:
            return source
        wanted = structure(inline.restore(inline.text))
        for attempt in (translation, _spaced(translation, inline)):
            written = inline.restore(attempt).strip(" ")
            if structure(written) == wanted:
                return re.sub(r"\|", r"\\|", written) if is_cell else _as_paragraph(written, source)
        raise Unsound(source)

    return write


def _spaced(translation: str, inline: Inline) -> str:
    """Emphasis needs a space outside it where Chinese has none: **注意：** 请看."""

    def spaced(tag: re.Match[str]) -> str:
        if not re.fullmatch("[*_~]+", inline.markup.get(tag[0], "")):
            return tag[0]
        is_closer = tag[0][1] == "/"
        neighbour = translation[tag.end() :][:1] if is_closer else translation[: tag.start()][-1:]
        space = " " * neighbour.isalnum()
        return tag[0] + space if is_closer else space + tag[0]

    emphasised = re.sub("</?tfs2s-[0-9]+>", spaced, translation)
    return re.sub("(?<=/>)(?=<tfs2s)|(?<=!)(?=<tfs2s)", " ", emphasised)  # `a``b` and ![a](b)


def _as_paragraph(written: str, source: str) -> str:
    """A translation must not begin a list, a heading or a quote."""
    marker = re.match(r"[0-9]{1,9}(?=[.)] )|(?=[-+*] |#{1,6} |>)", written)
    if not marker or source.startswith(written[: marker.end() + 1]):
        return written
    return f"{marker[0]}\\{written[marker.end() :]}"
