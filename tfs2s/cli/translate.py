"""`tfs2s translate`."""

import argparse
import json
import os
import sys
from io import BufferedReader
from typing import cast

from tfs2s.cli.search_options import add_runtime_options, add_search_options, search_options
from tfs2s.document import Translation, read_lines
from tfs2s.document.rules import RULES
from tfs2s.errors import ConfigError
from tfs2s.translator import stored


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a shipped name, a folder or a .tflite")
    parser.add_argument("text", metavar="TEXT", nargs="*", help="default: standard input")
    parser.add_argument(
        "--n-best", type=int, default=1, metavar="N", help="print N lines of score, tab, text"
    )
    parser.add_argument("--json", action="store_true", help="one object a line, with confidences")
    parser.add_argument("--alignments", action="store_true", help="add attention; implies --json")
    parser.add_argument("--glossary", metavar="FILE", help="lines of term, tab, translation")
    files = parser.add_argument_group("whole files")
    files.add_argument("--file", metavar="IN", help="text, Markdown, HTML, subtitles or messages")
    files.add_argument("--out", metavar="OUT", help="where the translated file goes")
    files.add_argument("--format", help="default: told from the file's suffix")
    add_runtime_options(parser)
    add_search_options(parser)


def run(arguments: argparse.Namespace) -> None:
    _check(arguments)
    model = stored.load(arguments.model, arguments.threads, arguments.glossary, arguments.runtime)
    if arguments.file:
        from tfs2s.cli.file_progress import translate_with_progress

        translate_with_progress(model, arguments)
        return
    options = {"n_best": arguments.n_best, "alignments": arguments.alignments}
    options |= search_options(arguments)
    groups = (
        [arguments.text]
        if arguments.text
        else read_lines(cast(BufferedReader, sys.stdin.buffer), "standard input")
    )
    done = 0
    for results in model.stream(groups, **options):
        lines = [line for result in results for line in _lines(result, arguments)]
        sys.stdout.buffer.write("".join(line + "\n" for line in lines).encode())
        sys.stdout.buffer.flush()
        if not (arguments.json or arguments.alignments):
            _warn(results, done + 1)
        done += len(results)


def _check(arguments: argparse.Namespace) -> None:
    if bool(arguments.file) != bool(arguments.out) or (arguments.format and not arguments.file):
        raise ConfigError("a file needs both --file IN and --out OUT")
    shows_more = arguments.json or arguments.alignments or arguments.n_best > 1
    if arguments.file and (arguments.text or shows_more):
        raise ConfigError("--file goes with none of TEXT, --json, --alignments and --n-best")
    if len(arguments.text) == 1 and os.path.isfile(name := arguments.text[0]):  # noqa: PTH113
        raise ConfigError(
            f"{name} is a file: translate it with --file {name} --out OUT, "
            "or give its name on standard input to translate that"
        )


def _lines(result: Translation, arguments: argparse.Namespace) -> list[str]:
    if arguments.json or arguments.alignments:
        return [json.dumps(result.to_dict(), ensure_ascii=False)]
    if arguments.n_best > 1:
        return [f"{each.score:.4f}\t{each.text}" for each in result.alternatives or [result]]
    return [result.text]


def _warn(results: list[Translation], first_line: int) -> None:
    for number, result in enumerate(results, first_line):
        if doubts := [RULES["notes"][flag] for flag in result.flags if flag in RULES["notes"]]:
            print(f"tfs2s: warning: line {number}: {' '.join(doubts)}", file=sys.stderr)
