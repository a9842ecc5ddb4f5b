"""`tfs2s export`."""

import argparse
import sys

import tfs2s
from tfs2s.cli.termination import exit_on_sigterm
from tfs2s.options import SearchOptions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a shipped name or a folder")
    parser.add_argument("--format", choices=("tflite", "savedmodel"), default="tflite")
    parser.add_argument("--out", required=True, metavar="PATH")
    parser.add_argument(
        "--float32", action="store_true", help="keep float weights, as a SavedModel always does"
    )
    parser.add_argument("--beam", type=int, default=SearchOptions.beam, metavar="K")
    parser.add_argument("--alpha", type=float, default=SearchOptions.alpha)


def run(arguments: argparse.Namespace) -> None:
    exit_on_sigterm()
    search = {"beam": arguments.beam, "alpha": arguments.alpha}
    if arguments.format == "tflite":
        path = tfs2s.export_tflite(
            arguments.model, arguments.out, float32=arguments.float32, **search
        )
        size = f" ({path.stat().st_size / 1e6:.1f} MB)"
    else:
        path, size = tfs2s.export_savedmodel(arguments.model, arguments.out, **search), ""
    print(f"Wrote {path}{size}, and checked it against the Keras model.", file=sys.stderr)
