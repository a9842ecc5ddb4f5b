"""Confidence intervals and paired tests, by resampling the segments (Koehn 2004)."""

import numpy as np
from numpy.typing import NDArray

from tfs2s.metrics.tally import Tally

RESAMPLES = 1000
FEWEST_SEGMENTS = 20  # with fewer, the bootstrap is far too sure of itself

_SEED = 12345


def resample(tally: Tally) -> NDArray[np.float64]:
    """The score of each resample. Tallies of equal length get the same draws, so they pair up."""
    generator = np.random.default_rng(_SEED)
    size, counts = len(tally.counts), tally.counts.astype(float)
    repeats = (
        np.bincount(generator.integers(size, size=size), minlength=size) for _ in range(RESAMPLES)
    )
    # Not `@`: BLAS would start threads for each of these small products.
    return np.array([tally.formula(np.einsum("s,sc->c", times, counts)) for times in repeats])


def interval(samples: NDArray[np.float64]) -> tuple[float, float]:
    """The central 95%."""
    low, high = np.percentile(samples, [2.5, 97.5]).tolist()
    return low, high


def p_value(observed: float, samples: NDArray[np.float64]) -> float:
    """How often resampling alone moves a difference as far as `observed` is from zero."""
    as_far = np.abs(samples - observed) >= abs(observed)
    return (int(as_far.sum()) + 1) / (len(samples) + 1)
