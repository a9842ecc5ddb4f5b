"""One loaded model, answering in the SavedModel's signatures whatever kind of file it came from."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from tfs2s.document import Alternative, DocumentTranslator, Flag, Glossary, Translation
from tfs2s.errors import InputError
from tfs2s.export.savedmodel import versions
from tfs2s.hypotheses import IMPOSSIBLE, Engine, Hypothesis, Status
from tfs2s.options import SearchOptions
from tfs2s.storage.description import Description
from tfs2s.translator.stored import ModelEngine

_SENTENCES_A_TURN = 32  # for each thread

Inputs = tuple[bytes, ...]  # one row, in the order of its signature's inputs
Outputs = dict[str, Any]


class Signature(NamedTuple):
    run: Callable[[Sequence[Inputs]], list[Outputs]]
    inputs: tuple[str, ...]
    outputs: dict[str, tuple[str, *tuple[int, ...]]]  # the type, and the axes after the batch


class _SharedEngine(ModelEngine):
    """Hands the interpreters back every few sentences, so that short requests pass a long one."""

    def decode(self, sentences: Sequence[str], options: SearchOptions) -> list[list[Hypothesis]]:
        results, turn = [], _SENTENCES_A_TURN * self.litert.threads
        for start in range(0, len(sentences), turn):
            results += super().decode(sentences[start : start + turn], options)
        return results


class Servable:
    def __init__(self, path: Path, threads: int | None, glossary: Glossary | None) -> None:
        engine: Engine
        self.description: Description
        self.signatures: dict[str, Signature] = {}
        if (path / versions.GRAPH).is_file():
            from tfs2s.export.savedmodel.engine import SavedModelEngine

            engine = self._saved_model = SavedModelEngine(path, threads)
            self.description = engine.description
            reals = dict.fromkeys(("score", "log_probability"), ("FLOAT",))
            outputs: dict = reals | dict.fromkeys(("tokens", "status"), ("INT32",))
            self.signatures["score"] = Signature(self._score, ("source", "target"), outputs)
        else:
            engine = _SharedEngine(path, threads, "auto")
            self.description = engine.litert.description
        self._documents = DocumentTranslator(engine, self.description, glossary)
        beam = self.description.beam
        self._options = SearchOptions(beam=beam, alpha=self.description.alpha)
        self._whole_beam = replace(self._options, n_best=beam)
        for name, run, axes in (("serving_default", self._best, ()), ("n_best", self._all, [beam])):
            outputs = {"target": ("STRING", *axes), "score": ("FLOAT", *axes), "status": ("INT32",)}
            self.signatures[name] = Signature(run, ("source",), outputs)

    def explain(self, rows: Sequence[Inputs]) -> list[Outputs]:
        """What `tfs2s translate --json` gives with n-best lists and alignments, and a status."""
        options = replace(self._whole_beam, alignments=self.description.has_attention)
        return [
            translation.to_dict() | {"status": status}
            for translation, status in self._translate(rows, options)
        ]

    def _best(self, rows: Sequence[Inputs]) -> list[Outputs]:
        return [
            {"target": translation.text, "score": translation.score, "status": status}
            for translation, status in self._translate(rows, self._options)
        ]

    def _all(self, rows: Sequence[Inputs]) -> list[Outputs]:
        results = []
        for translation, status in self._translate(rows, self._whole_beam):
            found = translation.alternatives or (Alternative(translation.text, translation.score),)
            empty = (Alternative("", IMPOSSIBLE),) * (self.description.beam - len(found))
            targets, scores = zip(*found, *empty, strict=True)
            results.append({"target": targets, "score": scores, "status": status})
        return results

    def _score(self, rows: Sequence[Inputs]) -> list[Outputs]:
        sources, targets = zip(*rows, strict=True)
        return [
            {name: value.item() for name, value in row.items()}
            for row in self._saved_model.run("score", source=sources, target=targets)
        ]

    def _translate(
        self, rows: Sequence[Inputs], options: SearchOptions
    ) -> list[tuple[Translation, Status]]:
        """A row that cannot be translated gets a status and no text; its neighbours go on."""
        try:
            translations = self._documents.translate([text.decode() for (text,) in rows], options)
        except (UnicodeDecodeError, InputError) as error:
            if half := len(rows) // 2:
                return self._translate(rows[:half], options) + self._translate(rows[half:], options)
            status = Status.SOURCE_TOO_LONG if isinstance(error, InputError) else Status.NOT_UTF8
            return [(Translation("", []), status)]
        return [
            (each, Status.OUTPUT_CAPPED if Flag.CAPPED in each.flags else Status.DONE)
            for each in translations
        ]
