"""Dev BLEU of the averaged weights, during a run."""

import itertools

import numpy as np

from tfs2s import metrics
from tfs2s.bundle import Bundle
from tfs2s.data.prepare import Prepared
from tfs2s.decoding import SearchOptions
from tfs2s.graph.engine import TensorFlowEngine
from tfs2s.model import Seq2Seq

_MOST_CHARACTERS = 80_000  # of dev sources: enough to compare rounds, and a few seconds' work
_GREEDY = SearchOptions(search="greedy")


class Validator:
    """Keeps a float32 twin of the model, so that measuring never disturbs the training."""

    def __init__(self, data: Prepared) -> None:
        self.twin = Seq2Seq(data.config, dtype="float32")
        self._engine = TensorFlowEngine(Bundle(self.twin, data.vocabulary, data.profile).graph())
        shuffled = [
            data.dev_pairs[i] for i in np.random.default_rng(0).permutation(len(data.dev_pairs))
        ]
        before = itertools.accumulate((len(source) for source, _ in shuffled), initial=0)
        self._pairs = [p for p, n in zip(shuffled, before, strict=False) if n < _MOST_CHARACTERS]

    def bleu(self, weights: dict[str, np.ndarray]) -> float:
        if not self._pairs:
            return 0.0
        self.twin.assign_weights(weights)
        sources, references = zip(*self._pairs, strict=True)
        outputs = self._engine.decode(sources, _GREEDY)
        return metrics.bleu([found[0].target for found in outputs], references)


def averaged_weights(model: Seq2Seq) -> dict[str, np.ndarray]:
    averages = [v for v in model.optimizer.variables if v.name.endswith("average")]
    weights = model.named_weights()
    return dict(zip(weights, (v.numpy() for v in averages or weights.values()), strict=True))
