"""The two SentencePiece models of a translator."""

import functools
import hashlib
import unicodedata
from collections.abc import Sequence

import sentencepiece

from tfs2s.config import VocabularyConfig
from tfs2s.vocabulary.normalization import compose, fold_capitals
from tfs2s.vocabulary.special_ids import END

sentencepiece.set_min_log_level(2)


class Vocabulary:
    """Serialised unigram models with byte fallback.

    In a joint vocabulary, the target's pieces are the source's first, under the same ids.
    """

    def __init__(self, source_model: bytes, target_model: bytes, config: VocabularyConfig) -> None:
        self.source_model = source_model
        self.target_model = target_model
        self.folds_capitals = config.folds_capitals
        self.source = sentencepiece.SentencePieceProcessor(model_proto=source_model)
        self.target = sentencepiece.SentencePieceProcessor(model_proto=target_model)
        # A vocabulary that was learned with decomposed accents must go on meeting them so.
        self.composes = config.normalize and all(
            unicodedata.is_normalized("NFC", piece) for piece in self.pieces()[0]
        )

    @functools.cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.source_model + self.target_model).hexdigest()[:16]

    def fold(self, source: str) -> str:
        """The steps of normalisation that the source's SentencePiece model does not take."""
        source = compose(source) if self.composes else source
        return fold_capitals(source) if self.folds_capitals else source

    def spell(self, target: str) -> str:
        return compose(target) if self.composes else target

    def source_ids(self, sentences: Sequence[str]) -> list[list[int]]:
        return [[*ids, END] for ids in self.source.encode(list(map(self.fold, sentences)))]

    def target_ids(self, sentences: Sequence[str]) -> list[list[int]]:
        return [[*ids, END] for ids in self.target.encode(list(map(self.spell, sentences)))]

    def pieces(self) -> tuple[list[str], list[str]]:
        """The source's and the target's pieces, by id."""
        source, target = (
            side.id_to_piece(list(range(len(side)))) for side in (self.source, self.target)
        )
        return source, target
