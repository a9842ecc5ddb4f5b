"""BLEU, chrF and TER, as sacreBLEU counts and scores them.

Its counts for each segment come from the two underscored methods that its own significance tests
use. The tests here hold the results equal to those of its public `corpus_score`.
"""

from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np
from sacrebleu.metrics import BLEU, CHRF, TER

from tfs2s.metrics.tally import Segments, Tally
from tfs2s.metrics.tokenization import split_tokens, split_words

_REFERENCE_LENGTH = 1  # its column in BLEU's counts


def tally_bleu(segments: Segments) -> dict[str, Tally]:
    metric = BLEU(tokenize=segments.tokenizer, force=True)  # or it warns of tokenised text
    tally = _tally(metric, segments)
    whole = metric._compute_score_from_stats(tally.counts.sum(axis=0).tolist())
    details = {
        "precisions": whole.precisions,
        "brevity_penalty": whole.bp,
        "hypothesis_length": whole.sys_len,
        "reference_length": whole.ref_len,
        "signature": str(metric.get_signature()),
    }
    return {"bleu": replace(tally, details=details)}


def tally_bleu_longest(segments: Segments) -> dict[str, Tally]:
    """BLEU whose brevity penalty takes each segment's longest reference, not the closest."""
    tally = tally_bleu(segments)["bleu"]
    tally.counts[:, _REFERENCE_LENGTH] = [
        max(len(split_tokens(text, segments.tokenizer)) for text in references)
        for references in segments.references
    ]
    return {"bleu_longest": replace(tally, details={})}


def tally_chrf(segments: Segments) -> dict[str, Tally]:
    metric = CHRF()
    tally = _tally(metric, segments)
    return {"chrf": replace(tally, details={"chrf_signature": str(metric.get_signature())})}


def tally_ter(segments: Segments) -> dict[str, Tally]:
    def spaced(text: str) -> str:
        return " ".join(split_words(text, segments.tokenizer))

    hypotheses = list(map(spaced, segments.hypotheses))
    references = [list(map(spaced, texts)) for texts in segments.references]
    return {"ter": _tally(TER(), Segments(hypotheses, references, segments.tokenizer))}


def _tally(metric: Any, segments: Segments) -> Tally:
    streams = list(zip_longest(*segments.references))  # None where a segment has fewer
    counts = np.array(metric._extract_corpus_statistics(segments.hypotheses, streams))
    return Tally(counts, lambda sums: metric._compute_score_from_stats(sums.tolist()).score)
