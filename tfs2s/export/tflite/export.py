"""Export to one self-contained `.tflite`.

The work is done in a child process, `conversion.py`, because the converter can abort. The
child sees no GPU, so no cuDNN op can enter the file.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tfs2s.errors import ExportError, ModelError
from tfs2s.options import SearchOptions
from tfs2s.storage import folder

MAX_BEAM = 32
REFUSED = 3  # the child's exit status when its last line is a message for the user


def export_tflite(
    model: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    float32: bool = False,
    beam: int = SearchOptions.beam,
    alpha: float = SearchOptions.alpha,
) -> Path:
    """Convert a folder or a shipped model, and check the result. Only then does `out` appear."""
    SearchOptions(beam=beam, alpha=alpha)
    if beam > MAX_BEAM:
        raise ExportError(f"a .tflite takes a beam of at most {MAX_BEAM}")
    source, path = folder.Folder(folder.locate(model)).path, Path(out)
    _require_replaceable(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".export-") as scratch:
        written = Path(scratch, path.name)
        _run_child(source, written, "float32" if float32 else "int8", beam, alpha)
        written.replace(path)
    return path


def _require_replaceable(path: Path) -> None:
    if path.is_dir():
        raise ModelError(f"{path} is a folder: name the file to write, such as model.tflite")
    if path.exists() and path.name == folder.TFLITE and (path.parent / folder.MANIFEST).exists():
        raise ModelError(f"{path} is part of a model folder: choose another name")
    if path.exists():
        with path.open("rb") as file:
            if file.read(8)[4:] not in (b"TFL3", b""):
                raise ModelError(f"{path} exists and is not a .tflite: choose another name")


def _run_child(*arguments: object) -> None:
    package_home = str(Path(__file__).parents[3])
    settings = {
        "CUDA_VISIBLE_DEVICES": "-1",
        "KERAS_BACKEND": "tensorflow",
        "TF_CPP_MIN_LOG_LEVEL": "3",
        "PYTHONPATH": os.pathsep.join(filter(None, [package_home, os.getenv("PYTHONPATH")])),
    }
    # -P keeps the working directory, which may be a downloaded model, off the import path.
    command = [sys.executable, "-P", "-m", "tfs2s.export.tflite.conversion", *map(str, arguments)]
    child = subprocess.run(
        command, env=os.environ | settings, capture_output=True, text=True, errors="replace"
    )
    if child.returncode:
        last_line = "".join(child.stderr.strip().splitlines()[-1:])[:500]
        crash = f"the converter failed with status {child.returncode}: {last_line}"
        raise ExportError(last_line if child.returncode == REFUSED else crash)
