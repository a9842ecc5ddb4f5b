"""Subword sampling that follows a seed. SentencePiece's own has one seed for a process."""

import numpy as np
import sentencepiece

from tfs2s.vocabulary.sentencepiece_proto import ModelProto
from tfs2s.vocabulary.special_ids import FIRST_PIECE, PAD

_ALPHA = 0.3
_CHOICES = 6
_MOST_PARTS = 4


class PieceSampler:
    """Redraws each piece from its own best segmentations, in proportion to their P^α."""

    def __init__(self, serialized_model: bytes) -> None:
        model = ModelProto.FromString(serialized_model)
        model.normalizer_spec.Clear()
        model.normalizer_spec.add_dummy_prefix = False
        model.normalizer_spec.remove_extra_whitespaces = False
        processor = sentencepiece.SentencePieceProcessor(model_proto=model.SerializeToString())
        scores = np.array([piece.score for piece in model.pieces])

        parts = np.full((len(scores), _CHOICES, _MOST_PARTS), PAD, np.int32)
        parts[:, 0, 0] = np.arange(len(scores))
        logits = np.full((len(scores), _CHOICES), -np.inf, np.float32)
        logits[:, 0] = 0
        for index in range(FIRST_PIECE, len(scores)):
            splits = processor.nbest_encode(model.pieces[index].piece, nbest_size=_CHOICES)
            usable = [s for s in splits if 1 < len(s) <= _MOST_PARTS and min(s) >= FIRST_PIECE]
            for choice, split in enumerate(usable[: _CHOICES - 1], start=1):
                parts[index, choice, : len(split)] = split
                logits[index, choice] = _ALPHA * (scores[split].sum() - scores[index])
        odds = np.exp(logits).cumsum(axis=1)
        self._parts, self._reach = parts, odds[:, :-1] / odds[:, -1:]

    def __call__(self, ids: np.ndarray, random: np.random.Generator) -> np.ndarray:
        """Resample each row of padded `ids` that would still fit."""
        choices = (self._reach[ids] <= random.random((*ids.shape, 1))).sum(axis=-1)
        parts = self._parts[ids, choices].reshape(len(ids), -1)
        lengths = np.count_nonzero(parts, axis=1)
        fits, sampled = lengths <= ids.shape[1], np.full_like(ids, PAD)
        filled = (np.arange(ids.shape[1]) < lengths[:, None]) & fits[:, None]
        sampled[filled] = parts[(parts != PAD) & fits[:, None]]
        return np.where(fits[:, None], sampled, ids)
