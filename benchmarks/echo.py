"""Stands in for the search, to show what everything around it costs."""

from tfs2s.hypotheses import Hypothesis, Status


class Echo:
    def decode(self, sentences, options):
        return [[Hypothesis(text, 0.0, Status.DONE)] for text in sentences]
