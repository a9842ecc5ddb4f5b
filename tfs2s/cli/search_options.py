"""The search options that several commands take."""

import argparse
from typing import Any

from tfs2s.options import SEARCHES

_OPTIONS: dict[str, dict[str, Any]] = {
    "search": {"choices": SEARCHES, "help": "default: beam"},
    "beam": {"type": int, "metavar": "K", "help": "beam width; 1 is greedy (default: 5)"},
    "alpha": {"type": float, "help": "strength of length normalisation (default: 0.7)"},
    "coverage_penalty": {"type": float, "metavar": "BETA", "help": "penalise unattended source"},
    "no_repeat_ngram": {"type": int, "metavar": "N", "help": "block repeated n-grams of tokens"},
    "min_length": {"type": int, "metavar": "TOKENS", "help": "before the end token"},
    "max_length": {"type": int, "metavar": "TOKENS", "help": "with the end token"},
    "prefix": {"metavar": "TEXT", "help": "force each output to begin so"},
    "temperature": {"type": float, "help": "for --search sample"},
    "top_k": {"type": int, "metavar": "K", "help": "sample from the K likeliest tokens"},
    "top_p": {"type": float, "metavar": "P", "help": "sample from the likeliest that sum to P"},
    "seed": {"type": int, "help": "for --search sample (default: 0)"},
}


def add_search_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("search")
    for name, settings in _OPTIONS.items():
        group.add_argument("--" + name.replace("_", "-"), **settings)


def search_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """Only those that were given, so that a `.tflite` keeps its own beam and alpha."""
    return {name: value for name in _OPTIONS if (value := getattr(arguments, name)) is not None}


def add_runtime_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threads", type=int, metavar="N", help="default: one for each core")
    parser.add_argument(
        "--runtime",
        choices=("auto", "tensorflow"),
        default="auto",
        help="tensorflow runs the float model instead of the int8 file",
    )
