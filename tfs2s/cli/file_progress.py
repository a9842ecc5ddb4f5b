"""What `tfs2s translate --file` shows while it works, and afterwards."""

import argparse
import sys
from textwrap import shorten

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from tfs2s.cli.search_options import search_options
from tfs2s.translator.translator import Translator

_MOST_LISTED = 20


def translate_with_progress(model: Translator, arguments: argparse.Namespace) -> None:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, disable=not console.is_terminal) as bar:
        task = bar.add_task("Translating", total=None)
        report = model.translate_file(
            arguments.file,
            arguments.out,
            arguments.format,
            lambda done, total: bar.update(task, completed=done, total=total),
            **search_options(arguments),
        )
    for doubt in report.doubts[:_MOST_LISTED]:
        place, source = f"{arguments.file}, line {doubt.line}", shorten(doubt.source, 60)
        print(f"tfs2s: warning: {place}: {doubt.note} {source!r}", file=sys.stderr)
    counts = f"{report.segments} segments, {len(report.doubts)} doubtful"
    print(f"Wrote {arguments.out}: {counts}", file=sys.stderr)
