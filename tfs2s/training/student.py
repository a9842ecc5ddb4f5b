"""Training a small model to imitate a larger one, piece by piece."""

from typing import Any

import keras
import numpy as np
from keras import ops

from tfs2s.config import Config
from tfs2s.layers.base import Tensor
from tfs2s.layers.losses import crossentropy, smoothed
from tfs2s.model import Seq2Seq
from tfs2s.model.blueprint import like


class Student(Seq2Seq):
    """Learns its teacher's probabilities for each next piece, mixed with the reference's piece."""

    def __init__(self, config: Config, teacher: Seq2Seq, **kwargs: Any) -> None:
        super().__init__(config, **kwargs)
        twin = like(teacher, dtype=self.dtype_policy.name)  # on the student's devices
        self._teach = lambda x: twin(x)  # a closure, so Keras neither trains nor saves the twin

    def compile(self, optimizer: Any = None, loss: Any = None, **options: Any) -> None:
        super().compile(optimizer, loss or crossentropy, **options)

    def compute_loss(
        self,
        x: Any = None,
        y: Any = None,
        y_pred: Any = None,
        sample_weight: Any = None,
        training: bool = True,
    ) -> Tensor:
        recipe = self.config.training
        wanted = ops.stop_gradient(keras.activations.softmax(self._teach(x)))
        if recipe.teacher_share < 1:
            reference = smoothed(y, y_pred.shape[-1], recipe.label_smoothing)
            wanted = reference + recipe.teacher_share * (wanted - reference)
        return super().compute_loss(x, wanted, y_pred, sample_weight, training)


def weights_from_teacher(student: Seq2Seq, teacher: Seq2Seq) -> dict[str, np.ndarray]:
    own, theirs = student.weight_values(), teacher.weight_values()
    return own | {name: _cut_down(name, theirs[name], own[name]) for name in own.keys() & theirs}


def _cut_down(name: str, large: np.ndarray, fresh: np.ndarray) -> np.ndarray:
    """The teacher's weight at the student's shape, or `fresh` where the student's is larger.

    Units are taken at even steps, so gates, heads and directions keep the same units everywhere.
    """
    sizes = list(zip(large.shape, fresh.shape, strict=True))
    if any(kept > size for size, kept in sizes):
        return fresh
    cut = large[np.ix_(*(np.arange(kept) * size // kept for size, kept in sizes))]
    if cut.ndim < 2:
        return cut
    size, kept = sizes[1 if name.startswith("embeddings/") else 0]
    return cut * (size / kept) ** 0.5  # sums have fewer terms now
