"""Running one of our modules in a child process that ends with its parent."""

import ctypes
import os
import runpy
import signal
import subprocess
import sys
from pathlib import Path

from tfs2s.errors import ExportError

REFUSED = 1  # the child's exit status when its last line is a message for the user
_SET_PARENT_DEATH_SIGNAL = 1  # from linux/prctl.h


def module_command(name: str, *arguments: object) -> tuple[list[str], dict[str, str]]:
    """The command and the environment for such a child."""
    package_home = str(Path(__file__).parents[1])
    path = os.pathsep.join(filter(None, [package_home, os.getenv("PYTHONPATH")]))
    # -P keeps the working directory, which may be a downloaded model, off the import path.
    command = [sys.executable, "-P", "-m", __name__, str(os.getpid()), name, *map(str, arguments)]
    return command, {**os.environ, "PYTHONPATH": path}


def run_module(name: str, *arguments: object) -> None:
    """Run a step of an export, which sees no GPU."""
    command, environment = module_command(name, *arguments)
    settings = {
        "CUDA_VISIBLE_DEVICES": "-1",
        "KERAS_BACKEND": "tensorflow",
        "TF_CPP_MIN_LOG_LEVEL": "3",
    }
    child = subprocess.run(
        command, env=environment | settings, capture_output=True, text=True, errors="replace"
    )
    if child.returncode:
        lines = child.stderr.strip().splitlines()
        if child.returncode == REFUSED and "Traceback" not in child.stderr:
            raise ExportError("".join(lines[-1:]).removeprefix("tfs2s: error: "))
        cause = next((line for line in lines if "error:" in line), "".join(lines[-1:]))
        cause = cause.rpartition("error: ")[2][:300]
        raise ExportError(f"the converter failed with status {child.returncode}: {cause}")


if __name__ == "__main__":
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
    if sys.platform != "linux" or os.getppid() == int(sys.argv[1]):  # or it has already gone
        sys.argv = sys.argv[2:]
        runpy.run_module(sys.argv[0], run_name="__main__")
