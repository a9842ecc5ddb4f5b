"""The handlers of the routes under /v1/models."""

import asyncio

from fastapi import Request
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect

from tfs2s.server import protocol
from tfs2s.server.body import read_body
from tfs2s.server.limits import MAX_EXPLAIN_BYTES, Limits, Refusal
from tfs2s.server.monitoring import Monitor
from tfs2s.server.repository import Repository
from tfs2s.server.servable import Inputs, Outputs, Servable
from tfs2s.server.work_queue import Run, WorkQueue, size_of


class ModelApi:
    def __init__(
        self, repository: Repository, queue: WorkQueue, monitor: Monitor, limits: Limits
    ) -> None:
        self._repository = repository
        self._queue = queue
        self._monitor = monitor
        self._limits = limits

    async def status(self, request: Request) -> JSONResponse:
        name, wanted = request.path_params["name"], request.path_params.get("version")
        errors = self._repository.failed | dict.fromkeys(self._repository.loaded, "")
        chosen = [version for version in sorted(errors, reverse=True) if wanted in (None, version)]
        if name != self._repository.name or not chosen:
            which = "any versions" if wanted is None else f"version {wanted}"
            raise Refusal(404, f"Could not find {which} of model {name}")
        statuses = [protocol.version_status(version, errors[version]) for version in chosen]
        return JSONResponse({"model_version_status": statuses})

    async def metadata(self, request: Request) -> JSONResponse:
        version, servable = self._find(request)
        return JSONResponse(protocol.metadata(self._repository.name, version, servable.signatures))

    async def predict(self, request: Request) -> JSONResponse:
        _, servable = self._find(request)
        body = await read_body(request, self._limits)
        asked = protocol.read_prediction(body, servable.signatures, self._limits.max_batch)
        outputs = await self._run(request, asked.signature.run, asked.rows)
        return JSONResponse(asked.response(outputs))

    async def explain(self, request: Request) -> JSONResponse:
        _, servable = self._find(request)
        body = await read_body(request, self._limits)
        only = {"serving_default": servable.signatures["serving_default"]}
        rows = protocol.read_prediction(body, only, self._limits.max_batch).rows
        if size_of(rows) > MAX_EXPLAIN_BYTES:
            raise Refusal(413, f"The text is over the limit of {MAX_EXPLAIN_BYTES} bytes")
        return JSONResponse({"explanations": await self._run(request, servable.explain, rows)})

    def _find(self, request: Request) -> tuple[int, Servable]:
        loaded, name = self._repository.loaded, request.path_params["name"]
        wanted = request.path_params.get("version")
        version = max(loaded) if wanted is None else wanted
        if name != self._repository.name or version not in loaded:
            which = f"Latest({name})" if wanted is None else f"Specific({name}, {wanted})"
            raise Refusal(404, f"Servable not found for request: {which}")
        return version, loaded[version]

    async def _run(self, request: Request, run: Run, rows: list[Inputs]) -> list[Outputs]:
        """The work of a client that leaves is dropped, whether it waits or runs."""
        answer = asyncio.wrap_future(self._queue.submit(run, rows))
        leaving: asyncio.Future = asyncio.ensure_future(request.receive())
        await asyncio.wait([answer, leaving], return_when=asyncio.FIRST_COMPLETED)
        leaving.cancel()
        if answer.cancel():
            raise ClientDisconnect
        self._monitor.count_rows(answer.result())
        return answer.result()
