"""`tfs2s serve`."""

import argparse
import gc
import logging
import sys

from tfs2s.document import Glossary
from tfs2s.server.access import Access
from tfs2s.server.limits import Limits
from tfs2s.server.run import serve

_LIMITS = {
    "max_body_bytes": "size of a request",
    "max_batch": "rows in a request",
    "max_queue": "requests that may wait",
    "timeout_seconds": "time to send a request's head, and again its body",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "model", metavar="MODEL", help="a shipped name, a folder, a .tflite or a SavedModel"
    )
    parser.add_argument("--name", help="the model's name in URLs (default: its base name)")
    parser.add_argument("--host", default=Access.address, help="default: %(default)s")
    parser.add_argument(
        "--port", type=int, default=8501, help="0 takes a free one (default: %(default)s)"
    )
    parser.add_argument("--threads", type=int, metavar="N", help="default: one for each core")
    parser.add_argument("--glossary", metavar="FILE", help="a table of terms and translations")
    for option, metavar, summary in (
        ("--allow-host", "NAME", "a further name under which to answer, such as a proxy's"),
        ("--allow-origin", "URL", "a site whose pages may call the API"),
    ):
        parser.add_argument(option, action="append", default=[], metavar=metavar, help=summary)
    for name, summary in _LIMITS.items():
        parser.add_argument(
            "--" + name.replace("_", "-"),
            type=int,
            default=getattr(Limits, name),
            metavar="N",
            help=f"{summary} (default: %(default)s)",
        )


def run(arguments: argparse.Namespace) -> None:
    logging.basicConfig(format="tfs2s: %(message)s")
    logging.getLogger("tfs2s").setLevel(logging.INFO)
    # While a long document is being split, a short request waits this long at each of its steps.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # a collection stops every thread, and need not look through the libraries
    origins = [origin.rstrip("/").lower() for origin in arguments.allow_origin]
    serve(
        arguments.model,
        name=arguments.name,
        port=arguments.port,
        access=Access(arguments.host, arguments.allow_host, origins),
        limits=Limits(**{name: getattr(arguments, name) for name in _LIMITS}),
        threads=arguments.threads,
        glossary=Glossary.read(arguments.glossary) if arguments.glossary else None,
    )
