"""The options of a search."""

from dataclasses import dataclass, fields
from math import isfinite

from tfs2s.errors import ConfigError

SEARCHES = ("beam", "greedy", "exhaustive", "sample")
MAX_BEAM = 256
MAX_OUTPUT_TOKENS = 4096


@dataclass(frozen=True)
class SearchOptions:
    """How to search. A translator's methods take these as keywords. Lengths count tokens.

    Args:
        search: "beam", "greedy", "exhaustive" or "sample".
        beam: How many hypotheses a beam search keeps.
        alpha: An output of L tokens, its end token included, scores `log P / L^alpha`.
        n_best: How many outputs to give.
        alignments: Also give the attention weights.
        coverage_penalty: The weight of the penalty for source tokens that got little attention.
        no_repeat_ngram: No run of so many tokens may occur twice. 0 turns this off.
        min_length: The fewest tokens before the end token.
        max_length: The most tokens, the end token included. By default it grows with the source.
        prefix: Every output begins with this text.
        temperature: For sampling: above 1 makes the draw more even.
        top_k: For sampling: draw from so many of the likeliest tokens. 0 means all.
        top_p: For sampling: draw from the likeliest tokens that make up this probability.
        seed: For sampling.
    """

    search: str = "beam"
    beam: int = 5
    alpha: float = 0.7
    n_best: int = 1
    alignments: bool = False
    coverage_penalty: float = 0.0
    no_repeat_ngram: int = 0
    min_length: int = 0
    max_length: int | None = None
    prefix: str = ""
    temperature: float = 1.0
    top_k: int = 0
    top_p: float = 1.0
    seed: int = 0

    def __post_init__(self) -> None:
        cap = MAX_OUTPUT_TOKENS if self.max_length is None else self.max_length
        rules = (
            (self.search in SEARCHES, f"search must be one of {', '.join(SEARCHES)}"),
            (1 <= self.beam <= MAX_BEAM, f"beam must be from 1 to {MAX_BEAM}"),
            (0 <= self.alpha <= 5, "alpha must be from 0 to 5"),
            (1 <= self.n_best <= MAX_BEAM, f"n_best must be from 1 to {MAX_BEAM}"),
            (self.n_best <= self.width, f"n_best cannot exceed the beam's width, {self.width}"),
            (0 <= self.coverage_penalty <= 100, "coverage_penalty must be from 0 to 100"),
            (self.no_repeat_ngram >= 0, "no_repeat_ngram cannot be negative"),
            (1 <= cap <= MAX_OUTPUT_TOKENS, f"max_length must be from 1 to {MAX_OUTPUT_TOKENS}"),
            (0 <= self.min_length < cap, f"min_length must be from 0 to below max_length, {cap}"),
            (isfinite(self.temperature) and self.temperature > 0, "temperature must be above 0"),
            (self.top_k >= 0, "top_k cannot be negative"),
            (0 < self.top_p <= 1, "top_p must be above 0 and at most 1"),
            (0 <= self.seed < 2**31, "seed must be from 0 to 2147483647"),
            (
                self.search == "sample" or (self.temperature, self.top_k, self.top_p) == (1, 0, 1),
                "temperature, top_k and top_p need search=sample",
            ),
            (
                self.search != "exhaustive" or not self.alignments,
                "exhaustive search gives no alignments",
            ),
        )
        for holds, message in rules:
            if not holds:
                raise ConfigError(message)

    @property
    def width(self) -> int:
        """How many hypotheses the search returns for a sentence."""
        return {"beam": self.beam, "greedy": 1}.get(self.search, self.n_best)

    def differences(self, other: SearchOptions) -> list[str]:
        return [f.name for f in fields(self) if getattr(self, f.name) != getattr(other, f.name)]
