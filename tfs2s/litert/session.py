"""One LiteRT interpreter. It is not thread-safe: lend it to one thread at a time."""

import threading

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from tfs2s.litert.quiet_start import quietly

_first_start = threading.Lock()  # LiteRT announces its delegate once a process


class Session:
    def __init__(self, content: bytes) -> None:
        started: list[Interpreter] = []
        if _first_start.acquire(blocking=False):
            quietly(lambda: started.append(_start(content)))
        self._interpreter = started[0] if started else _start(content)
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


def _start(content: bytes) -> Interpreter:
    interpreter = Interpreter(model_content=content, num_threads=1)
    interpreter.allocate_tensors()
    return interpreter


def unpadded(target: np.ndarray) -> bytes:
    return target.astype(np.uint8).tobytes().partition(b"\0")[0]
