"""Static shapes whose cost still follows the text's true length."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import tensorflow as tf

from tfs2s.graph.rows import Size

Result = TypeVar("Result")


class Frames(NamedTuple):
    """The static sizes for each stage, from the smallest. With none, shapes are dynamic."""

    source_bytes: Sequence[int] = ()
    source_tokens: Sequence[int] = ()
    target_bytes: Sequence[int] = ()


def in_frame(work: Callable[[Size], Result], length: Size, sizes: Sequence[int]) -> Result:
    """Do `work` at the first of `sizes` that holds `length`, else at the last.

    With no sizes, it is done at `length` itself.
    """
    if len(sizes) < 2:
        return work(sizes[0] if sizes else length)
    return tf.cond(
        length <= sizes[0], lambda: work(sizes[0]), lambda: in_frame(work, length, sizes[1:])
    )


def as_subgraph(work: Callable[[], Result], always: tf.Tensor) -> Result:
    """Keep `work` in a subgraph of its own, which the signatures of a file can then share.

    `always` must be true, in a way that the converter cannot see.
    """
    traced = []

    def run() -> Result:
        traced.append(work())
        return traced[0]

    def never() -> Result:
        return tf.nest.map_structure(lambda like: tf.zeros(like.shape, like.dtype), traced[0])

    return tf.cond(always, run, never)
