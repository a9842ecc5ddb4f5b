"""Translating with a model that is still in memory."""

from collections.abc import Sequence
from typing import Any

from tfs2s.data.prepare import TrainingData
from tfs2s.errors import ConfigError
from tfs2s.graph.engine import TensorFlowEngine
from tfs2s.hypotheses import Hypothesis
from tfs2s.model import Seq2Seq
from tfs2s.model.agreement import require_one_model
from tfs2s.options import SearchOptions
from tfs2s.storage.bundle import Bundle, as_bundle
from tfs2s.translator.translator import Translator


def translator_for(model: Seq2Seq | Bundle, data: TrainingData | None = None) -> Translator:
    """A translator that runs this very model in TensorFlow, with its weights as they are now.

    Args:
        model: A `Seq2Seq`, or what `load_model` returned.
        data: What `prepare` returned. It is needed only for a model that was neither loaded nor
            fitted to `data.train`.
    """
    bundle = as_bundle(model, data)
    if type(bundle.model).call is not Seq2Seq.call:  # no search would see what it adds
        require_one_model(bundle.model)
    return Translator(LiveEngine(bundle))


class LiveEngine:
    def __init__(self, bundle: Bundle) -> None:
        self.defaults = SearchOptions()
        self.description = bundle.description(self.defaults)
        self.glossary: dict[str, str] = {}
        self._engine = TensorFlowEngine(bundle)

    def decode(self, sentences: Sequence[str], options: SearchOptions) -> list[list[Hypothesis]]:
        return self._engine.decode(sentences, options)

    def tensorflow(self, purpose: str) -> TensorFlowEngine:
        return self._engine

    def __reduce__(self) -> Any:
        raise ConfigError("for other processes, save the model and open it with tfs2s.load")
