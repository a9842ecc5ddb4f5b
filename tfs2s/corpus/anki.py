"""Anki's plain-text export, whose first lines, such as `#separator:tab`, say how to read it."""

import html
import re
from collections.abc import Iterable, Mapping
from itertools import takewhile

from tfs2s.corpus.source import Grid
from tfs2s.errors import InputError

_SETTING = re.compile(
    r"#(separator|html|columns|if matches|(?:tags|deck|notetype|guid)(?: column)?):(.*)"
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_BREAK = re.compile(r"</?(br|div|p|li)\b[^<>]*>", re.IGNORECASE)
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|\[sound:[^\[\]]*\]")


def settings(lines: Iterable[str]) -> dict[str, str]:
    found = takewhile(bool, map(_SETTING.fullmatch, lines))
    return {match[1]: match[2] for match in found if match}


def delimiter(settings: Mapping[str, str], origin: object) -> str:
    stated = settings["separator"]
    found = _SEPARATORS.get(stated.strip("\t ,;").lower(), stated)
    if len(found) != 1 or found in '"\r':
        raise InputError(f"{origin}: #separator must be one of {', '.join(_SEPARATORS)}")
    return found


def notes(grid: Grid, settings: Mapping[str, str]) -> Grid:
    """Without markup, and with the columns that are Anki's own left empty."""
    own = {value.strip() for key, value in settings.items() if key.endswith(" column")}
    has_markup = settings.get("html", "").strip().lower() == "true"

    def field(number: int, cell: str) -> str:
        if str(number) in own:
            return ""
        if has_markup:
            return " ".join(html.unescape(_MARKUP.sub("", _BREAK.sub(" ", cell))).split())
        return cell

    return grid._replace(
        rows=((line, [field(*each) for each in enumerate(cells, 1)]) for line, cells in grid.rows),
        format="An export from Anki",
        names=settings["columns"].split(grid.delimiter) if "columns" in settings else (),
    )
