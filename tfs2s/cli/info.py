"""`tfs2s info`."""

import argparse
from dataclasses import asdict

from tfs2s.translator.stored import load


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a shipped name, a folder or a .tflite")
    parser.add_argument("--json", action="store_true")


def run(arguments: argparse.Namespace) -> None:
    description = load(arguments.model, threads=1).description
    if arguments.json:
        print(description.to_json())
        return
    for name, value in asdict(description).items():
        text = "".join(c if c.isprintable() else " " for c in str(value))  # no terminal escapes
        print(f"{name.replace('_', ' '):<22} {text or 'not stated'}")
