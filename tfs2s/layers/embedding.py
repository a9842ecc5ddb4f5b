"""Token embeddings and the output layer."""

from typing import Any

import keras
from keras import ops

from tfs2s.layers.base import Layer, Tensor
from tfs2s.layers.invariants import invariant


class Embeddings(Layer):
    """The source, target and output tables, shared as far as the model allows.

    In a joint vocabulary the target's pieces come first. The source then reads those rows of the
    target's table, and the output layer never computes pieces that only the source uses.
    """

    def __init__(
        self,
        source_size: int,
        target_size: int,
        width: int,
        output_width: int,
        joint: bool,
        tie_output: bool,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.shared_rows = target_size if joint else 0
        self.scale = width**0.5
        own_rows = source_size - self.shared_rows
        self.target_table = self._table("target", target_size, width)
        self.source_table = self._table("source", own_rows, width) if own_rows else None
        self.output_table = None if tie_output else self._table("output", target_size, output_width)
        self.output_bias = self.add_weight((target_size,), "zeros", name="bias", autocast=False)
        self.built = True

    def source(self, ids: Tensor) -> Tensor:
        if self.source_table is None:
            return self.target(ids)
        own = self._look_up(self.source_table, ops.maximum(ids - self.shared_rows, 0))
        if not self.shared_rows:
            return own
        shared = self.target(ops.minimum(ids, self.shared_rows - 1))
        is_shared = ops.cast(ops.expand_dims(ids < self.shared_rows, -1), self.compute_dtype)
        return is_shared * shared + (1 - is_shared) * own  # `where` broadcasts slowly in LiteRT

    def target(self, ids: Tensor) -> Tensor:
        return self._look_up(self.target_table, ids)

    def logits(self, features: Tensor) -> Tensor:
        products = ops.matmul(features, invariant(self, "output_kernel"))
        return ops.cast(products, "float32") + self.output_bias

    @property
    def output_kernel(self) -> Tensor:
        """[width, vocabulary]."""
        table = self.target_table if self.output_table is None else self.output_table
        return ops.transpose(ops.cast(table, self.compute_dtype))

    def _table(self, name: str, rows: int, width: int) -> keras.Variable:
        initializer = keras.initializers.RandomNormal(stddev=width**-0.5)
        return self.add_weight((rows, width), initializer, name=name, autocast=False)

    def _look_up(self, table: keras.Variable, ids: Tensor) -> Tensor:
        return ops.cast(ops.take(table, ids, axis=0) * self.scale, self.compute_dtype)
