"""Export to the next version of a SavedModel that needs nothing but TensorFlow."""

from __future__ import annotations

import json
import os
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import tensorflow as tf

from tfs2s.document.glossary import Glossary, GlossarySource
from tfs2s.errors import ExportError, ModelError
from tfs2s.export.probes import probes
from tfs2s.export.savedmodel import versions
from tfs2s.export.savedmodel.engine import SavedModelEngine
from tfs2s.export.savedmodel.phrases import PhraseTable
from tfs2s.export.savedmodel.signatures import trace_signatures
from tfs2s.export.savedmodel.warmup import write_warmup
from tfs2s.export.tflite.glossary import glossaries_for
from tfs2s.graph.engine import TensorFlowEngine
from tfs2s.graph.snapshot import Snapshot
from tfs2s.graph.strings import StringGraph
from tfs2s.graph.translation import TranslationGraph
from tfs2s.model.agreement import require_one_model
from tfs2s.options import SearchOptions
from tfs2s.storage.bundle import AnyModel, Bundle, as_bundle
from tfs2s.storage.description import glossary_to_json

if TYPE_CHECKING:
    from tfs2s.data.prepare import TrainingData

_STAGING = ".export-"  # not a number, so no server takes it for a version
_PROBE_TOKENS = (2, 5, 9, 20)
_PROBE_PHRASES = 16
_TOLERANCE = 1e-3


def export_savedmodel(
    model: AnyModel,
    out: str | os.PathLike[str],
    *,
    data: TrainingData | None = None,
    beam: int = SearchOptions.beam,
    alpha: float = SearchOptions.alpha,
    glossary: GlossarySource | None = None,
) -> Path:
    """Write the next version of a SavedModel, once it has been checked against the model.

    Args:
        model: A `Seq2Seq`, what `load_model` returned, a folder or a shipped name.
        out: The folder of versions.
        data: What `prepare` returned. It is needed only for a model that was neither loaded nor
            fitted to `data.train`.
        beam: The width of the beam search that it holds.
        alpha: That search's length penalty.
        glossary: Terms and exact phrases to carry, as a mapping or a table's path.

    Returns:
        The new version's folder, such as `out/1`.
    """
    options, base = SearchOptions(beam=beam, alpha=alpha), Path(out)
    _require_only_versions(base)
    bundle = as_bundle(model, data)
    require_one_model(bundle.model)
    description = bundle.description(options)
    (fitted,) = [None] if glossary is None else glossaries_for(glossary, [description])
    with tempfile.TemporaryDirectory() as scratch:
        written = Path(scratch, "model")
        _write(bundle, options, written, fitted)
        _check(bundle, options, written, fitted)
        base.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=base, prefix=_STAGING) as staging:
            moved = Path(shutil.move(written, staging))
            return moved.rename(base / str(max(versions.version_folders(base), default=0) + 1))


def _require_only_versions(base: Path) -> None:
    if base.exists() and not base.is_dir():
        raise ModelError(f"{base} is a file, not a folder")
    for entry in sorted(base.glob("*")):
        is_version = versions.version_of(entry) is not None
        is_ours = is_version and (entry / versions.DESCRIPTION).is_file()
        if not (is_ours or entry.name.startswith((_STAGING, ".DS_Store"))):
            raise ModelError(f"{base} holds something else ({entry.name}): choose another folder")


def _write(bundle: Bundle, options: SearchOptions, path: Path, glossary: Glossary | None) -> None:
    def asset(name: str, content: str) -> tf.saved_model.Asset:
        file = path.with_name(Path(name).name)  # saving copies it in
        file.write_text(content, "utf-8")
        return tf.saved_model.Asset(str(file))

    snapshot, module = Snapshot(bundle.model), tf.Module()
    module.weights = snapshot.variables
    description, phrases = bundle.description(options), None
    if glossary:
        description, phrases = description.with_glossary(len(glossary)), PhraseTable(glossary)
        module.glossary = asset(versions.GLOSSARY, glossary_to_json(glossary.entries).decode())
    module.description = asset(versions.DESCRIPTION, description.to_json())
    module.pieces = asset(
        versions.PIECES, json.dumps(bundle.vocabulary.pieces(), ensure_ascii=False)
    )
    signatures = trace_signatures(StringGraph(TranslationGraph(bundle)), options, snapshot, phrases)
    settings = tf.saved_model.SaveOptions(experimental_custom_gradients=False)
    tf.saved_model.save(module, str(path), signatures, settings)
    inputs = {name: traced.structured_input_signature[1] for name, traced in signatures.items()}
    write_warmup(path, inputs, probes(bundle, _PROBE_TOKENS))


def _check(bundle: Bundle, options: SearchOptions, path: Path, glossary: Glossary | None) -> None:
    """Load what was written as a server would, and hold every signature to the Keras model."""
    saved, model = SavedModelEngine(path), TensorFlowEngine(bundle)
    texts = probes(bundle, _PROBE_TOKENS)
    if glossary:
        texts = [text for text in texts if not glossary.phrase(text.strip())]
        terms = list(glossary.entries)[:_PROBE_PHRASES]
        given = [beam[0].target for beam in saved.decode(terms, options)]
        _require(given == [glossary.entries[term] for term in terms], "glossary")
    whole_beam = replace(options, n_best=options.beam)
    fullest = replace(whole_beam, alignments=saved.description.has_attention)
    expected = model.decode(texts, fullest)
    for search in {options, whole_beam, fullest}:
        for found, beam in zip(saved.decode(texts, search), expected, strict=True):
            wanted = beam[: search.n_best]
            _require([each.target for each in found] == [each.target for each in wanted], "text")
            _require(found[0].status == wanted[0].status, "statuses")
            _require(_close([h.score for h in found], [h.score for h in wanted]), "scores")
            if (ours := found[0].alignment) and (theirs := wanted[0].alignment):
                _require(ours[:2] == theirs[:2] and _close(ours[2], theirs[2]), "attention")

    targets = [beam[0].target for beam in expected]
    scores = [row["score"] for row in saved.run("score", source=texts, target=targets)]
    pairs = model.score(texts, targets, options.alpha)
    _require(_close(scores, [pair.score for pair in pairs]), "scores of given pairs")


def _close(found: list, wanted: list) -> bool:
    return np.allclose(found, wanted, atol=_TOLERANCE)


def _require(agrees: bool, part: str) -> None:
    if not agrees:
        raise ExportError(f"the SavedModel disagrees with the model in its {part}")
