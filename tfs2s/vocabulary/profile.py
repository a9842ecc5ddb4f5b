"""What a corpus tells the exported model about the text that it will meet."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tfs2s.languages.scripts import uses_spaces

_CAP_MARGIN = 8
_LIMITS = (
    "max_source_bytes",
    "max_source_tokens",
    "familiar_source_bytes",
    "length_ratio",
    "max_target_tokens",
)


@dataclass(frozen=True)
class Profile:
    training_pairs: int
    max_source_bytes: int
    max_source_tokens: int
    familiar_source_bytes: int
    length_ratio: float
    max_target_tokens: int
    target_uses_spaces: bool

    def output_cap(self, source_tokens: int) -> int:
        """The most tokens to write for a source of so many; both count the end token."""
        return min(int(self.length_ratio * source_tokens) + _CAP_MARGIN, self.max_target_tokens)

    def widened(self, base: Profile) -> Profile:
        """A few short pairs must not shrink what a trained model can take."""
        return replace(self, **{k: max(getattr(self, k), getattr(base, k)) for k in _LIMITS})


def profile_corpus(sample: Sequence[tuple[str, str]], lengths: np.ndarray) -> Profile:
    """`lengths` is [pairs, 2]: the source and target tokens of every training pair."""
    source_bytes = [len(source.encode()) for source, _ in sample]
    source_tokens, target_tokens = lengths.T
    ratio = float(np.quantile((target_tokens - _CAP_MARGIN / 2) / source_tokens, 0.999))
    usual_ratio = float(target_tokens.sum() / source_tokens.sum())
    max_source_tokens = _power_of_two(1.25 * np.quantile(source_tokens, 0.999), 128)
    return Profile(
        training_pairs=len(lengths),
        max_source_bytes=_power_of_two(1.25 * np.quantile(source_bytes, 0.999), 512),
        max_source_tokens=max_source_tokens,
        familiar_source_bytes=math.ceil(np.quantile(source_bytes, 0.995)),
        length_ratio=round(max(ratio, 1.5 * usual_ratio), 2),
        max_target_tokens=max(
            int(target_tokens.max()) + _CAP_MARGIN, round(1.5 * usual_ratio * max_source_tokens)
        ),
        target_uses_spaces=uses_spaces(target for _, target in sample[:10_000]),
    )


def _power_of_two(value: float, least: int) -> int:
    return max(1 << math.ceil(math.log2(max(value, 1))), least)
