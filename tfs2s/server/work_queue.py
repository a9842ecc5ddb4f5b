"""Requests waiting for the model. Small ones that wait together run as one batch."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from tfs2s.server.limits import Limits, Refusal
from tfs2s.server.servable import Inputs, Outputs

_MERGED_BYTES = 4096  # about a hundred sentences

Run = Callable[[Sequence[Inputs]], list[Outputs]]


class _Request(NamedTuple):
    run: Run
    rows: Sequence[Inputs]
    size: int
    answer: Future[list[Outputs]]


class WorkQueue:
    def __init__(self, workers: int, limits: Limits) -> None:
        self._limits = limits
        self._pool = ThreadPoolExecutor(workers, "tfs2s-model")
        self._waiting: deque[_Request] = deque()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._waiting)

    def submit(self, run: Run, rows: Sequence[Inputs]) -> Future[list[Outputs]]:
        """Cancel the result while it waits, and the work is never done."""
        request = _Request(run, rows, size_of(rows), Future())
        with self._lock:
            self._waiting = deque(each for each in self._waiting if not each.answer.cancelled())
            size = request.size + sum(each.size for each in self._waiting)
            if len(self) >= self._limits.max_queue or size > self._limits.max_queue_bytes:
                raise Refusal(503, "The queue is full: try again shortly")
            self._waiting.append(request)
        self._pool.submit(self._run_next)
        return request.answer

    def _run_next(self) -> None:
        if not (batch := self._take()):
            return
        try:
            outputs = iter(batch[0].run([row for request in batch for row in request.rows]))
        except Exception as error:
            for request in batch:
                request.answer.set_exception(error)
        else:
            for request in batch:
                request.answer.set_result([next(outputs) for _ in request.rows])

    def _take(self) -> list[_Request]:
        batch: list[_Request] = []
        room = _MERGED_BYTES
        with self._lock:
            while self._waiting:
                request = self._waiting[0]
                if batch and (request.run != batch[0].run or request.size > room):
                    break
                if self._waiting.popleft().answer.set_running_or_notify_cancel():
                    batch.append(request)
                    room -= request.size
        return batch


def size_of(rows: Sequence[Inputs]) -> int:
    return sum(len(text) for row in rows for text in row)
