"""Teaching a trained model's omission head, on pairs from whose targets something was cut."""

import itertools
from collections.abc import Iterator
from dataclasses import fields, replace
from pathlib import Path

import keras
import numpy as np
from keras import ops

from tfs2s.data.prepare import TrainingData
from tfs2s.languages.negations import negates
from tfs2s.layers.base import Tensor
from tfs2s.layers.omission import OmissionHead
from tfs2s.model import Seq2Seq
from tfs2s.model.fitting import suits_xla
from tfs2s.storage import folder
from tfs2s.storage.bundle import load_model
from tfs2s.vocabulary.special_ids import END, PAD

_HIDDEN, _MATCH = 128, 96
_ROWS, _WIDTH, _CUTS = 128, 32, 4
_LEAST_PIECES = 5
_STEPS, _LEAST_PAIRS, _LEAST_MINUTES = 4000, 100_000, 45
_LEAST_FITTING = 0.1  # of the pairs, or filling a batch would take long, or for ever
_SPANS = (1, 1, 1, 2, 2, 3, 4, 6)
_BY_PIECE = 0.3  # the weight of the loss for each piece, beside that for the sentence
_FALSE_ALARMS = 0.08  # the share of whole pairs that the head is set to flag


def steps_for(data: TrainingData) -> int:
    """How long to teach the head: not at all, unless there are sentences enough to learn words."""
    lengths = data.pipeline.lengths[data.pipeline.plan.weights > 0]
    has_sentences = len(lengths) >= _LEAST_PAIRS and _fits(*lengths.T).mean() >= _LEAST_FITTING
    if data.config.task != "translation" or not has_sentences:
        return 0
    minutes = data.config.training.minutes
    return _STEPS if minutes is None or minutes >= _LEAST_MINUTES else 0


def stored_head(model: Seq2Seq, path: Path) -> OmissionHead | None:
    """The head that another host has taught to these very weights, and left at `path`."""
    if not (path / folder.MANIFEST).exists():
        return None
    other = load_model(path).model
    ours, theirs = model.weight_values(), other.weight_values()
    is_same = all(np.array_equal(value, theirs.get(name, ())) for name, value in ours.items())
    return other.omission_head if is_same else None


def learn_omissions(model: Seq2Seq, data: TrainingData, steps: int) -> OmissionHead:
    random = np.random.default_rng(data.config.training.seed)
    negation = np.array([negates(piece) for piece in data.vocabulary.pieces()[1]])
    batches = ((*pair, _kept(pair[1], negation, random)) for pair in _sentences(data))
    learner = _Learner(model)
    rate = keras.optimizers.schedules.CosineDecay(0.0, steps, warmup_target=0.003, warmup_steps=30)
    learner.compile(keras.optimizers.Adam(rate), jit_compile=suits_xla(learner))
    for batch in itertools.islice(batches, steps):
        learner.train_on_batch(batch)
    whole = []
    for (source, target), _ in itertools.islice(data.pipeline.from_step(0), 40):
        rows = np.flatnonzero(np.count_nonzero(target, axis=1) >= _LEAST_PIECES)  # of any length
        kept = np.stack([target[rows] > END] * 2, axis=1).astype("float32")
        if rows.size:
            whole += ops.convert_to_numpy(learner((source[rows], target[rows], kept)))[
                :, 0
            ].tolist()
    head = OmissionHead(*(weight.numpy() for weight in learner.trainable_weights))
    return replace(head, offset=head.offset - np.quantile(whole, 1 - _FALSE_ALARMS).astype("f"))


def _fits(source_lengths: np.ndarray, target_lengths: np.ndarray) -> np.ndarray:
    lengths = source_lengths, target_lengths
    return (np.minimum(*lengths) >= _LEAST_PIECES) & (np.maximum(*lengths) <= _WIDTH)


