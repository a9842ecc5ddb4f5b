"""The model folder on disk. Opening one imports nothing heavy and runs no code from it."""

import contextlib
import json
import os
import shutil
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tfs2s.errors import ModelError
from tfs2s.storage.description import FORMAT_VERSION, require_known_format

MANIFEST = "model.json"
SOURCE_VOCABULARY, TARGET_VOCABULARY = "source.model", "target.model"
WEIGHTS, TFLITE, CARD = "weights.npz", "model.tflite", "README.md"
RUN = "run"  # the logs of training and, until it ends, its checkpoint
HISTORY = "history.csv"  # in RUN

_CHECKED = (SOURCE_VOCABULARY, TARGET_VOCABULARY, WEIGHTS, TFLITE)
_STAGING = ".staging"
_PACKAGE = Path(__file__).parents[1]
_SHIPPED = (_PACKAGE / "saved_models", _PACKAGE.parent / "saved_models")  # installed, or a checkout


def shipped_models() -> dict[str, Path]:
    root = next(filter(Path.is_dir, _SHIPPED), _PACKAGE)
    return {
        manifest.parent.name: manifest.parent for manifest in sorted(root.glob(f"*/{MANIFEST}"))
    }


def is_model(model: str | os.PathLike[str]) -> bool:
    """Whether it is a shipped name or one of our folders, finished or not."""
    own = (MANIFEST, _STAGING)
    return str(model) in shipped_models() or any(Path(model, name).exists() for name in own)


def locate(model: str | os.PathLike[str]) -> Path:
    """The path of a folder, a `.tflite` or a shipped model. A model of one's own comes first."""
    path, shipped = Path(model), shipped_models()
    if str(model) in shipped and not (path / MANIFEST).exists():
        return shipped[str(model)]
    if not path.exists():
        raise ModelError(f"{model} is no folder, file or shipped model ({', '.join(shipped)})")
    return path


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        if path.is_file():
            raise ModelError(f"this needs a model folder, and {path} is a single file")
        if not (path / MANIFEST).is_file():
            why = (
                "its training has not finished"
                if (path / RUN).is_dir()
                else f"it has no {MANIFEST}"
            )
            if inner := sorted(str(each.parent) for each in path.glob(f"*/{MANIFEST}")):
                why = f"name one of those in it, such as {inner[0]}"
            raise ModelError(f"{path} is not a model folder: {why}")
        try:
            self.manifest: dict[str, Any] = json.loads((path / MANIFEST).read_bytes())
            require_known_format(self.manifest["format_version"], path)
            self._checksums = dict(self.manifest["crc32"])
        except (ValueError, TypeError, KeyError) as error:
            raise self.damaged(f"{MANIFEST} cannot be read") from error

    def read(self, name: str) -> bytes:
        if not (self.path / name).is_file():
            raise self.damaged(f"{name} is missing")
        content = (self.path / name).read_bytes()
        if zlib.crc32(content) != self._checksums.get(name):
            raise self.damaged(f"{name} does not match its checksum")
        return content

    def damaged(self, cause: str) -> ModelError:
        return ModelError(f"{self.path} is damaged: {cause}")


def write_manifest(path: Path, contents: dict[str, Any]) -> None:
    present = [name for name in _CHECKED if (path / name).exists()]
    checksums = {name: zlib.crc32((path / name).read_bytes()) for name in present}
    manifest = {"format_version": FORMAT_VERSION, **contents, "crc32": checksums}
    (path / MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False, indent=2) + "\n", "utf-8")


def require_room(path: Path, overwrite: bool = False) -> None:
    """Refuse a place that holds anything but our own unfinished work."""
    if path.exists() and not path.is_dir():
        raise ModelError(f"{path} is a file, not a folder")
    if (path / MANIFEST).exists():
        if not overwrite:
            raise ModelError(f"{path} already holds a model: choose another folder")
        Folder(path)
    elif path.exists() and not (path / _STAGING).is_dir():
        others = sorted(entry.name for entry in path.iterdir() if entry.name != ".DS_Store")
        if others:
            raise ModelError(f"{path} holds something else ({others[0]}): choose another folder")


def reserve(path: Path) -> None:
    """Mark a folder as one in which a model is being made."""
    (path / _STAGING).mkdir(parents=True, exist_ok=True)


@contextlib.contextmanager
def staged(path: Path) -> Iterator[Path]:
    """Yield a place to write a model. `path` becomes one only as its manifest moves in, last."""
    reserve(path)
    staging = path / _STAGING
    for leftover in staging.iterdir():
        shutil.rmtree(leftover) if leftover.is_dir() else leftover.unlink()
    yield staging
    files = sorted(staging.iterdir(), key=lambda file: file.name == MANIFEST)
    for file in files:
        with file.open("rb+") as stream:
            os.fsync(stream.fileno())
    for file in files:
        file.replace(path / file.name)
    shutil.rmtree(staging)
