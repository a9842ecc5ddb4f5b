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

    With no sizes, it is done at `length` itself. LiteRT plans a branch's memory afresh on every
    call, so the smallest frame runs outside any branch, even when its result is not used.
    """
    if len(sizes) < 2:
        return work(sizes[0] if sizes else length)
    usual = work(sizes[0])
    return tf.cond(length <= sizes[0], lambda: usual, lambda: _branch(work, length, sizes[1:]))


def _branch(work: Callable[[Size], Result], length: Size, sizes: Sequence[int]) -> Result:
    if len(sizes) == 1:
        return work(sizes[0])
    return tf.cond(
        length <= sizes[0], lambda: work(sizes[0]), lambda: _branch(work, length, sizes[1:])
    )


def as_subgraph(work: Callable[[], Result], needed: tf.Tensor) -> Result:
    """Do `work` in a subgraph that a file's signatures can share; give zeros unless `needed`."""
    traced = []

    def run() -> Result:
        traced.append(work())
        return traced[0]

    def skip() -> Result:
        return tf.nest.map_structure(lambda like: tf.zeros(like.shape, like.dtype), traced[0])

    return tf.cond(needed, run, skip)
