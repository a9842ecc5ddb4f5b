"""Writes an app into a folder, replacing only what an earlier export left there untouched."""

import hashlib
import json
from pathlib import Path

from tfs2s.errors import ExportError
from tfs2s.export.apps.templates import Files

_RECORD = ".tfs2s-app.json"  # the digest of each file that was written


def write_app(files: Files, out: Path) -> None:
    digests = {name: _digest(content) for name, content in files.items()}
    earlier = _earlier_files(out)
    for name in files:
        path = out / name
        if path.exists() and _digest(path.read_bytes()) not in (earlier.get(name), digests[name]):
            raise ExportError(f"{path} has your own changes: move it, or choose another folder")

    out.mkdir(parents=True, exist_ok=True)
    (out / _RECORD).write_text(json.dumps(digests | earlier))  # so a broken-off export can be rerun
    for name, content in files.items():
        partial = out / f"{name}.partial"
        partial.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content)
        partial.replace(out / name)
    for path in [path for path in out.rglob("*") if path.is_file()]:
        name = path.relative_to(out).as_posix()
        if name in earlier and name not in files and _digest(path.read_bytes()) == earlier[name]:
            path.unlink()
    (out / _RECORD).write_text(json.dumps(digests, indent=2))


def _earlier_files(out: Path) -> dict[str, str]:
    if out.exists() and not out.is_dir():
        raise ExportError(f"{out} is a file, not a folder")
    if (out / _RECORD).is_file():
        try:
            return dict(json.loads((out / _RECORD).read_bytes()))
        except (ValueError, TypeError) as error:
            raise ExportError(f"{out / _RECORD} is damaged: choose another folder") from error
    if others := sorted(path.name for path in out.glob("[!.]*")):
        raise ExportError(f"{out} holds something else ({others[0]}): choose another folder")
    return {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
