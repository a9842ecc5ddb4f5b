"""Export to one self-contained `.tflite`."""

import os
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import keras

from tfs2s.errors import ExportError, ModelError
from tfs2s.export.child import run_module
from tfs2s.model.agreement import require_one_model
from tfs2s.model.blueprint import blueprint_of
from tfs2s.options import SearchOptions
from tfs2s.storage import folder
from tfs2s.storage.bundle import AnyModel, Bundle, as_bundle

if TYPE_CHECKING:
    from tfs2s.data.prepare import TrainingData

MAX_BEAM = 32


def export_tflite(
    model: AnyModel,
    out: str | os.PathLike[str],
    *,
    data: "TrainingData | None" = None,
    float32: bool = False,
    beam: int = SearchOptions.beam,
    alpha: float = SearchOptions.alpha,
) -> Path:
    """Convert a model, and check the result against it. Only then does `out` appear.

    Args:
        model: A `Seq2Seq`, what `load_model` returned, a folder or a shipped name.
        data: What `prepare` returned, for a model that was not fitted to its `train` directly.
        float32: Keep float weights instead of int8.
        beam, alpha: The search that the file holds.
    """
    options, path = SearchOptions(beam=beam, alpha=alpha), Path(out)
    if beam > MAX_BEAM:
        raise ExportError(f"a .tflite takes a beam of at most {MAX_BEAM}")
    _require_replaceable(path)
    content = tflite_of(as_bundle(model, data), options, int8=not float32)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".export-") as scratch:
        Path(scratch, path.name).write_bytes(content)
        Path(scratch, path.name).replace(path)
    return path


def tflite_of(bundle: Bundle, options: SearchOptions, int8: bool) -> bytes:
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
