"""Message files in JSON: plain or nested strings, and those of Flutter, FormatJS and browsers."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from tfs2s.document.characters import has_letters
from tfs2s.document.files.inline import Inline
from tfs2s.document.files.segment import Malformed, Segment, Unsound, line_at

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
# Beside one of these, an object's other members are notes for translators.
_MESSAGE_KEYS = {"message", "defaultMessage"}
_NOTE_KEYS = {"id", "description", "placeholders", "meaning", "context"}
_REFERENCES = r"\$[A-Za-z0-9_@]+\$|\$t\([^()]*\)|@(?:\.[a-z]+)?:[A-Za-z0-9_.]*[A-Za-z0-9_]"
# ICU's choices: {count, plural, one {# file} other {# files}}
_CHOICE = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,[^{}]*\{")
_NEXT_BRANCH = re.compile(r"\}[^{}]*[{}]")


class _Members(list[tuple[str, Any]]):
    """An object, with its order and any repeated keys."""


def parse(text: str, target_language: str) -> list[Segment]:
    try:
        messages = json.loads(text, object_pairs_hook=_Members, parse_int=float)
    except json.JSONDecodeError as error:
        raise Malformed(error.lineno, f"this is not JSON: {error.msg}") from error
    segments = []
    for place, message in zip(_STRING.finditer(text), _strings(messages, True), strict=True):
        if message and re.search("[\ud800-\udfff]", message):
            raise Malformed(line_at(text, place.start()), "a string has half a surrogate pair")
        if message and has_letters(message):
            segments.append(_segment(place, message))
    return segments


def _strings(value: Any, is_message: bool) -> Iterator[str | None]:
    """Each string in the order of the file; None for keys and notes."""
    if isinstance(value, str):
        yield value if is_message else None
    elif isinstance(value, _Members):
        has_notes = any(key in _MESSAGE_KEYS and isinstance(each, str) for key, each in value)
        for key, each in value:
            is_note = key.startswith("@") or key == "$schema" or (has_notes and key in _NOTE_KEYS)
            yield None
            yield from _strings(each, is_message and not is_note)
    elif isinstance(value, list):
        for each in value:
            yield from _strings(each, is_message)


def _segment(place: re.Match[str], message: str) -> Segment:
    pieces = _between_choices(message)
    inlines = [Inline() for _ in pieces[::2]]
    for inline, piece in zip(inlines, pieces[::2], strict=True):
        inline.add(piece, kept=_REFERENCES + ("|#" if len(pieces) > 1 else ""))

    def write(translations: list[str]) -> str:
        try:
            pieces[::2] = map(Inline.restore, inlines, translations, strict=True)
        except Unsound:
            raise Unsound(place[0]) from None
        written = "".join(pieces)
        return place[0] if written == message else json.dumps(written, ensure_ascii=False)

    return Segment(*place.span(), [inline.text for inline in inlines], write)


def _between_choices(message: str) -> list[str]:
    """Text, syntax, text and so on. Each branch of a choice is a text of its own."""
    cuts, choices, depth, done = [0], 0, 0, 0
    for brace in re.finditer("[{}]", message):
        if brace.start() < done:
            continue
        if syntax := _CHOICE.match(message, brace.start()):
            choices += 1
        elif choices and not depth and (syntax := _NEXT_BRANCH.match(message, brace.start())):
            choices -= syntax[0].endswith("}")
        else:
            depth = max(depth + (1 if brace[0] == "{" else -1), 0)
            continue
        cuts += syntax.span()
        done = syntax.end()
    return [message[start:end] for start, end in pairwise([*cuts, len(message)])]
