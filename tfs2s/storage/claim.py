"""Keeping two writers out of one model folder."""

import contextlib
import fcntl
import os
from collections.abc import Iterator
from pathlib import Path

from tfs2s.errors import ModelError
from tfs2s.storage import folder


@contextlib.contextmanager
def claimed(path: Path, overwrite: bool = False) -> Iterator[None]:
    """Lock the folder, and only then see that there is room. The lock ends with the process."""
    folder.require_room(path, overwrite)
    path.mkdir(parents=True, exist_ok=True)
    handle = os.open(path, os.O_RDONLY)
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ModelError(f"another run is writing to {path}") from None
        folder.require_room(path, overwrite)
        folder.reserve(path)
        yield
    finally:
        os.close(handle)
