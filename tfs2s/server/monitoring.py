"""Prometheus metrics. Every label has a fixed set of values."""

from collections.abc import Iterable

import prometheus_client as prometheus
from fastapi import Response

from tfs2s.hypotheses import Status
from tfs2s.server.repository import Repository
from tfs2s.server.servable import Outputs
from tfs2s.server.work_queue import WorkQueue


class Monitor:
    def __init__(self, repository: Repository, queue: WorkQueue) -> None:
        self._registry = registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=registry)
        self._requests = prometheus.Counter(
            "tfs2s_requests", "Requests answered", ["route", "code"], registry=registry
        )
        self._seconds = prometheus.Histogram(
            "tfs2s_request_seconds", "Time to answer", ["route"], registry=registry
        )
        self._rows = prometheus.Counter("tfs2s_rows", "Rows run", ["status"], registry=registry)
        waiting = prometheus.Gauge("tfs2s_queue_length", "Requests waiting", registry=registry)
        waiting.set_function(lambda: len(queue))
        running = prometheus.Gauge("tfs2s_running", "Requests being run", registry=registry)
        running.set_function(lambda: queue.running)
        version = prometheus.Gauge("tfs2s_model_version", "Latest version", registry=registry)
        version.set_function(lambda: max(repository.loaded))

    def count_request(self, route: str, code: int, seconds: float) -> None:
        self._requests.labels(route, code).inc()
        self._seconds.labels(route).observe(seconds)

    def count_rows(self, rows: Iterable[Outputs]) -> None:
        for row in rows:
            self._rows.labels(Status(row["status"]).name.lower()).inc()

    async def report(self) -> Response:
        content = prometheus.generate_latest(self._registry)
        return Response(content, media_type=prometheus.CONTENT_TYPE_LATEST)
