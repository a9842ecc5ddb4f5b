"""A model that translates text, whatever runs it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Protocol, overload

from tfs2s.document import DocumentTranslator, Glossary, Translation
from tfs2s.errors import ConfigError, InputError
from tfs2s.hypotheses import Engine, PairScore, SearchStep
from tfs2s.options import SearchOptions
from tfs2s.storage.description import Description

if TYPE_CHECKING:
    from tfs2s.document.files import FileReport
    from tfs2s.graph.engine import TensorFlowEngine


class FullEngine(Engine, Protocol):
    description: Description
    defaults: SearchOptions
    glossary: dict[str, str]  # the entries that the model was exported with

    def tensorflow(self, purpose: str) -> TensorFlowEngine: ...


class Translator:
    """Translates text with one model. `load` and `translator_for` make one.

    It is safe to share between threads.

    Attributes:
        description: The model's languages, task, limits and credit.
    """

    def __init__(self, engine: FullEngine, glossary: Glossary | None = None) -> None:
        self.engine = engine
        self.description = engine.description
        self._glossary = glossary
        self._documents = DocumentTranslator(engine, self.description, glossary, engine.glossary)

    def __reduce__(self) -> tuple:
        return Translator, (self.engine, self._glossary)

    @overload
    def translate(self, text: str, **options: Any) -> str: ...
    @overload
    def translate(self, text: Iterable[str], **options: Any) -> list[str]: ...
    def translate(self, text: str | Iterable[str], **options: Any) -> str | list[str]:
        """Translate a text, or each of several. Every line of input gives one line of output.

        Args:
            text: A string of any length, or several.
            **options: Any fields of `SearchOptions`.

        Returns:
            A string for a string, and else a list of them.
        """
        results = self.results(text, **options)
        return [each.text for each in results] if isinstance(results, list) else results.text

    @overload
    def results(self, text: str, **options: Any) -> Translation: ...
    @overload
    def results(self, text: Iterable[str], **options: Any) -> list[Translation]: ...
    def results(self, text: str | Iterable[str], **options: Any) -> Translation | list[Translation]:
        """Like `translate`, with scores, confidences, flags, alternatives and alignments.

        Args:
            text: A string of any length, or several.
            **options: Any fields of `SearchOptions`.

        Returns:
            A `Translation` for a string, and else a list of them.
        """
        if isinstance(text, str):
            return self._documents.translate([text], self.options(**options))[0]
        return self._documents.translate(_strings(text), self.options(**options))

    def stream(
        self, groups: Iterable[Sequence[str]], **options: Any
    ) -> Iterator[list[Translation]]:
        """Translate groups of lines as they come. An error counts lines from the first group.

        Args:
            groups: Lists of lines.
            **options: Any fields of `SearchOptions`.

        Yields:
            For each group, a `Translation` of each line.
        """
        search, line = self.options(**options), 1
        self.engine.decode([], search)  # refuse bad options before waiting for input
        for lines in groups:
            yield self._documents.translate(lines, search, line)
            line += len(lines)

    def translate_file(
        self,
        source: str | os.PathLike[str],
        out: str | os.PathLike[str],
        format: str | None = None,
        progress: Callable[[int, int], None] | None = None,
        **options: Any,
    ) -> FileReport:
        """Translate the text in a file, and leave the rest of it as it is.

        Args:
            source: The file to read.
            out: The file to write. It is written in one step at the end, so a failure leaves what
                was there.
            format: One of `tfs2s.document.files.FORMATS`. By default, the suffix decides.
            progress: It is called with the number of segments done and their total.
            **options: Any fields of `SearchOptions`.
        """
        from tfs2s.document.files import translate_file

        search = self.options(**options)
        if self.description.task != "translation" or search.prefix:
            raise ConfigError("a file needs a translation model, and no prefix")
        return translate_file(
            source,
            out,
            lambda texts: self._documents.translate(texts, search),
            self.description.target_language,
            format,
            progress,
        )

    def score(
        self, sources: Iterable[str], targets: Iterable[str], alpha: float = SearchOptions.alpha
    ) -> list[PairScore]:
        """The float model's score for each target as the translation of its source.

        Args:
            sources: Single sentences.
            targets: One for each source.
            alpha: The length penalty. With 0, the score is the plain log-probability.
        """
        sources, targets = _strings(sources), _strings(targets)
        if len(sources) != len(targets):
            raise InputError(f"there are {len(sources)} sources but {len(targets)} targets")
        alpha = SearchOptions(alpha=alpha).alpha
        return self.engine.tensorflow("score").score(sources, targets, alpha)

    def trace(self, sentence: str, **options: Any) -> list[list[SearchStep]]:
        """The extensions that a beam or greedy search kept, step by step, for `plots.search_tree`.

        Args:
            sentence: It goes to the model as it is.
            **options: Any fields of `SearchOptions`.
        """
        search = self.options(**options)
        if search.search not in ("beam", "greedy"):
            raise ConfigError("only a beam or greedy search can be traced")
        return self.engine.tensorflow("trace").trace(sentence, search)

    def options(self, **changes: Any) -> SearchOptions:
        """The model's own search settings, with these changes."""
        defaults = self.engine.defaults
        if not changes:
            return defaults
        if unknown := changes.keys() - vars(defaults).keys():
            raise ConfigError(
                f"unknown option {min(unknown)}; there are {', '.join(vars(defaults))}"
            )
        if changes.get("n_best", 1) > defaults.beam:
            changes.setdefault("beam", changes["n_best"])
        options = replace(defaults, **changes)
        if (options.alignments or options.coverage_penalty) and not self.description.has_attention:
            raise ConfigError("alignments and coverage_penalty need a model with attention")
        return options


def _strings(texts: Iterable[str]) -> list[str]:
    texts = [texts] if isinstance(texts, str | bytes) else list(texts)
    for number, text in enumerate(texts, start=1):
        if not isinstance(text, str):
            raise InputError(f"text {number} is {type(text).__name__}, not str")
    return texts
