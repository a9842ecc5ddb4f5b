"""`tfs2s translate`."""

import argparse
import json
import sys
from io import BufferedReader
from typing import cast

from tfs2s.cli.search_options import add_runtime_options, add_search_options, search_options
from tfs2s.document import Flag, Translation, read_lines
from tfs2s.translator import stored

_WARNINGS = {
    Flag.CAPPED: "the output reached its greatest length, and may stop short",
    Flag.LOOPED: "the model repeated itself, and the repeats were removed",
    Flag.SPAN_LOST: "a number or protected span was put back, perhaps out of place",
    Flag.INVENTED: "a number or slot that the source lacks was removed",
    Flag.UNTRANSLATED: "the model gave nothing, so the source stands in",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a shipped name, a folder or a .tflite")
    parser.add_argument("text", metavar="TEXT", nargs="*", help="default: standard input")
    parser.add_argument(
        "--n-best", type=int, default=1, metavar="N", help="print N lines of score, tab, text"
    )
    parser.add_argument("--json", action="store_true", help="one object a line, with confidences")
    parser.add_argument("--alignments", action="store_true", help="add attention; implies --json")
    parser.add_argument("--glossary", metavar="FILE", help="lines of term, tab, translation")
    add_runtime_options(parser)
    add_search_options(parser)


def run(arguments: argparse.Namespace) -> None:
    model = stored.load(arguments.model, arguments.threads, arguments.glossary, arguments.runtime)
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


def _lines(result: Translation, arguments: argparse.Namespace) -> list[str]:
    if arguments.json or arguments.alignments:
        return [json.dumps(result.to_dict(), ensure_ascii=False)]
    if arguments.n_best > 1:
        return [f"{each.score:.4f}\t{each.text}" for each in result.alternatives or [result]]
    return [result.text]


def _warn(results: list[Translation], first_line: int) -> None:
    for number, result in enumerate(results, first_line):
        if doubts := [_WARNINGS[flag] for flag in result.flags if flag in _WARNINGS]:
            print(f"tfs2s: warning: line {number}: {'; '.join(doubts)}", file=sys.stderr)
