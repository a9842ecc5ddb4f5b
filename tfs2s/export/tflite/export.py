"""Export to one self-contained `.tflite`. Only converting a model imports Keras."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from tfs2s import extras
from tfs2s.child import run_module
from tfs2s.document.glossary import GlossarySource
from tfs2s.errors import ConfigError, ExportError, ModelError
from tfs2s.export.tflite.glossary import glossaries_for, with_glossary
from tfs2s.litert.metadata import Metadata, read_tflite
from tfs2s.options import SearchOptions
from tfs2s.storage import folder

if TYPE_CHECKING:
    from tfs2s.data.prepare import TrainingData
    from tfs2s.storage.bundle import AnyModel, Bundle

MAX_BEAM = 32


def export_tflite(
    model: AnyModel,
    out: str | os.PathLike[str],
    *,
    data: TrainingData | None = None,
    float32: bool = False,
    beam: int = SearchOptions.beam,
    alpha: float = SearchOptions.alpha,
    glossary: GlossarySource | None = None,
) -> Path:
    """Convert a model to one `.tflite`, and check the file against it. Only then does it appear.

    Args:
        model: A `Seq2Seq`, what `load_model` returned, a folder or a shipped name.
        out: The file to write. Only another `.tflite` is replaced.
        data: What `prepare` returned. It is needed only for a model that was neither loaded nor
            fitted to `data.train`.
        float32: Keep float weights instead of int8.
        beam: The width of the beam search that it holds.
        alpha: That search's length penalty.
        glossary: Terms and exact phrases for the file to carry, as a mapping or a table's path.
            With one, `model` may be a `.tflite` too, and a stored model is converted again only if
            another option calls for it.

    Returns:
        `out`.
    """
    options, path = SearchOptions(beam=beam, alpha=alpha), Path(out)
    if beam > MAX_BEAM:
        raise ExportError(f"a .tflite takes a beam of at most {MAX_BEAM}")
    _require_replaceable(path)
    if glossary is not None and (stored := _stored(model, options, float32)):
        content, description = stored, Metadata(stored, model).description
        (fitted,) = glossaries_for(glossary, [description])
    else:
        with extras.explained():
            from tfs2s.storage.bundle import as_bundle

        bundle = as_bundle(model, data)
        description = bundle.description(options)
        (fitted,) = [None] if glossary is None else glossaries_for(glossary, [description])
        content = tflite_of(bundle, options, int8=not float32)
    if fitted:
        content = with_glossary(content, fitted)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".export-") as scratch:
        Path(scratch, path.name).write_bytes(content)
        Path(scratch, path.name).replace(path)
    return path


def _stored(model: AnyModel, options: SearchOptions, float32: bool) -> bytes | None:
    """The file that the model already has, unless the options ask for another."""
    if not isinstance(model, str | os.PathLike):
        return None
    path = folder.locate(model)
    if options == SearchOptions() and not float32:
        return read_tflite(path)
    if path.is_file():
        raise ConfigError(f"{path} keeps its weights and search: for others, export its folder")
    return None


def tflite_of(bundle: Bundle, options: SearchOptions, int8: bool) -> bytes:
    import keras

    from tfs2s.model.agreement import require_one_model
    from tfs2s.model.blueprint import blueprint_of

    require_one_model(bundle.model)
    if keras.backend.backend() == "tensorflow":
        from tfs2s.export.tflite.conversion import to_tflite

        return to_tflite(bundle, options, int8)
    if blueprint_of(bundle.model):
        raise ExportError(
            "a model with classes of your own exports only with KERAS_BACKEND=tensorflow: "
            "carry it over with model.save and keras.saving.load_model"
        )
    with tempfile.TemporaryDirectory() as scratch:  # tracing needs a process on TensorFlow
        bundle.write(Path(scratch))
        out = Path(scratch, "exported.tflite")
        flags = ["--beam", options.beam, "--alpha", options.alpha, *([] if int8 else ["--float32"])]
        run_module("tfs2s", "export", scratch, "--out", out, *flags)
        return out.read_bytes()


def _require_replaceable(path: Path) -> None:
    if path.is_dir():
        raise ModelError(f"{path} is a folder: name the file to write, such as model.tflite")
    if path.exists() and path.name == folder.TFLITE and (path.parent / folder.MANIFEST).exists():
        raise ModelError(f"{path} is part of a model folder: choose another name")
    if path.exists():
        with path.open("rb") as file:
            if file.read(8)[4:] not in (b"TFL3", b""):
                raise ModelError(f"{path} exists and is not a .tflite: choose another name")
