"""Distinct-n: how varied the outputs are. It needs no references."""

from tfs2s.metrics.tally import Segments, Tally, percentage
from tfs2s.metrics.tokenization import split_tokens


def tally_distinct(segments: Segments) -> dict[str, Tally]:
    """The share of all output n-grams that are different from each other."""
    outputs = [split_tokens(text, segments.tokenizer) for text in segments.hypotheses]
    tallies = {}
    for n in (1, 2):
        grams = [tuple(row[i : i + n]) for row in outputs for i in range(len(row) - n + 1)]
        # A resample repeats segments, which lowers this very score: its interval would mislead.
        tallies[f"distinct_{n}"] = percentage([(len(set(grams)), len(grams))], has_interval=False)
    return tallies
