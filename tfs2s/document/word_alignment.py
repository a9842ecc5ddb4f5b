"""Attention between words, as a reader wants it, from attention between the model's pieces."""

import re
from collections.abc import Sequence
from itertools import groupby
from unicodedata import category

import numpy as np

from tfs2s.hypotheses import Alignment
from tfs2s.languages.scripts import UNSPACED
from tfs2s.vocabulary.normalization import SPACE_MARK

_END_PIECE = "</s>"
_BYTE = re.compile(r"<0x([0-9A-F]{2})>")
_INNER_MARKS = "'’-.,:"  # didn't, well-known, 3.50

Word = tuple[str, list[int]]  # and the places of its pieces


def by_words(alignment: Alignment) -> Alignment:
    """Each row shares 1 among the source's words.

    The end token is left out: a decoder rests its attention there when it needs nothing from the
    source. Scripts without spaces keep the vocabulary's pieces, and so does a source of one word.
    """
    source, target = _words(alignment.source), _words(alignment.target)
    if len(source) == 1 < len(target):
        source = [
            (text.strip(), places) for text, places in _texts(alignment.source) if text.strip()
        ]
    pieces = np.reshape(alignment.weights, (len(alignment.target), len(alignment.source)))
    weights = _membership(target, len(pieces)) @ pieces @ _membership(source, pieces.shape[1]).T
    weights /= weights.sum(axis=1, keepdims=True).clip(min=1e-9)
    return Alignment([w for w, _ in source], [w for w, _ in target], weights.round(3).tolist())


def _words(pieces: Sequence[str]) -> list[Word]:
    texts = _texts(pieces)
    words: list[Word] = []
    for index, (text, places) in enumerate(texts):
        following = texts[index + 1][0] if index + 1 < len(texts) else ""
        if words and _continues(words[-1][0], text, following):
            words[-1] = (words[-1][0] + text, words[-1][1] + places)
        else:
            words.append((text, places))
    return [(text.strip(), places) for text, places in words if text.strip()]


def _texts(pieces: Sequence[str]) -> list[Word]:
    """The pieces as text, with the bytes of rare characters put back together."""
    texts: list[Word] = []
    numbered = ((place, piece) for place, piece in enumerate(pieces) if piece != _END_PIECE)
    for are_bytes, run in groupby(numbered, lambda each: bool(_BYTE.fullmatch(each[1]))):
        if are_bytes:
            places, codes = zip(
                *((place, int(piece[3:5], 16)) for place, piece in run), strict=True
            )
            texts.append((bytes(codes).decode(errors="replace"), list(places)))
        else:
            texts += [(piece.replace(SPACE_MARK, " "), [place]) for place, piece in run]
    return texts


def _continues(word: str, text: str, following: str) -> bool:
    if word.isspace():
        return True
    if text and text in _INNER_MARKS:
        return _is_spelt(word[-1:]) and _is_spelt(following[:1])
    ends_inside = len(word) > 1 and word[-1] in _INNER_MARKS and _is_spelt(word[-2])
    is_suffix = text[:1] in ("'", "’") and _is_spelt(text[1:2])
    return (ends_inside or _is_spelt(word[-1:])) and (is_suffix or _is_spelt(text[:1]))


def _is_spelt(character: str) -> bool:
    """Whether it is a letter, a digit or an accent of a script that has spaces."""
    return bool(character) and category(character)[0] in "LMN" and not UNSPACED.match(character)


def _membership(words: Sequence[Word], pieces: int) -> np.ndarray:
    matrix = np.zeros((len(words), pieces))
    for row, (_, places) in enumerate(words):
        matrix[row, places] = 1
    return matrix
