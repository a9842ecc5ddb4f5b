"""Pipes give their bytes once, so work that reads its corpus several times keeps a copy."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

_folder: ContextVar[Path | None] = ContextVar("folder", default=None)


@contextlib.contextmanager
def keeping_pipes() -> Iterator[None]:
    """Within this, a pipe can be read again like a file."""
    with tempfile.TemporaryDirectory() as scratch, _folder.set(_folder.get() or Path(scratch)):
        yield


def kept(path: Path) -> Path:
    """`path`, or its copy if it is a pipe and pipes are being kept."""
    if (folder := _folder.get()) is None or not path.is_fifo():
        return path
    copy = folder / str(path.stat().st_ino) / path.name  # the name tells the format
    if not copy.exists():
        copy.parent.mkdir(exist_ok=True)
        with path.open("rb") as pipe, copy.open("wb") as file:
            shutil.copyfileobj(pipe, file)
    return copy
