"""Words that translate each other, found by how often they occur together."""

from collections.abc import Sequence

import numpy as np

from tfs2s.languages.scripts import UNSPACED
from tfs2s.vocabulary.normalization import SPACE_MARK
from tfs2s.vocabulary.vocabulary import Vocabulary

_LEAST_COUNT = 3
_LEAST_DICE = 0.35
_MOST_WORDS = 24  # in a sentence; the work grows with its square


def learn_lexicon(pairs: Sequence[tuple[str, str]], vocabulary: Vocabulary) -> dict[int, str]:
    """Map the id of a source piece that is a word to the target word that is its best match."""
    source_pieces, target_pieces = vocabulary.pieces()
    sources = _word_sets(vocabulary.source_ids([s for s, _ in pairs]), source_pieces)
    targets = _word_sets(vocabulary.target_ids([t for _, t in pairs]), target_pieces)
    size = len(target_pieces)
    both = zip(sources, targets, strict=True)
    codes = np.fromiter((s * size + t for ss, ts in both for s in ss for t in ts), np.uint32)
    if not codes.size:
        return {}
    unique, together = np.unique(codes, return_counts=True)
    source_ids, target_ids = np.divmod(unique, size)
    source_counts = np.bincount([word for words in sources for word in words])
    target_counts = np.bincount([word for words in targets for word in words])
    dice = 2 * together / (source_counts[source_ids] + target_counts[target_ids])

    lexicon: dict[int, str] = {}
    likely = np.flatnonzero((dice >= _LEAST_DICE) & (together >= _LEAST_COUNT))
    for index in likely[np.argsort(dice[likely], kind="stable")]:  # the best is written last
        lexicon[int(source_ids[index])] = target_pieces[target_ids[index]].lstrip(SPACE_MARK)
    return lexicon


def _word_sets(sentences: list[list[int]], pieces: list[str]) -> list[list[int]]:
    words = {index for index, piece in enumerate(pieces) if _is_word(piece)}
    return [sorted(words.intersection(ids))[:_MOST_WORDS] for ids in sentences]


def _is_word(piece: str) -> bool:
    text = piece.lstrip(SPACE_MARK)
    if UNSPACED.match(text):
        return len(text) >= 2 and text.isalpha()
    return piece != text and len(text) >= 3 and text.isalpha()
