"""How long a run is: a number of steps, or as many as the clock allows."""

import collections
import statistics
import time

from tfs2s.training.checkpoint import RunState

_EXPORT_SECONDS = 35  # kept back from the budget, to end with a usable model
_LEAST_SHARE = 0.4  # of the budget goes to steps, even if starting took longer than the rest
_RECENT_STEPS = 200
_PAUSE = 8  # a step this many times slower than the quicker ones was compiling


class Pacer:
    def __init__(
        self, state: RunState, most_steps: int, minutes: float | None, started: float
    ) -> None:
        self._state = state
        self._most_steps = most_steps
        self._budget = minutes and 60 * minutes
        self._origin = started - state.seconds
        self._durations = collections.deque[float](maxlen=_RECENT_STEPS)
        self._step_began = time.monotonic()
        self.step_seconds = 0.0
        self.total_steps = most_steps

    def begin_step(self) -> None:
        self._step_began = time.monotonic()

    def end_step(self) -> None:
        now, state = time.monotonic(), self._state
        self._durations.append(now - self._step_began)
        state.step, state.seconds = state.step + 1, now - self._origin
        pause = _PAUSE * sorted(self._durations)[len(self._durations) // 8]
        self.step_seconds = statistics.fmean(d for d in self._durations if d <= pause)
        if self._budget and len(self._durations) >= 8:
            seconds_left = self._budget - _EXPORT_SECONDS - state.seconds
            affordable = max(
                state.step + seconds_left / self.step_seconds,
                _LEAST_SHARE * self._budget / self.step_seconds,
            )
            self.total_steps = min(max(round(affordable), state.step), self._most_steps)

    @property
    def seconds_left(self) -> float:
        by_steps = (self.total_steps - self._state.step) * self.step_seconds
        return (
            min(by_steps, max(self._budget - self._state.seconds, 0)) if self._budget else by_steps
        )
