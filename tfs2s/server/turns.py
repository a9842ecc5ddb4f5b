"""Sharing the model between requests, sentence by sentence."""

import functools
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextvars import ContextVar
from itertools import chain

from tfs2s.hypotheses import Engine, Hypothesis
from tfs2s.options import SearchOptions

# Whoever runs a request says here how to tell that nobody waits for it any more.
is_abandoned: ContextVar[Callable[[], bool]] = ContextVar("is_abandoned", default=lambda: False)


class SharedEngine:
    """Each request has only a few turns in line, so a newcomer waits for no more than those."""

    def __init__(self, engine: Engine, threads: int, rows_a_turn: int) -> None:
        self._engine = engine
        self._pool = ThreadPoolExecutor(threads, "tfs2s-model")
        self._turns_in_line = 2 * threads  # enough that no thread stands idle
        self._rows_a_turn = rows_a_turn

    def decode(self, sentences: Sequence[str], options: SearchOptions) -> list[list[Hypothesis]]:
        return self.in_turns(functools.partial(self._engine.decode, options=options), sentences)

    def in_turns[Item, Result](
        self, work: Callable[[Sequence[Item]], Iterable[Result]], rows: Sequence[Item]
    ) -> list[Result]:
        done, in_line = [], deque[Future[Iterable[Result]]]()
        for start in range(0, len(rows), self._rows_a_turn):
            if len(in_line) == self._turns_in_line:
                done.append(in_line.popleft().result())
            if is_abandoned.get()():
                raise CancelledError
            in_line.append(self._pool.submit(work, rows[start : start + self._rows_a_turn]))
        return list(chain(*done, *(turn.result() for turn in in_line)))
