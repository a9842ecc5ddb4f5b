"""Operations on batches of zero-padded rows, whose shapes may be static or not."""

import tensorflow as tf

type Size = int | tf.Tensor


def size_of(tensor: tf.Tensor, axis: int) -> Size:
    return tf.shape(tensor)[axis] if tensor.shape[axis] is None else tensor.shape[axis]


def column(tensor: tf.Tensor) -> tf.Tensor:
    """`tensor[..., None]`, which would convert to two ops."""
    return tf.expand_dims(tensor, -1)


def count(condition: tf.Tensor) -> tf.Tensor:
    return tf.reduce_sum(tf.cast(condition, tf.int32), axis=1)


def shift_left(rows: tf.Tensor, by: int = 1) -> tf.Tensor:
    return tf.pad(rows, [[0, 0], [0, by]])[:, by:]


def pad_to(tensor: tf.Tensor, *sizes: Size, value: int = 0) -> tf.Tensor:
    """Pad the last axes to `sizes`."""
    padding = [[0, size - size_of(tensor, axis)] for axis, size in enumerate(sizes, -len(sizes))]
    return tf.pad(
        tensor, [[0, 0]] * (len(tensor.shape) - len(sizes)) + padding, constant_values=value
    )


def scatter(values: tf.Tensor, positions: tf.Tensor, width: Size) -> tf.Tensor:
    """Add each value into its row at its position. Those at `width` or beyond are dropped."""
    batch = size_of(values, 0)
    flat = tf.minimum(positions, width) + tf.range(batch)[:, None] * (width + 1)
    sums = tf.scatter_nd(tf.reshape(flat, [-1, 1]), tf.reshape(values, [-1]), [batch * (width + 1)])
    return tf.reshape(sums, [batch, width + 1])[:, :width]


def compact(values: tf.Tensor, keep: tf.Tensor, width: Size) -> tf.Tensor:
    """Move the values to keep to the front of their rows."""
    kept = tf.cast(keep, tf.int32)
    return scatter(values * kept, tf.cumsum(kept, axis=1, exclusive=True), width)
