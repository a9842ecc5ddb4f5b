"""Reads pairs that a Python program supplies: any iterable, or a `tf.data.Dataset`."""

from collections.abc import Iterator, Mapping, Set
from typing import Any

import numpy as np

from tfs2s.errors import InputError

_INFINITE_CARDINALITY = -1  # tf.data's constant


def read_in_memory(pairs: Any) -> Iterator[list[str]]:
    if hasattr(pairs, "as_numpy_iterator"):
        pairs = _unbatched(pairs)
    for number, pair in enumerate(pairs, 1):
        try:
            if isinstance(pair, str | bytes | Mapping | Set):
                raise TypeError
            source, target = pair
            references = target if isinstance(target, list | tuple) else [target]
            yield [_text(text) for text in (source, *references)]
        except (TypeError, ValueError) as error:
            raise InputError(f"pair {number} is not two texts in UTF-8: {pair!r:.80}") from error


def _unbatched(dataset: Any) -> Iterator[Any]:
    if hasattr(dataset, "cardinality") and int(dataset.cardinality()) == _INFINITE_CARDINALITY:
        raise InputError("the dataset never ends: pass it without repeat()")
    for element in dataset.as_numpy_iterator():
        if isinstance(element, tuple) and np.ndim(element[0]) > 0:
            yield from zip(*element, strict=True)
        elif isinstance(element, np.ndarray) and element.ndim == 2:
            yield from element
        else:
            yield element


def _text(value: object) -> str:
    if isinstance(value, str):
        value = value.encode()  # fails on a lone surrogate
    if not isinstance(value, bytes):
        raise TypeError
    return value.decode()
