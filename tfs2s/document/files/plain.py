"""Plain text, in which a paragraph may be wrapped over lines."""

import re
from itertools import pairwise

from tfs2s.document.files.inline import unwrapped
from tfs2s.document.files.segment import Segment
from tfs2s.document.rules import COMMON

_NARROWEST_WRAP = 40  # bytes: a shorter line was ended on purpose, unless its sentence goes on
_ENDED = re.compile(r"""[.!?:;。！？：；]["'”’)）]*\s*$""")


def parse(text: str, target_language: str) -> list[Segment]:
    lines = list(re.finditer(r"[^\n]+", text))
    starts = [line.start() for line in lines[:1]]
    ends = []
    for line, following in pairwise(lines):
        if following.start() > line.end() + 1 or not _runs_on(line[0], following[0]):
            ends.append(line.end())
            starts.append(following.start())
    ends += [line.end() for line in lines[-1:]]
    return [
        Segment(start, end, [_joined(text[start:end])], "".join)
        for start, end in zip(starts, ends, strict=True)
        if text[start:end].strip()
    ]


def _runs_on(line: str, following: str) -> bool:
    margin = COMMON.pattern("margin").match(following)
    first = following.lstrip()[:1]
    if not line.strip() or (margin and margin[0].strip()) or "\t" in (line + following).strip():
        return False
    if not any(map(str.isalnum, following)) or not any(map(str.isalnum, line)):
        return False  # a rule, such as the line under a heading
    is_long = len(line.encode()) >= _NARROWEST_WRAP and not line.istitle()
    if is_long and first.islower() and line.rstrip()[-1] == ".":
        return True  # after an abbreviation
    goes_on = first.islower() and " " in line.strip() and not line.islower()
    return not _ENDED.search(line[-20:]) and (is_long or goes_on or line.rstrip()[-1] in ",，")


def _joined(paragraph: str) -> str:
    if "\n" not in paragraph:
        return paragraph
    body = paragraph.lstrip()
    return paragraph[: -len(body)] + unwrapped(body)
