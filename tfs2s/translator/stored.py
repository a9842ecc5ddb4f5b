"""`tfs2s.load`: translating with a stored model."""

from __future__ import annotations

import os
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tfs2s import extras
from tfs2s.document.glossary import Glossary, GlossarySource
from tfs2s.errors import ConfigError
from tfs2s.hypotheses import Hypothesis
from tfs2s.litert.engine import LiteRtEngine
from tfs2s.litert.metadata import read_tflite
from tfs2s.options import SearchOptions
from tfs2s.storage import folder
from tfs2s.translator.translator import Translator

if TYPE_CHECKING:
    from tfs2s.graph.engine import TensorFlowEngine


def load(
    model: str | os.PathLike[str],
    threads: int | None = None,
    glossary: GlossarySource | None = None,
    runtime: str = "auto",
) -> Translator:
    """Open a shipped name, a model folder or a `.tflite`.

    Args:
        model: The name or the path.
        threads: How many sentences to translate at once. By default, one for each core, up to 8.
        glossary: Fixed translations of terms and phrases: a mapping, or a file of term, tab,
            translation. It adds to any that the model was exported with, and overrides it.
        runtime: "auto" runs the int8 file on LiteRT wherever it can. "tensorflow" always runs
            the float model, in batches, on a GPU if there is one.
    """
    own = None if glossary is None else Glossary.of(glossary)
    return Translator(ModelEngine(model, threads, runtime), own)


class ModelEngine:
    """Decodes single sentences: on LiteRT where the file can, and else in TensorFlow."""

    def __init__(self, model: str | os.PathLike[str], threads: int | None, runtime: str) -> None:
        if threads is not None and not 1 <= threads <= 256:
            raise ConfigError("threads must be from 1 to 256")
        if runtime not in ("auto", "tensorflow"):
            raise ConfigError("runtime must be auto or tensorflow")
        path = folder.locate(model)
        self.path = path.absolute()
        self.litert = LiteRtEngine(read_tflite(path), path, threads)
        self.description, self.defaults = self.litert.description, self.litert.defaults
        self.glossary = self.litert.metadata.glossary()
        self._forced = ["runtime"] if runtime == "tensorflow" else []
        self._tensorflow: TensorFlowEngine | None = None
        self._loading = threading.Lock()

    def decode(self, sentences: Sequence[str], options: SearchOptions) -> list[list[Hypothesis]]:
        if needed := self._forced or self.litert.unsupported(options):
            return self.tensorflow(" and ".join(needed)).decode(sentences, options)
        return self.litert.decode(sentences, options)

    def tensorflow(self, purpose: str) -> TensorFlowEngine:
        if not self.path.is_dir():
            fixed = self.defaults
            raise ConfigError(
                f"{purpose}: a .tflite does greedy search, n-best lists and alignments, with beam "
                f"{fixed.beam} and alpha {fixed.alpha}; for more, use its model folder"
            )
        with extras.explained():
            from tfs2s.graph.engine import TensorFlowEngine, require_unforked
            from tfs2s.storage.bundle import load_model

        require_unforked()
        with self._loading:
            self._tensorflow = self._tensorflow or TensorFlowEngine(load_model(self.path))
        return self._tensorflow

    def __reduce__(self) -> tuple:
        """Another process opens the model anew."""
        runtime = "tensorflow" if self._forced else "auto"
        return ModelEngine, (self.path, self.litert.threads, runtime)
