"""One LiteRT interpreter. It is not thread-safe: lend it to one thread at a time."""

import contextlib
import os
import sys
import threading
from collections.abc import Iterator

import numpy as np
from ai_edge_litert.interpreter import Interpreter

_first_start = threading.Lock()


class Session:
    def __init__(self, content: bytes) -> None:
        with _without_greeting():
            self._interpreter = Interpreter(model_content=content, num_threads=1)
            self._interpreter.allocate_tensors()
        self.signatures = self._interpreter.get_signature_list()
        self._runners = {
            name: self._interpreter.get_signature_runner(name) for name in self.signatures
        }
        self._source = np.zeros(
            self._runners["translate"].get_input_details()["source"]["shape"], np.int32
        )

    def run(self, signature: str, text: bytes) -> dict[str, np.ndarray]:
        self._source[: len(text)] = np.frombuffer(text, np.uint8)
        self._source[len(text) :] = 0
        return self._runners[signature](source=self._source)


def unpadded(target: np.ndarray) -> bytes:
    return target.astype(np.uint8).tobytes().partition(b"\0")[0]


@contextlib.contextmanager
def _without_greeting() -> Iterator[None]:
    """LiteRT announces its delegate on standard error once a process, and has no setting for it."""
    if not _first_start.acquire(blocking=False) or sys.stderr is None:
        yield
        return
    original = os.dup(2)
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)
