"""`tfs2s info`."""

import argparse
import csv
import io
import sys
from dataclasses import asdict

from tfs2s.document import Glossary
from tfs2s.translator.stored import ModelEngine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a shipped name, a folder or a .tflite")
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--json", action="store_true")
    shown.add_argument("--glossary", action="store_true", help="print its glossary, as a table")


def run(arguments: argparse.Namespace) -> None:
    model = ModelEngine(arguments.model, 1, "auto")
    description = model.description
    if arguments.glossary:
        printed = io.StringIO()
        table = csv.writer(printed, delimiter="\t", lineterminator="\n")
        table.writerows([("term", "translation"), *Glossary(model.glossary).entries.items()])
        sys.stdout.buffer.write(printed.getvalue().encode())  # UTF-8, whatever the locale
        return
    if arguments.json:
        print(description.to_json())
        return
    for name, value in asdict(description).items():
        text = "".join(c if c.isprintable() else " " for c in str(value))  # no terminal escapes
        print(f"{name.replace('_', ' '):<22} {text or 'not stated'}")
