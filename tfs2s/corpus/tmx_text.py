"""The text of a TMX segment, without the codes of the document that it came from."""

import html
import re
from collections.abc import Iterator
from typing import Any

from tfs2s.languages.scripts import UNSPACED

_CODES = frozenset({"bpt", "ept", "it", "ph", "ut"})
_VARIABLE = re.compile(r"\{\{?[\w ]+\}\}?|\$\{\w+\}|%(\d+\$|\(\w+\))?[sd@]|%\d")
_ENTITY = re.compile(r"&#?\w+;")
_BREAK = re.compile(r"</?(br|p|div|li|t[dhr]|h\d)\b|\\(par|line|tab|[nt])\b|^\s+$", re.IGNORECASE)
_GAP = "\0"  # XML cannot hold it


def segment_text(segment: Any) -> str:
    if len(segment) == 0:
        return segment.text or ""
    text = re.sub(f"{_GAP}+", _space_for_gap, "".join(_pieces(segment)))
    return re.sub(" {2,}", " ", text)


def sub_flows(segment: Any) -> list[str]:
    """Texts that stand apart from the sentence, such as a footnote or an image's caption."""
    return [segment_text(flow) for flow in segment.iter("{*}sub")] if len(segment) else []


def _pieces(element: Any) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        name = child.tag.rpartition("}")[2]
        if name in _CODES:
            yield _stand_in(name, child.text or "")
        elif name == "sub":
            yield _GAP
        else:
            yield from _pieces(child)
        yield child.tail or ""


def _stand_in(name: str, code: str) -> str:
    """A variable is a word of its sentence. Bold can begin inside a word, but an image cannot."""
    if name == "ph" and (_VARIABLE.fullmatch(code) or _ENTITY.fullmatch(code)):
        return html.unescape(code)
    return _GAP if name == "ph" or _BREAK.search(code) else ""


def _space_for_gap(gap: re.Match[str]) -> str:
    before = gap.string[gap.start() - 1 : gap.start()]
    after = gap.string[gap.end() : gap.end() + 1]
    is_joined = before in "([“‘«" or after in ".,;:!?)]”’»" or UNSPACED.search(before + after)
    return "" if is_joined else " "
