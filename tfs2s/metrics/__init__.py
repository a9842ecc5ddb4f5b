"""Scores of outputs against references. Nothing here imports TensorFlow."""

from tfs2s.metrics.evaluation import (
    DEFAULT_METRICS,
    METRICS,
    Difference,
    Evaluation,
    Score,
    bleu,
    compare,
    evaluate,
)
from tfs2s.metrics.tokenization import TOKENIZERS, choose_tokenizer

__all__ = [
    "DEFAULT_METRICS",
    "METRICS",
    "TOKENIZERS",
    "Difference",
    "Evaluation",
    "Score",
    "bleu",
    "choose_tokenizer",
    "compare",
    "evaluate",
]
