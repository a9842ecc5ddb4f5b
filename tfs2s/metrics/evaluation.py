"""Scores one system's outputs, or compares two systems'."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tfs2s.errors import ConfigError, InputError
from tfs2s.metrics.bootstrap import FEWEST_SEGMENTS, interval, p_value, resample
from tfs2s.metrics.distinct import tally_distinct
from tfs2s.metrics.error_rates import tally_error_rates
from tfs2s.metrics.rouge import tally_rouge
from tfs2s.metrics.sacre import tally_bleu, tally_bleu_longest, tally_chrf, tally_ter
from tfs2s.metrics.tally import Segments, Tally
from tfs2s.metrics.tokenization import TOKENIZERS, choose_tokenizer

References = Sequence[str | Sequence[str]]  # for each hypothesis, one reference or several

METRICS: dict[str, Callable[[Segments], dict[str, Tally]]] = {
    "bleu": tally_bleu,
    "bleu-longest": tally_bleu_longest,
    "chrf": tally_chrf,
    "ter": tally_ter,
    "rouge": tally_rouge,
    "error-rates": tally_error_rates,
    "distinct": tally_distinct,
}
DEFAULT_METRICS = ("bleu", "chrf")


class Score(NamedTuple):
    """One metric's result.

    Attributes:
        value: A percentage.
        interval: Its 95% confidence interval, or None if there are too few segments.
    """

    value: float
    interval: tuple[float, float] | None


class Difference(NamedTuple):
    """How far one system is ahead of another.

    Attributes:
        value: The first one's score minus the second one's.
        interval: Its 95% confidence interval.
        p_value: That of a two-sided test.
    """

    value: float
    interval: tuple[float, float] | None
    p_value: float | None


@dataclass(frozen=True)
class Evaluation:
    """What `evaluate` returns.

    Attributes:
        scores: Each `Score`, by name.
        details: BLEU's precisions and brevity penalty, and sacreBLEU's signatures.
    """

    scores: dict[str, Score]
    details: dict[str, Any]
    _samples: dict[str, NDArray[np.float64]] = field(repr=False, compare=False)
    _test_set: int = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The scores, details and intervals as plain values, for JSON."""
        return {
            **{name: score.value for name, score in self.scores.items()},
            **self.details,
            "intervals": {name: s.interval for name, s in self.scores.items() if s.interval},
        }


def bleu(hypotheses: Sequence[str], references: References, tokenize: str | None = None) -> float:
    """Corpus BLEU from 0 to 100, as sacreBLEU computes it.

    Args:
        hypotheses: A system's outputs.
        references: For each output, one reference or a list of them.
        tokenize: One of `TOKENIZERS`. By default, the one that suits the references' script.
    """
    return tally_bleu(_segments(hypotheses, references, tokenize))["bleu"].value


def evaluate(
    hypotheses: Sequence[str],
    references: References,
    metrics: Sequence[str] = DEFAULT_METRICS,
    tokenize: str | None = None,
) -> Evaluation:
    """Compute some metrics, with confidence intervals.

    Args:
        hypotheses: A system's outputs.
        references: For each output, one reference or a list of them.
        metrics: Names out of `METRICS`.
        tokenize: One of `TOKENIZERS`. By default, the one that suits the references' script.
    """
    if unknown := [name for name in metrics if name not in METRICS]:
        raise ConfigError(f"unknown metric {unknown[0]!r}: choose from {', '.join(METRICS)}")
    segments = _segments(hypotheses, references, tokenize)
    scores, samples = {}, {}
    details: dict[str, Any] = {}
    for metric in dict.fromkeys(metrics):
        for name, tally in METRICS[metric](segments).items():
            if tally.has_interval and len(hypotheses) >= FEWEST_SEGMENTS:
                samples[name] = resample(tally)
            scores[name] = Score(tally.value, interval(samples[name]) if name in samples else None)
            details |= tally.details
    return Evaluation(scores, details, samples, hash((segments.tokenizer, *segments.references)))


def compare(first: Evaluation, second: Evaluation) -> dict[str, Difference]:
    """The first system's scores minus the second's, with a paired bootstrap test of each.

    Args:
        first: What `evaluate` gave for one system.
        second: The same for another, with the same references and metrics.

    Returns:
        A `Difference` for each score, by name.
    """
    if first._test_set != second._test_set or first.scores.keys() != second.scores.keys():
        raise InputError("a paired comparison needs the same references, tokenizer and metrics")
    differences = {}
    for name, score in first.scores.items():
        value = score.value - second.scores[name].value
        if name in first._samples:
            samples = first._samples[name] - second._samples[name]
            differences[name] = Difference(value, interval(samples), p_value(value, samples))
        else:
            differences[name] = Difference(value, None, None)
    return differences


def _segments(hypotheses: Sequence[str], references: References, tokenize: str | None) -> Segments:
    if tokenize not in (None, *TOKENIZERS):
        raise ConfigError(f"unknown tokenizer {tokenize!r}: choose from {', '.join(TOKENIZERS)}")
    if isinstance(hypotheses, str) or isinstance(references, str):
        raise InputError("hypotheses and references are lists, with one entry for each segment")
    if len(hypotheses) != len(references):
        raise InputError(
            f"{len(hypotheses):,} hypotheses, but references for {len(references):,}: give each "
            "hypothesis one reference, or one list of them"
        )
    groups = [(texts,) if isinstance(texts, str) else tuple(texts) for texts in references]
    if not groups or not all(groups):
        raise InputError("scoring needs at least one hypothesis, and a reference for each")
    tokenizer = tokenize or choose_tokenizer(texts[0] for texts in groups)
    return Segments(list(hypotheses), groups, tokenizer)
