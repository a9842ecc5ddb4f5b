"""From a model to a listening server, and back to a clean stop."""

import functools
import logging
import socket
import threading
from typing import Any
from urllib.parse import quote

import uvicorn

from tfs2s.document import Glossary
from tfs2s.errors import ConfigError
from tfs2s.server.access import Access, is_loopback
from tfs2s.server.app import create_app
from tfs2s.server.connection import TimedConnection
from tfs2s.server.limits import SHUTDOWN_SECONDS, SPARE_CONNECTIONS, Limits
from tfs2s.server.repository import Repository
from tfs2s.server.servable import Servable
from tfs2s.server.work_queue import WorkQueue

log = logging.getLogger(__name__)


def serve(
    model: str,
    *,
    name: str | None,
    port: int,
    access: Access,
    limits: Limits,
    threads: int | None,
    glossary: Glossary | None,
) -> None:
    """Serve until SIGINT or SIGTERM, then finish the requests in hand."""
    if threads is not None and not 1 <= threads <= 256:
        raise ConfigError("threads must be from 1 to 256")
    with _listen(access.address, port) as listener:
        open_version = functools.partial(Servable, threads=threads, glossary=glossary)
        repository = Repository(model, name, open_version)
        # Two in a lane, so that one prepares its text while the other uses the model.
        queue = WorkQueue(2, limits)
        connection: Any = functools.partial(TimedConnection, limits.timeout_seconds)
        config = uvicorn.Config(
            create_app(repository, queue, limits, access),
            http=connection,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,  # a URL can hold a user's text
            server_header=False,
            limit_concurrency=limits.max_queue + SPARE_CONNECTIONS,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
        stop = threading.Event()
        threading.Thread(target=repository.watch, args=[stop], name="tfs2s-versions").start()
        try:
            _announce(listener, repository.name)
            uvicorn.Server(config).run([listener])
        finally:
            stop.set()


def _listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family)
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise ConfigError(f"cannot listen on {address} port {port}: {cause}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or answers wait 40 ms
    return listener


def _announce(listener: socket.socket, name: str) -> None:
    address, port = listener.getsockname()[:2]
    url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
    log.info("the page is at %s/ and the API at %s/v1/models/%s", url, url, quote(name))
    if not is_loopback(address):
        log.warning("there is no password or TLS: whoever can reach this address can use the model")
