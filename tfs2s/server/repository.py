"""The versions of the served model, kept in step with its folder."""

import gc
import logging
import os
import threading
from collections.abc import Callable
from pathlib import Path

from tfs2s.errors import ConfigError, ModelError
from tfs2s.export.savedmodel import versions
from tfs2s.server.servable import Servable
from tfs2s.storage import folder

_KEPT = 2  # so that a client pinned to the last version has time to move on
_POLL_SECONDS = 1.0

log = logging.getLogger(__name__)


class Repository:
    """`loaded` and `failed` are replaced whole, so requests read them without a lock."""

    def __init__(self, model: str, name: str | None, open_version: Callable[[Path], Servable]):
        self._path = path = Path(os.path.abspath(folder.locate(model)))  # noqa: PTH100 keeps links
        self._open = open_version
        self._tried: dict[int, object] = {}
        self.loaded: dict[int, Servable] = {}
        self.failed: dict[int, str] = {}

        own_version = versions.version_of(path)
        home = path if own_version is None else path.parent
        self.name = name or home.name.removesuffix(".tflite")
        if not self.name or not {"/", ":"}.isdisjoint(self.name):
            raise ConfigError(f"{self.name!r} cannot name a model in a URL: choose with --name")

        is_model = path.is_file() or any(
            (path / part).exists() for part in (folder.MANIFEST, versions.GRAPH)
        )
        self._is_versioned = not is_model and bool(versions.version_folders(path))
        if not self._is_versioned:
            self.loaded = {1 if own_version is None else own_version: open_version(path)}
            return
        self.refresh()
        if not self.loaded:
            raise ModelError(self.failed[max(self.failed)])

    def watch(self, stop: threading.Event) -> None:
        while self._is_versioned and not stop.wait(_POLL_SECONDS):
            try:
                self.refresh()
            except OSError:  # the folder is away or being changed: look again next time
                continue

    def refresh(self) -> None:
        """Serve the highest versions that load. Each takes traffic only once it is ready."""
        loaded: dict[int, Servable] = {}
        failed: dict[int, str] = {}
        for number, path in versions.version_folders(self._path).items():
            if len(loaded) == _KEPT:
                break
            state = _fingerprint(path)
            if self._tried.get(number) == state and number in self.failed:
                failed[number] = self.failed[number]
            elif self._tried.get(number) != state or number not in self.loaded:
                self._tried[number] = state
                try:
                    loaded[number] = self._open(path)
                    log.info("version %d is available", number)
                except Exception as error:  # whatever is wrong with it, the others go on
                    failed[number] = str(error).partition("\n")[0] or type(error).__name__
            if number in self.loaded:
                loaded.setdefault(number, self.loaded[number])
        self._switch_to(loaded or self.loaded, failed)

    def _switch_to(self, loaded: dict[int, Servable], failed: dict[int, str]) -> None:
        for number, cause in failed.items() - self.failed.items() if loaded else ():
            log.warning("version %d was not loaded: %s", number, cause)
        has_changed = loaded != self.loaded
        self.loaded, self.failed = loaded, failed
        if has_changed:
            gc.collect()  # a model is large, and held by reference cycles


def _fingerprint(path: Path) -> object:
    """Changes as a copy goes on, so a version that was caught half-copied is tried again."""
    return {file: (file.stat().st_size, file.stat().st_mtime_ns) for file in path.rglob("*")}
