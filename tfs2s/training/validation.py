"""Dev BLEU of the averaged weights, during a run."""

import itertools

import numpy as np

from tfs2s.data.prepare import TrainingData
from tfs2s.model import Seq2Seq
from tfs2s.training.greedy import GreedyTranslator

_MOST_CHARACTERS = 80_000  # of dev sources: enough to compare rounds, and a few seconds' work
_ROWS = 128


class Validator:
    """Keeps a float32 twin of the model, so that measuring never disturbs the training."""

    def __init__(self, data: TrainingData, twin: Seq2Seq) -> None:
        self._twin = twin
        self._translate = GreedyTranslator(twin, data.vocabulary, data.profile, _ROWS)
        shuffled = [
            data.dev_pairs[i] for i in np.random.default_rng(0).permutation(len(data.dev_pairs))
        ]
        before = itertools.accumulate((len(source) for source, _ in shuffled), initial=0)
        pairs = [p for p, n in zip(shuffled, before, strict=False) if n < _MOST_CHARACTERS]
        self._sources, self.references = ([pair[side] for pair in pairs] for side in (0, 1))

    def outputs(self, weights: dict[str, np.ndarray]) -> list[str]:
        """The greedy translation for each of `references`."""
        self._twin.assign_weights(weights)
        return self._translate(self._sources)


def averaged_weights(model: Seq2Seq) -> dict[str, np.ndarray]:
    averages = (v for v in model.optimizer.variables if v.name.endswith("average"))
    by_id = dict(zip(map(id, model.trainable_variables), averages, strict=False))
    return {name: by_id.get(id(w), w).numpy() for name, w in model.named_weights().items()}
