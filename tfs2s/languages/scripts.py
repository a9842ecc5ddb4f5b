"""Writing systems, and what can be told of a corpus from them."""

import re
from collections.abc import Iterable

# Ranges, to go between the brackets of a character class.
HAN_RANGES = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
KANA_RANGES = "\u3040-\u30ff\uff66-\uff9d"
# Thai, Lao, Burmese and Khmer put no spaces between words either.
UNSPACED_RANGES = f"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff{KANA_RANGES}{HAN_RANGES}"
LATIN_RANGES = "A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u036f\u1e00-\u1eff"
# Greek to Tibetan, Georgian, Ethiopic and Hangul.
OTHER_SPACED_RANGES = "\u0370-\u0dff\u0f00-\u0fff\u10a0-\u139f\u1f00-\u1fff\uac00-\ud7a3"

HAN = re.compile(f"[{HAN_RANGES}]")
KANA = re.compile(f"[{KANA_RANGES}]")
UNSPACED = re.compile(f"[{UNSPACED_RANGES}]")


def uses_spaces(sentences: Iterable[str]) -> bool:
    return _share(UNSPACED, sentences) < 0.5


def is_chinese(sentences: list[str]) -> bool:
    """Whether Chinese is among the languages; Japanese must keep its own forms of characters."""
    return _share(HAN, sentences) > 0.2 and _share(KANA, sentences) < 0.05


def _share(pattern: re.Pattern[str], sentences: Iterable[str]) -> float:
    found = [bool(pattern.search(sentence)) for sentence in sentences]
    return sum(found) / max(len(found), 1)
