"""`tfs2s distill`, which is `tfs2s train --teacher` by a shorter name."""

import argparse

from tfs2s.cli.train import add_run_options, run

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "teacher",
        metavar="TEACHER",
        help="a Marian, T5, M2M-100 or NLLB model, by hub name or folder; or one of tfs2s's own",
    )
    parser.add_argument("--recipe", help="the student's preset or TOML file")
    add_run_options(parser)
