"""Each app's files before it has models: from the wheel, or made from a checkout's `mobile/`.

The wheel's build runs this too, so it imports only the standard library.
"""

import shutil
import subprocess
import tempfile
from pathlib import Path

from tfs2s.errors import ExportError

Files = dict[str, bytes]  # by path, with forward slashes

KINDS = ("web", "android", "ios")
PACKED = Path(__file__).with_name("packed")
MOBILE = Path(__file__).parents[3] / "mobile"

_LANGUAGES = Path(__file__).parents[2] / "languages"
_SOURCES = {
    "android": (".gitignore", "gradle.properties", "*.kts", "app/*.kts", "gradle", "app/src/main"),
    "ios": ("project.yml", "App", "*.swift", "Sources/*/*.swift", "Tests", "Translator*/[PST]*"),
}


def template(kind: str) -> Files:
    if (PACKED / kind).is_dir():
        return _read(PACKED / kind, "*")
    if not (MOBILE / kind).is_dir():
        raise ExportError(
            f"this copy of tfs2s was built without its {kind} app: install a released wheel, or "
            "install from source again with Node.js and npm on the PATH"
        )
    if kind == "web":
        return _bundled_web_app()
    return _read(MOBILE / kind, *_SOURCES[kind]) | _read(_LANGUAGES, "rules.json")


def _bundled_web_app() -> Files:
    web, node, npm = MOBILE / "web", shutil.which("node"), shutil.which("npm")
    if not (node and npm):
        raise ExportError("in a checkout, the web app needs Node.js 26 or later, and npm")
    with tempfile.TemporaryDirectory() as out:
        install = [] if (web / "node_modules").is_dir() else [[npm, "ci", "--no-audit"]]
        for command in (*install, [node, "build.js", out]):
            done = subprocess.run(command, cwd=web, capture_output=True, text=True)
            if done.returncode:
                raise ExportError(f"the web app could not be built in {web}: {done.stderr.strip()}")
        return _read(Path(out), "*")


def _read(root: Path, *patterns: str) -> Files:
    matches = [path for pattern in patterns for path in root.glob(pattern)]
    paths = [each for path in matches for each in (path.rglob("*") if path.is_dir() else [path])]
    return {p.relative_to(root).as_posix(): p.read_bytes() for p in sorted(paths) if p.is_file()}
