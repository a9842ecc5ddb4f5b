"""What can be told of a corpus from its writing system."""

import re
from collections.abc import Iterable

HAN = re.compile("[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff]")
KANA = re.compile("[\u3040-\u30ff]")
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")


def uses_spaces(sentences: Iterable[str]) -> bool:
    return _share(UNSPACED, sentences) < 0.5


def is_chinese(sentences: list[str]) -> bool:
    """Whether Chinese is among the languages; Japanese must keep its own forms of characters."""
    return _share(HAN, sentences) > 0.2 and _share(KANA, sentences) < 0.05


def _share(pattern: re.Pattern[str], sentences: Iterable[str]) -> float:
    found = [bool(pattern.search(sentence)) for sentence in sentences]
    return sum(found) / max(len(found), 1)
