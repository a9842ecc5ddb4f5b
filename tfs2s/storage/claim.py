"""Keeping two writers out of one model folder."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from tfs2s.errors import ModelError
from tfs2s.storage import folder


@contextlib.contextmanager
def claimed(path: Path, overwrite: bool = False) -> Iterator[None]:
    """Lock the folder, and only then see that there is room. The lock ends with the process."""
    folder.require_room(path, overwrite)
    path.mkdir(parents=True, exist_ok=True)
    with _locked(path):
        folder.require_room(path, overwrite)
        folder.reserve(path)
        yield


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[None]:
    if sys.platform == "win32":
        raise ModelError("writing a model folder needs Linux or macOS; on Windows, use WSL")
    import fcntl

    handle = os.open(path, os.O_RDONLY)
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ModelError(f"another run is writing to {path}") from None
        yield
    finally:
        os.close(handle)
