"""Real servers, each a `tfs2s serve` process on a free loopback port."""

import contextlib
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import httpx
import pytest

ROOT = Path(__file__).parents[2]
PATIENCE = 120


class Server:
    def __init__(self, arguments: tuple[object, ...], log: Path) -> None:
        self._log = log
        command = [sys.executable, "-m", "tfs2s", "serve", "--port", "0", *map(str, arguments)]
        with log.open("wb") as output:
            self.process = subprocess.Popen(command, cwd=ROOT, stdout=output, stderr=output)

    def connect(self) -> None:
        found = self.wait_until(lambda: re.search(r"API at (http://[\d.]+:(\d+))(\S+)\n", self.log))
        self.url, self.port, self.model = found[1], int(found[2]), found[3]
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)

    @property
    def log(self) -> str:
        return self._log.read_text("utf-8")

    def post(self, verb: str = ":predict", **body: Any) -> httpx.Response:
        return self.http.post(self.model + verb, json=body)

    def predict(self, *rows: Any, **body: Any) -> list[dict[str, Any]]:
        return self.post(instances=rows, **body).raise_for_status().json()["predictions"]

    def states(self) -> dict[str, str]:
        versions = self.http.get(self.model).json()["model_version_status"]
        return {each["version"]: each["state"] for each in versions}

    def metric(self, name: str) -> float:
        found = re.search(rf"^{re.escape(name)} (\S+)", self.http.get("/metrics").text, re.M)
        return float(found[1]) if found else 0.0

    def wait_until(self, condition: Callable[[], Any]) -> Any:
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert self.process.poll() is None and time.monotonic() < deadline, self.log
            time.sleep(0.02)
        return result


@contextlib.contextmanager
def _serving(arguments: tuple[object, ...], logs: pytest.TempPathFactory) -> Iterator[Server]:
    server = Server(arguments, logs.mktemp("server") / "log")
    try:
        server.connect()
        with server.http:
            yield server
    finally:
        server.process.kill()
        server.process.wait()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The shipped zh-en, with every default."""
    with _serving(("zh-en",), tmp_path_factory) as running:
        yield running


@pytest.fixture
def serve(tmp_path_factory):
    with contextlib.ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(_serving(arguments, tmp_path_factory))
