"""ROUGE F1 by rouge-score, in any script: its own tokenizer keeps only a to z and digits."""

import unicodedata
from dataclasses import dataclass

from tfs2s.metrics.tally import Segments, Tally, percentage
from tfs2s.metrics.tokenization import split_words

_NAMES = {"rouge1": "rouge_1", "rouge2": "rouge_2", "rougeL": "rouge_l"}


@dataclass(frozen=True)
class _Tokenizer:
    name: str

    def tokenize(self, text: str) -> list[str]:
        kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in text.lower())
        return split_words("".join(kept), self.name)


def tally_rouge(segments: Segments) -> dict[str, Tally]:
    """The mean over segments of the F1 against the best reference, with no stemming."""
    from rouge_score.rouge_scorer import RougeScorer  # it imports all of NLTK

    scorer = RougeScorer(list(_NAMES), tokenizer=_Tokenizer(segments.tokenizer))
    scores = [scorer.score_multi(references, hypothesis) for hypothesis, references in segments]
    return {
        name: percentage([(score[kind].fmeasure, 1) for score in scores])
        for kind, name in _NAMES.items()
    }
