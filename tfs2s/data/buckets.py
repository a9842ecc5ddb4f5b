"""A few fixed batch shapes, chosen to waste little on padding. XLA compiles once for each."""

import math
from dataclasses import dataclass

import numpy as np

_QUANTILES = np.concatenate([np.linspace(0, 0.96, 49), [0.97, 0.98, 0.99, 0.995, 0.999, 1]])
_MOST_BUCKETS = 12
# Compiling for one more shape takes as long as training on so many tokens, source and target.
_COMPILE_COST = {"cpu": 500_000, "gpu": 20_000_000}


@dataclass(frozen=True)
class Bucket:
    members: np.ndarray  # indices of pairs
    source_width: int
    target_width: int


def choose_buckets(lengths: np.ndarray, visits: np.ndarray, device: str) -> list[Bucket]:
    """Split pairs by their [pairs, 2] token counts, given how often the run will use each."""
    size = (lengths / lengths.mean(axis=0)).max(axis=1)
    limits = np.unique(np.quantile(size, _QUANTILES, method="higher"))
    group = np.searchsorted(limits, size)
    counts = np.concatenate([[0], np.bincount(group, visits).cumsum()])
    widths = np.array([lengths[group <= index].max(axis=0) for index in range(len(limits))])

    ends = _cheapest_ends(counts, widths.sum(axis=1), _COMPILE_COST[device])
    return [
        Bucket(np.flatnonzero((start <= group) & (group < end)), *map(int, widths[end - 1]))
        for start, end in zip([0, *ends], ends, strict=False)
    ]


def _cheapest_ends(counts: np.ndarray, widths: np.ndarray, compiling: int) -> list[int]:
    """Where each run of groups ends, for the least cost in padded tokens and compiling."""
    best: list[tuple[float, list[int]]] = [(0, [])] + [(math.inf, [])] * len(widths)
    for _ in range(_MOST_BUCKETS):
        best[1:] = [
            min(
                (cost + compiling + (counts[end] - counts[i]) * widths[end - 1], [*ends, end])
                for i, (cost, ends) in enumerate(best[:end])
            )
            for end in range(1, len(best))
        ]
    return best[-1][1]
