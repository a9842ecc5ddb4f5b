"""Starting a model for new languages, or the other direction, from a trained one's weights."""

import numpy as np

from tfs2s.model import Seq2Seq
from tfs2s.storage.bundle import Bundle
from tfs2s.vocabulary.normalization import SPACE_MARK
from tfs2s.vocabulary.special_ids import FIRST_PIECE
from tfs2s.vocabulary.vocabulary import Vocabulary


def transferred_weights(
    model: Seq2Seq, vocabulary: Vocabulary, parent: Bundle
) -> dict[str, np.ndarray]:
    """The parent's layers, and its embedding of each piece or else of the piece's parts."""
    own, theirs = model.weight_values(), parent.model.weight_values()
    known = _rows_by_piece(theirs, parent.vocabulary)
    source_pieces, target_pieces = vocabulary.pieces()
    tables = {"embeddings/target": target_pieces, "embeddings/source": source_pieces}
    for name in tables.keys() & own.keys():
        for row, piece in zip(own[name], tables[name][-len(own[name]) :], strict=True):
            parts = [piece] if piece in known else _parts(piece, parent.vocabulary)
            if parts:  # the sum is scaled to the length of one row
                row[:] = sum(known[part] for part in parts) / len(parts) ** 0.5
    return own | {name: theirs[name] for name in own if not name.startswith("embeddings/")}


def _rows_by_piece(weights: dict[str, np.ndarray], vocabulary: Vocabulary) -> dict[str, np.ndarray]:
    source_pieces, target_pieces = vocabulary.pieces()
    source = weights.get("embeddings/source", ())  # in a joint vocabulary, only its last pieces
    rows = dict(zip(reversed(source_pieces), reversed(source), strict=False))
    return rows | dict(zip(target_pieces, weights["embeddings/target"], strict=True))


def _parts(piece: str, vocabulary: Vocabulary) -> list[str]:
    """The parent's pieces that spell this one; none if it would need bytes."""
    ids = vocabulary.source.encode(piece.replace(SPACE_MARK, " "))
    parts = [part for part in vocabulary.source.id_to_piece(ids) if part != SPACE_MARK]
    return parts if min(ids, default=0) >= FIRST_PIECE else []
