"""Answers `HubTeacher`: a line of JSON for each line of JSON. The first request opens the model."""

import json
import os
import sys
from dataclasses import asdict
from typing import Any

from tfs2s.errors import Tfs2sError


def main() -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever a library prints must not pass for a reply
    from tfs2s.teaching.hub.model import HubModel

    model, name = None, ""
    for request in map(json.loads, sys.stdin.buffer):
        reply: dict[str, Any]
        try:
            if model is None:
                name, model = request["model"], HubModel(**request)
                reply = {"result": asdict(model.facts)}
            else:
                reply = {"result": model.translate(**request)}
        except Tfs2sError as error:
            reply = {"error": str(error)}
        except Exception as error:  # the libraries have no one class for a damaged model
            cause = (str(error).strip() or type(error).__name__).splitlines()[0]
            reply = {"error": f"{name or request['model']} cannot be run: {cause[:300]}"}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
