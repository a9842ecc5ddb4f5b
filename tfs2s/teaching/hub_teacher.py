"""A Hugging Face model as a teacher.

It runs in a child process, because PyTorch and TensorFlow can crash when they share one.
"""

import json
import os
import subprocess
from collections.abc import Sequence
from typing import Any

from tfs2s import extras
from tfs2s.child import module_command
from tfs2s.errors import ModelError
from tfs2s.teaching.teacher import Facts, Languages, Output

_SILENT = {
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_VERBOSITY": "error",
    "TRANSFORMERS_VERBOSITY": "error",
    "PYTHONWARNINGS": "ignore",
}


class HubTeacher:
    def __init__(self, model: str, languages: Languages, prompt: str) -> None:
        extras.require("distill")
        command, environment = module_command("tfs2s.teaching.hub.worker")
        bars = {} if os.isatty(2) else {"HF_HUB_DISABLE_PROGRESS_BARS": "1"}
        self._model = model
        self._child = subprocess.Popen(
            command,
            env=_SILENT | bars | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is ours to report
        )
        try:
            self.facts = Facts(**self._ask(model=model, languages=languages, prompt=prompt))
        except BaseException:
            self.close()
            raise

    def translate(self, sentences: Sequence[str], beam: int) -> list[Output]:
        return [Output(*each) for each in self._ask(sentences=list(sentences), beam=beam)]

    def close(self) -> None:
        self._child.kill()
        self._child.communicate()

    def _ask(self, **request: Any) -> Any:
        assert self._child.stdin and self._child.stdout
        try:
            self._child.stdin.write(json.dumps(request).encode() + b"\n")
            self._child.stdin.flush()
            reply = json.loads(self._child.stdout.readline())
        except BrokenPipeError, ValueError:
            raise ModelError(
                f"{self._model} stopped with status {self._child.wait()}, perhaps for want of "
                "memory. Run the same command again to go on"
            ) from None
        if "error" in reply:
            raise ModelError(reply["error"])
        return reply["result"]
