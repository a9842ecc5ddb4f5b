"""Telling from a corpus what its model is for."""

import re
from collections.abc import Sequence

from tfs2s.languages.scripts import UNSPACED

_DIGITS = re.compile("[0-9]+")


def guess_task(sample: Sequence[tuple[str, str]]) -> str:
    """Tell translation from the tasks that must not be split into sentences or copy numbers."""
    sources, targets = zip(*sample, strict=True)
    if sum(map(len, sources)) > max(4 * sum(map(len, targets)), 200 * len(sample)):
        return "summary"
    phrases = sum(" " in source or bool(UNSPACED.search(source)) for source in sources)
    numbers = [(_DIGITS.findall(source), _DIGITS.findall(target)) for source, target in sample]
    with_numbers = sum(bool(found or kept) for found, kept in numbers)
    rewritten = sum(found != kept for found, kept in numbers)
    rewrites_numbers = with_numbers > 0.5 * len(sample) and rewritten > 0.5 * with_numbers
    return "transduction" if phrases < 0.3 * len(sample) or rewrites_numbers else "translation"
