"""Settings that suit a corpus, a time budget and a machine, for the keys left open."""

from typing import Any, NamedTuple

from tfs2s.config import FINE_TUNING_RATE, Config

# The default model's rough pace. It only picks the recipe: `--minutes` itself goes by the clock.
_TOKENS_A_MINUTE = {"cpu": 500_000, "gpu": 10_000_000}
# Without a budget, a run sees so many target tokens, or so many epochs if that is more.
_TOKENS_A_RUN = {"cpu": 12_000_000, "gpu": 60_000_000}
_LEAST_EPOCHS = {"cpu": 3, "gpu": 20}
_MOST_TOKENS = 4e9
MOST_EPOCHS = 100
_SHORT_RUN_EPOCHS = 12

_LARGE_CORPUS, _BRIEF_RUN = 5e6, 3e6  # target tokens
# Fine-tuning on fewer pairs than this is kept short and gentle, or the base forgets all else.
_FEW_PAIRS, _FEW_PAIRS_EPOCHS, _FEW_PAIRS_ANCHOR = 20_000, 10, 0.75
_BYTES_A_TOKEN = 8  # of a pair, for each target token
# The target tokens that the corpus and the run must have, then the width and the encoder's depth.
_LARGER_SHAPES = ((8e7, 1.5e9, 512, 6), (8e6, 1.5e8, 384, 4))


class Workload(NamedTuple):
    pairs: float  # weighted, in one epoch
    target_tokens: float
    device: str  # "cpu" or "gpu"
    fast_precision: str


def most_pieces(config: Config, corpus_bytes: int, device: str) -> int:
    """The cap on the vocabulary: a piece is only worth having if the run meets it often."""
    minutes = config.training.minutes
    readable = minutes * _TOKENS_A_MINUTE[device] * _BYTES_A_TOKEN if minutes else corpus_bytes
    growth = max(min(corpus_bytes, readable) / 3e7, 1) ** 0.4
    return min(int(round(8000 * growth, -2)), 32_000)


def complete(config: Config, work: Workload) -> Config:
    """Fill in every setting that is None and has to be chosen."""
    training, flat = config.training, config.flat()
    epochs = expected_epochs(config, work)
    tokens = epochs * work.target_tokens
    is_large = min(work.target_tokens, tokens) >= _LARGE_CORPUS
    optimizer = training.optimizer or ("muon" if is_large and config.model.blocks else "adamw")
    batch_size = training.batch_size or _batch_size(epochs * work.pairs, work, optimizer)
    updates = epochs * work.pairs / batch_size / training.accumulate
    long_run = epochs >= 40 and tokens >= 15e6 and not is_large
    is_fresh = not (training.start_from or training.transfer_from or training.teacher)
    is_short = optimizer == "adamw" and epochs <= _SHORT_RUN_EPOCHS
    hurries_tables = is_fresh and is_short and not training.learning_rate
    dropout = 0.1 if epochs < 10 else 0.2 if epochs < 30 else 0.3

    chosen: dict[str, Any] = {
        **_shape(config, work.target_tokens, tokens),
        "data.subword_sampling": epochs >= 40 and config.vocabulary.source_unit == "subword",
        "model.dropout": (0.03 if epochs < 4 else 0.1) if is_large else dropout,
        "training.epochs": None if training.minutes else max(round(epochs), 1),
        "training.batch_size": batch_size,
        "training.optimizer": optimizer,
        "training.learning_rate": _rate(config, batch_size * training.accumulate, is_large),
        "training.embedding_rate": 3 if hurries_tables else 1,
        "training.r_drop": 1.5 if long_run and config.model.dropout != 0 else 0.0,
        "training.ema": round(min(max(1 - 20 / max(updates, 1), 0), 0.998), 4),
        "training.precision": work.fast_precision,
    }
    if _is_touch_up(config, work):
        chosen["training.epochs"] = training.epochs or _FEW_PAIRS_EPOCHS
        chosen["training.learning_rate"] = FINE_TUNING_RATE
        chosen["training.anchor"] = _FEW_PAIRS_ANCHOR
        chosen["model.dropout"] = 0.1
    if training.teacher_forcing_end is not None:
        chosen["training.teacher_forcing_steps"] = max(round(updates * training.accumulate), 1)
    return config.updated({key: value for key, value in chosen.items() if flat[key] is None})


def expected_epochs(config: Config, work: Workload) -> float:
    epochs, minutes = config.training.epochs, config.training.minutes
    epochs = epochs or (_FEW_PAIRS_EPOCHS if _is_touch_up(config, work) else None)
    if minutes is None:
        least = min(_LEAST_EPOCHS[work.device], _MOST_TOKENS / work.target_tokens)
        return epochs or min(max(_TOKENS_A_RUN[work.device] / work.target_tokens, least), 60)
    affordable = minutes * _TOKENS_A_MINUTE[work.device] / work.target_tokens
    return min(affordable, epochs or MOST_EPOCHS)


def _is_touch_up(config: Config, work: Workload) -> bool:
    return (
        bool(config.training.start_from) and not config.training.teacher and work.pairs < _FEW_PAIRS
    )


def _shape(config: Config, corpus_tokens: float, run_tokens: float) -> dict[str, int]:
    model = config.model
    units, encoder, decoder = model.width, 1, 1
    if model.blocks:
        encoder, decoder = (3, 2) if run_tokens >= _BRIEF_RUN else (2, 1)
        is_free = not (model.encoder_units or model.embedding_size)
        for least_corpus, least_run, width, depth in _LARGER_SHAPES:
            fits = is_free and width % model.heads == 0
            if fits and corpus_tokens >= least_corpus and run_tokens >= least_run:
                units, encoder = width, depth
                break
    elif model.context in ("fixed", "bahdanau") and not (model.units or model.tie_output):
        # A context in the cell's input makes steps slow, so a brief run does better with less.
        units = 512 if run_tokens >= _BRIEF_RUN else 256
    return {"model.units": units, "model.encoder_layers": encoder, "model.decoder_layers": decoder}


def _batch_size(pairs_in_run: float, work: Workload, optimizer: str) -> int:
    """Large enough to keep the device busy, small enough for some 4,000 updates in the run."""
    tokens = 2_000 if work.device == "cpu" else 8_000
    tokens *= 3 if optimizer == "muon" else 1  # its own work does not shrink with the batch
    largest = tokens * work.pairs / work.target_tokens
    return max(round(min(max(pairs_in_run / 4000, 16), largest) / 8) * 8, 8)


def _rate(config: Config, pairs_an_update: int, is_large: bool) -> float:
    rate = min(0.003 * (pairs_an_update / 128) ** 0.35, 0.003 if is_large else 0.005)
    if config.model.cell == "rnn":
        rate /= 3  # without gates, gradients explode sooner
    return round(rate / 4 if config.training.start_from else rate, 5)
