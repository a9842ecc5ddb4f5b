"""The two SentencePiece models of a translator."""

from collections.abc import Sequence

import sentencepiece

from tfs2s.vocabulary.normalization import fold_capitals
from tfs2s.vocabulary.special_ids import END

sentencepiece.set_min_log_level(2)


class Vocabulary:
    """Serialised unigram models with byte fallback.

    In a joint vocabulary, the target's pieces are the source's first, under the same ids.
    """

    def __init__(self, source_model: bytes, target_model: bytes, folds_capitals: bool) -> None:
        self.source_model = source_model
        self.target_model = target_model
        self.folds_capitals = folds_capitals
        self.source = sentencepiece.SentencePieceProcessor(model_proto=source_model)
        self.target = sentencepiece.SentencePieceProcessor(model_proto=target_model)

    def fold(self, source: str) -> str:
        """The one step of normalisation that the source's SentencePiece model does not take."""
        return fold_capitals(source) if self.folds_capitals else source

    def source_ids(self, sentences: Sequence[str]) -> list[list[int]]:
        return [[*ids, END] for ids in self.source.encode(list(map(self.fold, sentences)))]

    def target_ids(self, sentences: Sequence[str]) -> list[list[int]]:
        return [[*ids, END] for ids in self.target.encode(list(sentences))]

    def pieces(self) -> tuple[list[str], list[str]]:
        """The source's and the target's pieces, by id."""
        source, target = (
            side.id_to_piece(list(range(len(side)))) for side in (self.source, self.target)
        )
        return source, target
