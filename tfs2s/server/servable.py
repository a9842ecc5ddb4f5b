"""One loaded model, answering in the SavedModel's signatures whatever kind of file it came from."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from tfs2s.document import Alternative, DocumentTranslator, Flag, Glossary, Translation
from tfs2s.document.word_alignment import by_words
from tfs2s.errors import InputError
from tfs2s.export.savedmodel import versions
from tfs2s.hypotheses import IMPOSSIBLE, Status
from tfs2s.options import SearchOptions
from tfs2s.server.turns import SharedEngine
from tfs2s.storage.description import Description
from tfs2s.translator.stored import ModelEngine

_SAVED_MODEL_BATCH = 16  # it is slow on single rows, where LiteRT is not

Inputs = tuple[bytes, ...]  # one row, in the order of its signature's inputs
Outputs = dict[str, Any]


class Signature(NamedTuple):
    run: Callable[[Sequence[Inputs]], list[Outputs]]
    inputs: tuple[str, ...]
    outputs: dict[str, tuple[str, *tuple[int, ...]]]  # the type, and the axes after the batch


class Servable:
    def __init__(self, path: Path, threads: int | None, glossary: Glossary | None) -> None:
        self.loaded_at = time.time()
        self.description: Description
        self.signatures: dict[str, Signature] = {}
        if (path / versions.GRAPH).is_file():
            from tfs2s.export.savedmodel.engine import SavedModelEngine

            self._saved_model = SavedModelEngine(path, threads)
            self._engine = SharedEngine(self._saved_model, 2, _SAVED_MODEL_BATCH)
            self.description, built_in = self._saved_model.description, self._saved_model.glossary
            reals = dict.fromkeys(("score", "log_probability"), ("FLOAT",))
            outputs: dict = reals | dict.fromkeys(("tokens", "status"), ("INT32",))
            self.signatures["score"] = Signature(self._score, ("source", "target"), outputs)
        else:
            engine = ModelEngine(path, threads, "auto")
            self._engine = SharedEngine(engine, engine.litert.threads, 1)
            self.description, built_in = engine.description, engine.glossary
        self._documents = DocumentTranslator(self._engine, self.description, glossary, built_in)
        beam = self.description.beam
        self._options = SearchOptions(beam=beam, alpha=self.description.alpha)
        self._whole_beam = replace(self._options, n_best=beam)
        for name, run, axes in (("serving_default", self._best, ()), ("n_best", self._all, [beam])):
            outputs = {"target": ("STRING", *axes), "score": ("FLOAT", *axes), "status": ("INT32",)}
            self.signatures[name] = Signature(run, ("source",), outputs)

    def explain(self, rows: Sequence[Inputs]) -> list[Outputs]:
        """What `tfs2s translate --json` gives with n-best lists and alignments, and more."""
        options = replace(self._whole_beam, alignments=self.description.has_attention)
        explanations = []
        for translation, status in self._translate(rows, options):
            explained = translation.to_dict()
            for values, each in zip(explained["sentences"], translation.sentences, strict=True):
                values["doubtful"] = each.is_doubtful
                if each.alignment:
                    values["words"] = by_words(each.alignment)._asdict()
            explanations.append(explained | {"status": status})
        return explanations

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
        def score(turn: Sequence[Inputs]) -> list[Outputs]:
            sources, targets = zip(*turn, strict=True)
            return self._saved_model.run("score", source=sources, target=targets)

        scored = self._engine.in_turns(score, rows)
        return [{name: value.item() for name, value in row.items()} for row in scored]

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
