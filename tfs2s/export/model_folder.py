"""Saving a model as a folder that translates at once."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from tfs2s.export.card import model_card
from tfs2s.export.tflite.export import export_tflite
from tfs2s.model import Seq2Seq
from tfs2s.storage import folder
from tfs2s.storage.bundle import Bundle

if TYPE_CHECKING:
    from tfs2s.data.prepare import TrainingData


def save(
    model: Seq2Seq, data: "TrainingData", out: str | os.PathLike[str], *, overwrite: bool = False
) -> Path:
    """Write `model`, with the vocabulary of its `data`. `overwrite` replaces only another model."""
    folder.require_room(Path(out), overwrite)
    return write_folder(Bundle(model, data.vocabulary, data.profile), Path(out))


def write_folder(bundle: Bundle, out: Path, weights_dtype: str = "float32") -> Path:
    with folder.staged(out) as staging:
        bundle.write(staging, weights_dtype)
        export_tflite(staging, staging / folder.TFLITE)
        (staging / folder.CARD).write_text(model_card(bundle), encoding="utf-8")
        bundle.write_manifest(staging)
    return out
