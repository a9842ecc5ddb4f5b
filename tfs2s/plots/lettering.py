"""Drawing users' text: literally, and in installed fonts that have its characters."""

import contextlib
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from matplotlib import font_manager
from matplotlib.font_manager import FontEntry, FontProperties, fontManager
from matplotlib.textpath import text_to_path

from tfs2s.plots.figure import INK
from tfs2s.vocabulary.normalization import SPACE_MARK

END_PIECE = "</s>"

_BASE_FAMILY = "DejaVu Sans"  # comes with matplotlib
_PIECE_LABELS = {END_PIECE: "⟨end⟩", SPACE_MARK: "␣"}
_CJK_NAMES = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL")


class MissingFontWarning(UserWarning):
    """No installed font has some characters. The message names one to install."""


class Lettering:
    """Chooses fonts for all the texts of one plot."""

    def __init__(self, texts: Iterable[str]) -> None:
        characters = set("".join(texts))
        unprintable = {c for c in characters if not c.isprintable()}
        self._families, missing = _choose_families(characters - unprintable)
        self._stand_ins = dict.fromkeys(map(ord, unprintable), " ")
        self._stand_ins |= dict.fromkeys(map(ord, missing), "□")
        if missing:
            warnings.warn(_advice(missing), MissingFontWarning, stacklevel=3)

    def drawable(self, text: str) -> str:
        return text.translate(self._stand_ins)

    def style(self, size: float, color: str = INK) -> dict[str, Any]:
        """Keywords for any matplotlib text."""
        font = {"fontfamily": self._families, "fontsize": size, "color": color}
        return font | {"parse_math": False, "usetex": False}

    def inches(self, texts: Iterable[str], size: float) -> float:
        """The width of the widest."""
        font = FontProperties(family=self._families, size=size)
        measure = text_to_path.get_text_width_height_descent
        return max(measure(self.drawable(text), font, False)[0] for text in set(texts)) / 72


def piece_label(piece: str) -> str:
    return _PIECE_LABELS.get(piece) or piece.removeprefix(SPACE_MARK)


def _choose_families(characters: set[str]) -> tuple[list[str], set[str]]:
    """The families that draw these characters, and the characters that none has."""
    families, missing = [_BASE_FAMILY], characters - _covered(characters, _BASE_FAMILY)
    for family in _installed_families() if missing else ():
        if found := _covered(missing, family):
            families.append(family)
            if not (missing := missing - found):
                break
    return families, missing


def _covered(characters: set[str], family: str) -> set[str]:
    try:
        path = font_manager.findfont(FontProperties(family=[family]), fallback_to_default=False)
        font = font_manager.get_font(path)
    except OSError, RuntimeError, ValueError:
        return set()
    return {c for c in characters if font.get_char_index(ord(c))}


def _installed_families() -> Iterator[str]:
    yield from _best_first(fontManager.ttflist)
    # matplotlib lists the system's fonts only once, so it misses those installed since.
    known = len(fontManager.ttflist)
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
        with contextlib.suppress(OSError, RuntimeError):  # such as colour bitmaps
            fontManager.addfont(path)
    yield from _best_first(fontManager.ttflist[known:])


def _best_first(fonts: Iterable[FontEntry]) -> list[str]:
    names = {font.name for font in fonts if font.weight == 400 and font.style == "normal"}
    # A last-resort font claims every character, and draws a box for each.
    real = [name for name in names if "lastresort" not in name.lower().replace(" ", "")]
    return sorted(real, key=lambda n: ("Sans" not in n, "Mono" in n, not n.endswith(" SC"), n))


def _advice(missing: set[str]) -> str:
    if any(unicodedata.name(c, "").startswith(_CJK_NAMES) for c in missing):
        font = "Noto Sans CJK (Debian and Ubuntu: apt install fonts-noto-cjk)"
    else:
        font = "their script's Noto font (Debian and Ubuntu: apt install fonts-noto-core)"
    return f"no font has {' '.join(sorted(missing)[:5])}, so boxes stand in: install {font}"
