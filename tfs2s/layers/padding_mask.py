"""The mask that keeps padding out of losses and metrics."""

from typing import Any

from keras import ops

from tfs2s.layers.base import Layer, Tensor
from tfs2s.vocabulary.special_ids import PAD


class PaddingMask(Layer):
    """Takes `(logits, ids)`. It is a layer because `fit` on JAX skips a model's `compute_mask`."""

    def call(self, inputs: tuple[Tensor, Tensor]) -> Tensor:
        return inputs[0]

    def compute_mask(self, inputs: tuple[Tensor, Tensor], previous_mask: Any) -> Tensor:
        return ops.not_equal(inputs[1], PAD)
