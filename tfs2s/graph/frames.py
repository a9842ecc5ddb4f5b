"""Static shapes whose cost still follows the text's true length."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import tensorflow as tf

from tfs2s.graph.rows import Size, count


class Frames(NamedTuple):
    """The static sizes for each stage, from the smallest. With none, shapes are dynamic."""

    source_bytes: Sequence[int] = ()
    source_tokens: Sequence[int] = ()
    target_bytes: Sequence[int] = ()


def in_frame[Result](work: Callable[[Size], Result], length: Size, sizes: Sequence[int]) -> Result:
    """Do `work` at the first of `sizes` that holds `length`, else at the last.

    With no sizes, it is done at `length` itself. On entering a branch, LiteRT plans the memory of
    all that is nested in it. So no frame's branch holds another, and the smallest frame runs
    outside any branch, even when its result is not used.
    """
    if not sizes:
        return work(length)
    chosen = count(tf.constant([sizes[:-1]], tf.int32) < length)[0]
    result = work(sizes[0])
    for index, size in enumerate(sizes[1:], start=1):
        result = tf.cond(chosen == index, partial(work, size), lambda kept=result: kept)
    return result


def as_subgraph[Result](work: Callable[[], Result], needed: tf.Tensor) -> Result:
    """Do `work` in a subgraph that a file's signatures can share; give zeros unless `needed`."""
    traced = []

    def run() -> Result:
        traced.append(work())
        return traced[0]

    def skip() -> Result:
        return tf.nest.map_structure(lambda like: tf.zeros(like.shape, like.dtype), traced[0])

    return tf.cond(needed, run, skip)
