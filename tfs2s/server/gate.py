"""What every request passes through: the access check, the shape of errors, and the counts."""

import logging
import time
import traceback

from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tfs2s.server.access import Access
from tfs2s.server.limits import Refusal
from tfs2s.server.monitoring import Monitor
from tfs2s.server.protocol import canonical_path

_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "cache-control": "no-cache",  # or a new release's page runs an old script
    "x-content-type-options": "nosniff",
}
_CLIENT_LEFT = 499  # as nginx counts it

log = logging.getLogger(__name__)


class Gate:
    def __init__(self, app: ASGIApp, access: Access, monitor: Monitor) -> None:
        self._app = app
        self._access = access
        self._monitor = monitor

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start, code = time.perf_counter(), _CLIENT_LEFT

        async def answer(message: Message) -> None:
            nonlocal code
            if message["type"] == "http.response.start":
                code = message["status"]
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        scope = {**scope, "path": canonical_path(scope["path"])}
        try:
            self._access.check(Headers(scope=scope))
            await self._app(scope, receive, answer)
        except ClientDisconnect:
            pass
        except Refusal as refusal:
            await error_response(refusal.status, str(refusal))(scope, receive, answer)
        except Exception as error:
            # The exception's message may quote the text, so only its type and place are logged.
            place = "".join(traceback.format_tb(error.__traceback__))
            log.error("a request failed with %s\n%s", type(error).__name__, place)
            await error_response(500, "Internal error")(scope, receive, answer)
        route = getattr(scope.get("route"), "name", "other")
        self._monitor.count_request(route, code, time.perf_counter() - start)


def error_response(status: int, message: str) -> JSONResponse:
    headers = {503: {"retry-after": "1"}, 408: {"connection": "close"}}
    return JSONResponse({"error": message}, status, headers.get(status))
