"""Settings that suit a corpus, a time budget and a machine, for the keys left open."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from tfs2s.config import Config
from tfs2s.text.scripts import UNSPACED

_DIGITS = re.compile("[0-9]+")
# The default model's rough pace. It only picks the recipe: `--minutes` itself goes by the clock.
_TOKENS_A_MINUTE = {"cpu": 500_000, "gpu": 10_000_000}
_TOKENS_A_RUN = {"cpu": 12_000_000, "gpu": 60_000_000}
MOST_EPOCHS = 100


class Workload(NamedTuple):
    pairs: float  # weighted, in one epoch
    target_tokens: float
    device: str  # "cpu" or "gpu"
    fast_precision: str


def guess_task(sample: Sequence[tuple[str, str]]) -> str:
    """Tell translation from the tasks that must not be split into sentences or copy numbers."""
    sources, targets = zip(*sample, strict=True)
    if sum(map(len, sources)) > max(4 * sum(map(len, targets)), 200 * len(sample)):
        return "summary"
    phrases = sum(" " in source or bool(UNSPACED.search(source)) for source in sources)
    numbers = [(_DIGITS.findall(source), _DIGITS.findall(target)) for source, target in sample]
    with_numbers = sum(bool(found or kept) for found, kept in numbers)
    rewritten = sum(found != kept for found, kept in numbers)
    rewrites_numbers = with_numbers > 0.5 * len(sample) and rewritten > 0.5 * with_numbers
    return "transduction" if phrases < 0.3 * len(sample) or rewrites_numbers else "translation"


def complete(config: Config, work: Workload) -> Config:
    """Fill in every setting that is None and has to be chosen."""
    training, flat = config.training, config.flat()
    epochs = expected_epochs(config, work)
    long_run = epochs >= 40 and epochs * work.target_tokens >= 15e6
    batch_size = training.batch_size or _batch_size(epochs * work.pairs, work)
    updates = epochs * work.pairs / batch_size / training.accumulate
    deep = config.model.blocks and epochs * work.target_tokens >= 3e6
    dropout = 0.1 if epochs < 10 else 0.2 if epochs < 30 else 0.3

    chosen: dict[str, Any] = {
        "data.subword_sampling": epochs >= 40 and config.vocabulary.source_unit == "subword",
        "model.encoder_layers": 3 if deep else 2 if config.model.blocks else 1,
        "model.decoder_layers": 2 if deep else 1,
        "model.dropout": dropout,
        "training.epochs": None if training.minutes else round(epochs),
        "training.batch_size": batch_size,
        "training.learning_rate": _learning_rate(config, batch_size * training.accumulate),
        "training.r_drop": 1.5 if long_run and config.model.dropout != 0 else 0.0,
        "training.ema": round(min(max(1 - 20 / max(updates, 1), 0), 0.998), 4),
        "training.precision": work.fast_precision,
    }
    if training.teacher_forcing_end is not None:
        chosen["training.teacher_forcing_steps"] = max(round(updates * training.accumulate), 1)
    return config.updated({key: value for key, value in chosen.items() if flat[key] is None})


def expected_epochs(config: Config, work: Workload) -> float:
    epochs, minutes = config.training.epochs, config.training.minutes
    if minutes is None:
        return epochs or min(max(_TOKENS_A_RUN[work.device] / work.target_tokens, 2), 60)
    affordable = minutes * _TOKENS_A_MINUTE[work.device] / work.target_tokens
    return min(affordable, epochs or MOST_EPOCHS)


def _batch_size(pairs_in_run: float, work: Workload) -> int:
    """Large enough to keep the device busy, small enough for some 4,000 updates in the run."""
    tokens_a_pair = work.target_tokens / work.pairs
    largest = (2_000 if work.device == "cpu" else 8_000) / tokens_a_pair
    return max(round(min(max(pairs_in_run / 4000, 16), largest) / 8) * 8, 8)


def _learning_rate(config: Config, pairs_an_update: int) -> float:
    rate = min(0.003 * (pairs_an_update / 128) ** 0.35, 0.005)
    if config.model.cell == "rnn":
        rate /= 3  # without gates, gradients explode sooner
    return round(rate / 4 if config.training.start_from else rate, 5)
