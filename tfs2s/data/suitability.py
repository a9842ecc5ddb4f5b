"""Whether pairs are in the languages and direction that a trained model knows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import keras
import numpy as np

from tfs2s.corpus import Pair
from tfs2s.errors import InputError
from tfs2s.vocabulary.vocabulary import Vocabulary

if TYPE_CHECKING:
    from tfs2s.model import Seq2Seq

_PAIRS, _MOST_TOKENS = 48, 48
_LEAST_PAIRS = 8
# The share of a target's cost, in nats, that knowing its own source must save.
_LEAST_SAVING = 0.1


def require_suitable(
    model: Seq2Seq, vocabulary: Vocabulary, sample: Sequence[Pair], stated: tuple[str, str]
) -> None:
    """`stated` are the languages that the corpus's files name, where they do."""
    config = model.config
    own = config.source_language, config.target_language
    ours, theirs = ([tag.partition("-")[0].lower() for tag in tags] for tags in (own, stated))
    is_other = any(a and b and a != b for a, b in zip(ours, theirs, strict=True))
    is_reversed = is_other and ours == theirs[::-1]
    pairs = list(sample[:_PAIRS])
    if not is_other and config.task == "translation" and len(pairs) >= _LEAST_PAIRS:
        swapped = [(target, source) for source, target in pairs]
        forward, backward = (_saving(model, vocabulary, each) for each in (pairs, swapped))
        is_reversed = backward > max(2 * forward, _LEAST_SAVING)
        is_other = forward < _LEAST_SAVING
    known = " to ".join(own) if all(own) else "its own languages"
    if is_reversed:
        raise InputError(f"the pairs run the other way than the model, {known}: add --swap")
    if is_other:
        raise InputError(
            f"the pairs are not in the model's languages, {known}. To start a model of other "
            "languages from this one, set training.transfer_from instead"
        )


def _saving(model: Seq2Seq, vocabulary: Vocabulary, pairs: Sequence[Pair]) -> float:
    sources, targets = zip(*pairs, strict=True)
    source, target = (
        keras.utils.pad_sequences([ids[:_MOST_TOKENS] for ids in side], padding="post")
        for side in (vocabulary.source_ids(sources), vocabulary.target_ids(targets))
    )

    def cost(source: np.ndarray) -> float:
        losses = keras.ops.sparse_categorical_crossentropy(target, model((source, target)), True)
        return float(keras.ops.convert_to_numpy(losses)[target > 0].sum())

    return 1 - cost(source) / cost(np.roll(source, 1, axis=0))
