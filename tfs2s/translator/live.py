"""Translating with a model that is still in memory."""

from collections.abc import Sequence

from tfs2s.data.prepare import TrainingData
from tfs2s.graph.engine import TensorFlowEngine
from tfs2s.hypotheses import Hypothesis
from tfs2s.model import Seq2Seq
from tfs2s.options import SearchOptions
from tfs2s.storage.bundle import Bundle
from tfs2s.translator.translator import Translator


def translator_for(model: Seq2Seq, data: TrainingData) -> Translator:
    """A translator with the model's weights as they are now. It runs in TensorFlow."""
    snapshot = Seq2Seq(model.config, dtype="float32")
    snapshot.assign_weights(model.weight_values())
    return Translator(LiveEngine(Bundle(snapshot, data.vocabulary, data.profile)))


class LiveEngine:
    def __init__(self, bundle: Bundle) -> None:
        self.defaults = SearchOptions()
        self.description = bundle.description(self.defaults)
        self._engine = TensorFlowEngine(bundle)

    def decode(self, sentences: Sequence[str], options: SearchOptions) -> list[list[Hypothesis]]:
        return self._engine.decode(sentences, options)

    def tensorflow(self, purpose: str) -> TensorFlowEngine:
        return self._engine
