"""Requests waiting for the model, in lanes by size. Small ones that wait together run as one."""

import bisect
import contextlib
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from typing import NamedTuple

from tfs2s.server.limits import Limits, Refusal
from tfs2s.server.servable import Inputs, Outputs
from tfs2s.server.turns import is_abandoned

_MERGED_BYTES = 4096  # about a hundred sentences
_PART_BYTES = 1 << 14
_LANE_BYTES = (512, _MERGED_BYTES, 1 << 16)  # the most in each lane but the last

Run = Callable[[Sequence[Inputs]], list[Outputs]]


class _Request(NamedTuple):
    run: Run
    rows: Sequence[Inputs]
    size: int
    answer: Future[list[Outputs]]  # never marked as running, so that it can always be cancelled


class _Lane:
    def __init__(self, workers: int) -> None:
        self.pool = ThreadPoolExecutor(workers, "tfs2s-request")
        self.waiting: deque[_Request] = deque()


class WorkQueue:
    """A request waits only behind others of about its own size."""

    def __init__(self, workers_a_lane: int, limits: Limits) -> None:
        self._limits = limits
        self._lanes = [_Lane(workers_a_lane) for _ in range(len(_LANE_BYTES) + 1)]
        self._lock = threading.Lock()
        self.running = 0

    def __len__(self) -> int:
        return sum(len(lane.waiting) for lane in self._lanes)

    def submit(self, run: Run, rows: Sequence[Inputs]) -> Future[list[Outputs]]:
        """Cancel the result, and what is left of the work is never done."""
        request = _Request(run, rows, size_of(rows), Future())
        own = self._lanes[bisect.bisect_left(_LANE_BYTES, request.size)]
        with self._lock:
            for lane in self._lanes:
                lane.waiting = deque(each for each in lane.waiting if not each.answer.cancelled())
            size = request.size + sum(each.size for each in own.waiting)
            if len(self) >= self._limits.max_queue or size > self._limits.max_queue_bytes:
                raise Refusal(503, "The queue is full: try again shortly")
            own.waiting.append(request)
        own.pool.submit(self._run_next, own)
        return request.answer

    def _run_next(self, lane: _Lane) -> None:
        if not (batch := self._take(lane)):
            return
        is_abandoned.set(lambda: all(request.answer.cancelled() for request in batch))
        try:
            rows = [row for request in batch for row in request.rows]
            outputs = iter([output for part in _parts(rows) for output in batch[0].run(part)])
        except Exception as error:
            for request in batch:
                with contextlib.suppress(InvalidStateError):
                    request.answer.set_exception(error)
        else:
            for request in batch:
                with contextlib.suppress(InvalidStateError):
                    request.answer.set_result([next(outputs) for _ in request.rows])
        with self._lock:
            self.running -= len(batch)

    def _take(self, lane: _Lane) -> list[_Request]:
        batch: list[_Request] = []
        room = _MERGED_BYTES
        with self._lock:
            while lane.waiting:
                request = lane.waiting[0]
                if batch and (request.run != batch[0].run or request.size > room):
                    break
                if not lane.waiting.popleft().answer.cancelled():
                    batch.append(request)
                    room -= request.size
            self.running += len(batch)
        return batch


def _parts(rows: Sequence[Inputs]) -> Iterator[Sequence[Inputs]]:
    """Splitting a whole large batch into sentences at once would hold up every other thread."""
    start = size = 0
    for end, row in enumerate(rows, 1):
        size += size_of([row])
        if size >= _PART_BYTES or end == len(rows):
            yield rows[start:end]
            start, size = end, 0


def size_of(rows: Sequence[Inputs]) -> int:
    return sum(len(text) for row in rows for text in row)
