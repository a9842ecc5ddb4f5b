"""What the subtitle formats share."""

import re
import textwrap
from collections.abc import Callable, Iterable

from tfs2s.document.files.inline import Inline, unwrapped
from tfs2s.document.files.segment import Malformed, Segment, line_at

_LINE_LENGTH = 42  # the custom for subtitles
_MARKUP = re.compile(r"(</?[A-Za-z0-9][^<>\n]*>|\{\\[^{}]*\})")
_NEW_SPEAKER = re.compile(r"\n(?=(?:<[^<>]*>)*(?:[-–—♪]|<v[ .]|[A-Z]{2,}[A-Z ]*:))")


def segments(
    text: str,
    cues: Iterable[str],
    unescape: Callable[[str], str] = str,
    escape: Callable[[str], str] = str,
) -> list[Segment]:
    """Find each cue that the parser read under its timings, which must all have a cue."""
    found, remaining = [], iter(cues)
    for timings in re.finditer(r"(?m)^.*[0-9] *-[ -] *> *[0-9].*\n?", text):
        cue = next(remaining, None)
        start = -1 if cue is None else text.find(cue := cue.strip(), timings.end())
        if cue is None or start < 0 or text[timings.end() : start].strip() or "-->" in cue:
            line = line_at(
                text, start + cue.find("-->") if cue and "-->" in cue else timings.start()
            )
            raise Malformed(line, "this cue's timings or text cannot be read")
        if cue:
            found.append(_segment(cue, start, unescape, escape))
    return found


def _segment(
    cue: str, start: int, unescape: Callable[[str], str], escape: Callable[[str], str]
) -> Segment:
    inline = Inline(escape)
    for number, speech in enumerate(_NEW_SPEAKER.split(cue)):
        if number:
            inline.line_break("\n")
        # Italics are often closed and opened again at the end of each line.
        speech = unwrapped(re.sub(r"</(\w+)> *\n *<\1>", "\n", speech))
        dash = re.match("[-–—](?! )", speech)
        if dash:
            inline.aside(dash[0])
        for index, piece in enumerate(_MARKUP.split(speech[bool(dash) :])):
            name = re.match("<(/?)([A-Za-z]+)", piece)
            if index % 2 == 0:
                inline.add(unescape(piece))
            elif name:
                (inline.close if name[1] else inline.open)(piece, name[2].lower())
            else:
                inline.aside(piece)

    def write(translations: list[str]) -> str:
        (translation,) = translations
        return cue if translation == inline.text else inline.restore(_wrapped(translation))

    return Segment(start, start + len(cue), [inline.text], write)


def _wrapped(text: str) -> str:
    if "\n" in text or len(re.sub("<[^<>]*>", "", text)) <= _LINE_LENGTH:
        return text
    return textwrap.fill(text, len(text) // 2 + 8, break_long_words=False, break_on_hyphens=False)
