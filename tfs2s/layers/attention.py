"""What every attention layer does, given a way to score a query against the source."""

from typing import Any, NamedTuple

from keras import ops

from tfs2s.layers.base import Layer, Shape, Tensor

_MASKED = -1e9


class SourceKeys(NamedTuple):
    """All that depends on the source alone, computed once for every step and beam."""

    keys: Tensor
    values: Tensor
    bias: Tensor  # added to the scores: 0, or hugely negative on padding


class Attention(Layer):
    """The base of attention layers. A new kind overrides `scores`, and perhaps `keys_and_values`.

        weights = softmax(scores(query, keys));  context = Σᵢ weightsᵢ valuesᵢ

    Weights are made as in any Keras layer: by layers of its own, or in `build(query_shape,
    values_shape)`.

    Args:
        dropout: The share of attention weights to drop in training.
        **kwargs: Those of any Keras layer.
    """

    def __init__(self, dropout: float = 0.0, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.dropout = dropout
        self.weight_dropout = self.dropout_layer(dropout)

    def build(self, query_shape: Shape, values_shape: Shape) -> None:
        """Make the weights, given the widths in the last place of each shape."""

    def keys_and_values(self, values: Tensor) -> tuple[Tensor, Tensor]:
        """Do once what depends on the source alone. By default, both results are the source itself.

        Args:
            values: The encoder's outputs [batch, time, width].

        Returns:
            The keys for `scores`, of any shape, and the values [batch, time, width] that the
            weights average.
        """
        return values, values

    def scores(self, query: Tensor, keys: Tensor) -> Tensor:
        """How well each source position suits each query. Masking and the softmax come afterwards.

        Args:
            query: [batch, queries, units]. Queries are time steps in training and beams in a
                search, so treat each one alone.
            keys: What `keys_and_values` gave.

        Returns:
            Scores [batch, queries, time].
        """
        raise NotImplementedError(f"{type(self).__name__} must define scores(query, keys)")

    def call(
        self,
        query: Tensor,
        values: Tensor,
        query_mask: Tensor | None = None,
        values_mask: Tensor | None = None,
        training: bool = False,
    ) -> tuple[Tensor, Tensor]:
        """Attend to `values` with one query, or with a sequence of them.

        Args:
            query: [batch, units] or [batch, queries, units].
            values: [batch, time, width].
            query_mask: Keras passes it; it changes nothing here.
            values_mask: [batch, time], false on padding. Keras passes the mask that `values`
                carries.
            training: Whether dropout acts.

        Returns:
            The context [..., width] and the weights [..., time], with the query's leading axes.
        """
        query, values = (ops.cast(each, self.compute_dtype) for each in (query, values))
        prepared = self.prepare(values, values_mask)
        if len(query.shape) == 3:
            return self.attend(query, prepared, training)
        context, weights = self.attend(query[:, None], prepared, training)
        return context[:, 0], weights[:, 0]

    def prepare(self, values: Tensor, mask: Tensor | None) -> SourceKeys:
        """All that `attend` needs of `values` [batch, time, width] and `mask` [batch, time]."""
        if mask is None:
            bias = ops.zeros_like(values[:, :, 0], "float32")
        else:
            bias = (1.0 - ops.cast(mask, "float32")) * _MASKED
        keys, values = self.keys_and_values(values)
        return SourceKeys(
            keys, values, ops.expand_dims(bias, list(range(1, len(values.shape) - 1)))
        )

    def attend(
        self, query: Tensor, prepared: SourceKeys, training: bool = False
    ) -> tuple[Tensor, Tensor]:
        """From scores to contexts. Override this to replace the softmax or the average.

        Args:
            query: [batch, queries, units].
            prepared: Its `keys` and `values` are those of `keys_and_values`. Its `bias` is 0, or
                hugely negative on padding.
            training: Whether dropout acts.

        Returns:
            The contexts [batch, queries, width] and the weights [batch, queries, time].
        """
        weights = self._softmax(self.scores(query, prepared.keys), prepared.bias)
        return ops.matmul(self.weight_dropout(weights, training=training), prepared.values), weights

    def compute_mask(self, query: Tensor, previous_mask: Any) -> tuple[Any, Any]:
        if isinstance(previous_mask, list | tuple):
            previous_mask = previous_mask[0]
        return previous_mask, previous_mask

    def compute_output_shape(self, query_shape: Shape, values_shape: Shape) -> tuple[Shape, Shape]:
        return (*query_shape[:-1], values_shape[-1]), (*query_shape[:-1], values_shape[1])

    def _softmax(self, scores: Tensor, bias: Tensor) -> Tensor:
        return ops.cast(ops.softmax(ops.cast(scores, "float32") + bias), self.compute_dtype)
