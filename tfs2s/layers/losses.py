"""Training losses over logits [batch, time, vocabulary]."""

from typing import Any

import keras
from keras import ops

from tfs2s.layers.base import Tensor


def smoothed(labels: Tensor, size: int, smoothing: float) -> Tensor:
    is_label = ops.cast(labels, "int32")[..., None] == ops.arange(size)
    return ops.where(is_label, 1 - smoothing + smoothing / size, smoothing / size)


def crossentropy(wanted: Tensor, logits: Tensor) -> Tensor:
    return ops.logsumexp(logits, axis=-1) - ops.sum(wanted * logits, axis=-1)


@keras.saving.register_keras_serializable("tfs2s")
class SmoothedCrossentropy(keras.losses.Loss):
    """Cross-entropy with label smoothing, from integer labels."""

    def __init__(self, label_smoothing: float = 0.0, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.label_smoothing = label_smoothing

    def call(self, labels: Tensor, logits: Tensor) -> Tensor:
        return crossentropy(smoothed(labels, logits.shape[-1], self.label_smoothing), logits)

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "label_smoothing": self.label_smoothing}


class TwinDivergence(keras.losses.Loss):
    """R-Drop's `½(KL(p‖q) + KL(q‖p))` between rows 2i and 2i + 1, charged to both."""

    def call(self, labels: Tensor, logits: Tensor) -> Tensor:
        twins = ops.reshape(logits, (-1, 2, ops.shape(logits)[1], logits.shape[-1]))
        first, second = twins[:, 0], twins[:, 1]
        divergence = ops.sum((ops.softmax(first) - ops.softmax(second)) * (first - second), axis=-1)
        return 0.5 * each_row_twice(divergence)


def each_row_twice(rows: Tensor) -> Tensor:
    return ops.reshape(ops.stack([rows, rows], axis=1), (-1, *ops.shape(rows)[1:]))
