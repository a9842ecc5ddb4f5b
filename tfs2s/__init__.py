"""Recurrent sequence-to-sequence models, from sentence pairs to a translator on a phone.

Names are imported on first use, so that translating never waits for TensorFlow.
"""

import importlib
import os
from typing import Any

from tfs2s import extras

__version__ = "0.6.1"

# TensorFlow reads these when it is first imported, and is silent only with both. XLA, which does
# the training, has its own switch for oneDNN.
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")

_HOMES = {
    "Config": "config",
    "Seq2Seq": "model",
    "Tfs2sError": "errors",
    "Translator": "translator.translator",
    "distill": "training.distill",
    "export_app": "export.apps.export",
    "export_savedmodel": "export.savedmodel.export",
    "export_tflite": "export.tflite.export",
    "load": "translator.stored",
    "load_model": "storage.bundle",
    "prepare": "data.prepare",
    "save": "export.model_folder",
    "train": "training.run",
    "train_both_ways": "training.both_ways",
    "translator_for": "translator.live",
}
_SUBMODULES = ("corpus", "layers", "metrics", "plots", "toy")

__all__ = [*_HOMES, *_SUBMODULES]


def __getattr__(name: str) -> Any:
    with extras.explained():
        if name in _SUBMODULES:
            return importlib.import_module(f"{__name__}.{name}")
        if name in _HOMES:
            return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
