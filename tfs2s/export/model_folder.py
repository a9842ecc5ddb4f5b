"""Saving a model as a folder that translates at once."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from tfs2s.errors import ModelError
from tfs2s.export.card import model_card
from tfs2s.export.tflite.export import tflite_of
from tfs2s.model import Seq2Seq
from tfs2s.model.agreement import agree, probe_outputs
from tfs2s.model.blueprint import like
from tfs2s.options import SearchOptions
from tfs2s.storage import folder
from tfs2s.storage.bundle import Bundle, as_bundle
from tfs2s.storage.claim import claimed

if TYPE_CHECKING:
    from tfs2s.data.prepare import TrainingData


def save(
    model: Seq2Seq | Bundle,
    data: TrainingData | None,
    out: str | os.PathLike[str],
    *,
    overwrite: bool = False,
    compact: bool = False,
) -> Path:
    """Write a model folder, with a `.tflite` of this very model.

    Args:
        model: A `Seq2Seq`, or what `load_model` returned.
        data: What `prepare` returned. It is needed only for a model that was neither loaded nor
            fitted to `data.train`.
        out: The folder to write.
        overwrite: Replace another model, though never anything else.
        compact: Store each matrix once, as the `.tflite`'s int8. The folder is a fifth of the size,
            and `load_model` gives the rounded weights.

    Returns:
        `out`.
    """
    folder.require_room(Path(out), overwrite)
    bundle = as_bundle(model, data)
    _require_restorable(bundle.model)
    content = tflite_of(bundle, SearchOptions(), int8=True)
    with claimed(Path(out), overwrite):
        return write_folder(bundle, Path(out), compact, content)


def write_folder(
    bundle: Bundle, out: Path, compact: bool = False, tflite: bytes | None = None
) -> Path:
    """The caller has claimed `out`."""
    tflite = tflite or tflite_of(bundle, SearchOptions(), int8=True)
    with folder.staged(out) as staging:
        (staging / folder.TFLITE).write_bytes(tflite)
        (staging / folder.CARD).write_text(model_card(bundle), encoding="utf-8")
        bundle.write(staging, compact)
    return out


def _require_restorable(model: Seq2Seq) -> None:
    try:
        is_same = agree(probe_outputs(like(model)), probe_outputs(model))
    except ValueError, TypeError:
        is_same = False
    if not is_same:
        raise ModelError(
            f"load_model would not give this {type(model).__name__} back, because its "
            "constructor's arguments (or get_config) do not make the same model. Set up its parts "
            "in __init__; export_tflite takes it as it is"
        )
