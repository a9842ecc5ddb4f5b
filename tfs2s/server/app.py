"""The routes, and what stands in front of them."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from tfs2s.server.access import Access
from tfs2s.server.api import ModelApi
from tfs2s.server.gate import Gate, error_response
from tfs2s.server.limits import Limits
from tfs2s.server.monitoring import Monitor
from tfs2s.server.repository import Repository
from tfs2s.server.work_queue import WorkQueue

_PAGE = Path(__file__).with_name("page")


def create_app(repository: Repository, queue: WorkQueue, limits: Limits, access: Access) -> FastAPI:
    monitor = Monitor(repository, queue)
    api = ModelApi(repository, queue, monitor, limits)
    app = FastAPI(openapi_url=None)
    for model in ("/v1/models/{name}", "/v1/models/{name}/versions/{version:int}"):
        app.post(f"{model}:predict")(api.predict)
        app.post(f"{model}:explain")(api.explain)
        app.get(f"{model}/metadata")(api.metadata)
        app.get(model)(api.status)
    for path in ("/metrics", "/monitoring/prometheus/metrics"):
        app.get(path, name="metrics")(monitor.report)
    app.mount("/page", StaticFiles(directory=_PAGE), "page")

    @app.get("/")
    async def page() -> FileResponse:
        return FileResponse(_PAGE / "index.html")

    @app.get("/health")
    async def health() -> dict[str, Any]:
        version, servable = max(repository.loaded.items())
        served = {"name": repository.name, "version": version, "loaded_at": servable.loaded_at}
        return served | asdict(servable.description)

    @app.exception_handler(HTTPException)
    async def no_such_route(request: Request, error: HTTPException) -> JSONResponse:
        if request.url.path.startswith("/v1/"):
            return error_response(400, f"Malformed request: {request.method} {request.url.path}")
        return error_response(error.status_code, error.detail)

    app.add_middleware(Gate, access, monitor)
    if access.origins:
        app.add_middleware(CORSMiddleware, access.origins, ("GET", "POST"), ("Content-Encoding",))
    return app