def _sentences(data: TrainingData) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Batches of one shape, with the pairs that fit it."""
    waiting = np.zeros((0, 2, _WIDTH), np.int32)
    random = np.random.default_rng(0)
    for count, (sides, _) in enumerate(data.pipeline.from_step(0), start=1):
        fits = _fits(*(np.count_nonzero(side, axis=1) for side in sides))
        padded = [np.pad(side[fits], ((0, 0), (0, _WIDTH)))[:, :_WIDTH] for side in sides]
        waiting = np.concatenate([waiting, np.stack(padded, axis=1)])
        if count % 40 == 0:
            waiting = random.permutation(waiting)
            while len(waiting) >= _ROWS:
                yield waiting[:_ROWS, 0], waiting[:_ROWS, 1]
                waiting = waiting[_ROWS:]


def _kept(target: np.ndarray, negation: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """[rows, 1 + cuts, width]: which pieces stay. First all of them; last, all but a negation."""
    real, places = (target != PAD) & (target != END), np.arange(_WIDTH)
    room = real.sum(axis=1, keepdims=True) - 1
    spans = np.minimum(random.choice(_SPANS, (len(target), _CUTS)), room // 2)
    starts = random.integers(0, room - spans + 1)
    negations = negation[target] * random.random(target.shape)
    has_one = negations.any(axis=1)
    starts[has_one, -1], spans[has_one, -1] = negations.argmax(axis=1)[has_one], 1
    cut = (places >= starts[..., None]) & (places < (starts + spans)[..., None])
    return np.concatenate([real[:, None], real[:, None] & ~cut], axis=1).astype("float32")


class _Learner(keras.Model):
    def __init__(self, model: Seq2Seq) -> None:
        super().__init__(name="omissions", dtype="float32")
        shape = model.config.model
        self._tables = [
            ops.convert_to_numpy(embed(ops.arange(size))).astype("float32")
            for embed, size in (
                (model.embeddings.source, shape.source_vocabulary),
                (model.embeddings.target, shape.target_vocabulary),
            )
        ]
        width = shape.embedding_width
        spread = float(self._tables[1].std())
        shapes = [
            (3 * width, _HIDDEN),
            (_HIDDEN,),
            (_HIDDEN + width, _MATCH + 1),
            (width, _MATCH),
            (1,),
        ]
        self._parts = [
            self.add_weight(shape, "glorot_uniform" if len(shape) > 1 else "zeros", name=part.name)
            for part, shape in zip(fields(OmissionHead), shapes, strict=True)
        ]
        for part in self._parts:
            part.assign(part * 0.3 / spread)
        self._parts[-1].assign([2.5])  # which about undoes the mean over a sentence
        self.built = True

    def call(self, inputs: tuple[Tensor, Tensor, Tensor]) -> Tensor:
        """[rows, 1 + cuts]: the log-odds that something is missing."""
        source, target, kept = inputs
        head = OmissionHead(*self._parts)
        mask = ops.cast((source != PAD) & (source != END), "float32")
        both = ops.stack([target, ops.roll(target, 1, axis=0)], axis=1)  # its own, and another's
        matches, needs = head.matches(
            ops.take(self._tables[0], source, axis=0), mask, ops.take(self._tables[1], both, axis=0)
        )
        cover = head.cover(matches[:, :1], kept)
        logits = ops.log(head.odds(cover, needs) + 1e-6)
        # Every piece also learns to match its own target and no other, which is quicker to learn.
        stranger = head.cover(matches[:, 1:], ops.roll(kept[:, :1], 1, axis=0))
        by_piece = (ops.softplus(-cover[:, 0]) + ops.softplus(stranger[:, 0])) * mask
        by_sentence = ops.mean(ops.softplus(logits[:, 0])) + ops.mean(ops.softplus(-logits[:, 1:]))
        self.add_loss(by_sentence + _BY_PIECE * ops.sum(by_piece) / ops.sum(mask))
        return logits
