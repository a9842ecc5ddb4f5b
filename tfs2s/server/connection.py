"""Closing connections on which a client does nothing. Uvicorn does so only between requests."""

import asyncio
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol


class TimedConnection(H11Protocol):
    """Gives a client `seconds` to send a request's head, or to take more of its answer."""

    def __init__(self, seconds: float, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._seconds = seconds
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._watch()

    def on_response_complete(self) -> None:
        self._watch()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._timer:
            self._timer.cancel()
        super().connection_lost(exc)

    def _watch(self) -> None:
        if self._timer:
            self._timer.cancel()
        unsent = self.transport.get_write_buffer_size()
        self._timer = self.loop.call_later(self._seconds, self._close_if_stalled, unsent)

    def _close_if_stalled(self, unsent_before: int) -> None:
        unsent = self.transport.get_write_buffer_size()
        awaits_request = self.cycle is None or self.cycle.response_complete
        if unsent == unsent_before if unsent else awaits_request:
            self.transport.abort()
        else:
            self._watch()
