"""Builds the web app and opens it in Chromium at a phone's size, for tests and benchmarks."""

import contextlib
import functools
import shutil
import threading
from collections.abc import Iterator
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from tfs2s.export.apps.export import export_app

WEB = Path(__file__).resolve().parents[1] / "mobile" / "web"
PHONE = {
    "viewport": {"width": 390, "height": 720},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}

_RUN = """async ([name, sentences]) => {
  const { models, translator } = await import("./app.js");
  const { url } = models.find((model) => model.name === name);
  await translator.describe(url);
  const rows = [];
  for (const sentence of sentences) {
    const start = performance.now();
    rows.push({ ...(await translator.run(url, sentence)), ms: performance.now() - start });
  }
  return rows;
}"""


def missing_tool() -> str | None:
    for program in ("node", "chromium"):
        if not shutil.which(program):
            return f"{program} is not on PATH"
    return None if (WEB / "node_modules").is_dir() else "run `npm ci` in mobile/web"


def build(out: Path, *models: Path | str, **settings: str) -> None:
    export_app(models or ["en-zh", "zh-en"], out, "web", **settings)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextlib.contextmanager
def serving(folder: Path, handler_class: type = QuietHandler) -> Iterator[str]:
    handler = functools.partial(handler_class, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def settle(page: Page) -> None:
    page.locator("#result[aria-busy=false]").wait_for(state="attached")


def run_sentences(page: Page, model: str, sentences: list[str]) -> list[dict]:
    """The `target`, `score`, `status` and `ms` of each, from the app's own worker, unsplit."""
    return page.evaluate(_RUN, [model, sentences])
