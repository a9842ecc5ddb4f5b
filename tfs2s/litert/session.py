"""One LiteRT interpreter. It is not thread-safe: lend it to one thread at a time."""

import contextlib
import threading

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from tfs2s.native_logs import silenced

_first_start = threading.Lock()  # LiteRT announces its delegate once a process


class Session:
    def __init__(self, content: bytes) -> None:
        with silenced() if _first_start.acquire(blocking=False) else contextlib.nullcontext():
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
