"""What every metric takes, and what it gives."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Segments:
    hypotheses: Sequence[str]
    references: Sequence[Sequence[str]]  # one or more for each hypothesis
    tokenizer: str

    def __iter__(self) -> Iterator[tuple[str, Sequence[str]]]:
        return zip(self.hypotheses, self.references, strict=True)


@dataclass(frozen=True)
class Tally:
    """A row of counts for each segment, and the formula that turns their sums into a score.

    Resampling then needs only sums of rows, and no second look at the text.
    """

    counts: NDArray[Any]
    formula: Callable[[NDArray[Any]], float]
    details: dict[str, Any] = field(default_factory=dict)
    has_interval: bool = True

    @property
    def value(self) -> float:
        return float(self.formula(self.counts.sum(axis=0)))


def percentage(fractions: Sequence[tuple[float, float]], has_interval: bool = True) -> Tally:
    """The sum of the numerators as a percentage of the sum of the denominators."""
    return Tally(
        np.array(fractions, float),
        lambda sums: 100 * sums[0] / max(sums[1], 1),
        has_interval=has_interval,
    )
