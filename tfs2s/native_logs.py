"""Keeping native libraries' start-up notices off standard error. No setting turns them off."""

import contextlib
import os
import sys
import threading
from collections.abc import Iterator

_redirecting = threading.RLock()


@contextlib.contextmanager
def silenced() -> Iterator[None]:
    if sys.stderr is None:
        yield
        return
    with _redirecting, open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        sys.stderr.flush()
        original = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(original, 2)
            os.close(original)
