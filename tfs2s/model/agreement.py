"""Holding what a model trains with to what it translates with."""

import keras
import numpy as np

from tfs2s.errors import ModelError
from tfs2s.model.precision import in_float32
from tfs2s.model.seq2seq import Seq2Seq
from tfs2s.vocabulary.special_ids import END

_TOLERANCE = 2e-3  # nats
_LENGTH = 4


def require_one_model(model: Seq2Seq) -> None:
    """Refuse a model whose searches would not compute what its `call` does."""
    source, target = _probe(model)
    with in_float32(model):
        trained = probe_outputs(model)
        padded = _log_probabilities(model((np.pad(source, ((0, 0), (0, 3))), target)))
        memory, state = model.encode(keras.ops.convert_to_tensor(source))
        previous, steps = np.full((len(source), 1), model.start_id, "int32"), []
        for position in range(_LENGTH):
            logits, state, _ = model.step(keras.ops.convert_to_tensor(previous), state, memory)
            steps.append(_log_probabilities(logits))
            previous = target[:, position, None]
    name = type(model).__name__
    if not np.isfinite(trained).any():
        raise ModelError(f"{name} gives no finite logits: its weights have become NaN")
    if not agree(trained, np.concatenate(steps, axis=1)):
        raise ModelError(
            f"{name}.call and its encode and step disagree, so it would not translate as it was "
            "trained. Make the same change in both, or make it in encode or logits, which both use"
        )
    if not agree(trained, padded):
        raise ModelError(f"{name}'s output changes with the source's padding: heed the mask")


def probe_outputs(model: Seq2Seq) -> np.ndarray:
    """Log-probabilities on fixed ids, by which two models can be told apart."""
    with in_float32(model):
        return _log_probabilities(model(_probe(model)))


def agree(first: np.ndarray, second: np.ndarray) -> bool:
    return first.shape == second.shape and np.allclose(first, second, 1e-3, _TOLERANCE)


def _probe(model: Seq2Seq) -> tuple[np.ndarray, np.ndarray]:
    shape, random = model.config.model, np.random.default_rng(0)
    source, target = (
        random.integers(END + 1, size or 0, (2, _LENGTH), "int32")
        for size in (shape.source_vocabulary, shape.target_vocabulary)
    )
    source[:, -1] = END
    return source, target


def _log_probabilities(logits: object) -> np.ndarray:
    return keras.ops.convert_to_numpy(keras.ops.log_softmax(logits))
