"""Telling from a corpus what its model is for."""

import re
from collections.abc import Sequence

import numpy as np

from tfs2s.languages.scripts import HAN, UNSPACED

_DIGITS = re.compile("[0-9]+")
_PUNCTUATION = re.compile("[。？！，、.?!]")
_LONGEST_NAME = 12  # characters, in a script without spaces


def guess_task(sample: Sequence[tuple[str, str]]) -> str:
    """Tell translation from the tasks that must not be split into sentences or copy numbers."""
    sources, targets = zip(*sample, strict=True)
    if sum(map(len, sources)) > max(4 * sum(map(len, targets)), 200 * len(sample)):
        return "summary"
    numbers = [(_DIGITS.findall(source), _DIGITS.findall(target)) for source, target in sample]
    with_numbers = sum(bool(found or kept) for found, kept in numbers)
    rewritten = sum(found != kept for found, kept in numbers)
    rewrites_numbers = with_numbers > 0.5 * len(sample) and rewritten > 0.5 * with_numbers
    has_phrases = sum(map(_is_phrase, sample)) >= 0.3 * len(sample)
    translates = has_phrases and not rewrites_numbers and not _respells(sample)
    return "translation" if translates else "transduction"


def _is_phrase(pair: tuple[str, str]) -> bool:
    source, target = pair
    if not UNSPACED.search(source):
        return " " in source
    is_long = len(source) > _LONGEST_NAME or target.count(" ") > 2
    return is_long or bool(_PUNCTUATION.search(source))


def _respells(sample: Sequence[tuple[str, str]]) -> bool:
    """Whether the same words stand on both sides in other letters, as in a transliteration."""
    if len(sample) < 20:
        return False
    syllabic = sum(0 < len(HAN.findall(s)) == len(re.findall(r"\w+", t)) for s, t in sample)
    words = [(source.split(), target.split()) for source, target in sample]
    in_step = [(left, right) for left, right in words if len(left) == len(right)]
    if len(in_step) < 0.9 * len(sample):
        return syllabic > 0.8 * len(sample)
    lengths = np.array([[len(a), len(b)] for both in in_step for a, b in zip(*both, strict=True)])
    return bool(lengths.std(axis=0).all() and np.corrcoef(*lengths.T)[0, 1] > 0.85)
