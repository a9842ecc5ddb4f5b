"""The options of every command that reads a corpus."""

import argparse
from collections.abc import Sequence

from tfs2s.corpus import CorpusSource


def add_corpus_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading a corpus")
    group.add_argument("--swap", action="store_true", help="exchange source and target")
    group.add_argument(
        "--columns",
        type=lambda text: tuple(column.strip() for column in text.split(",")),
        default=(),
        metavar="SOURCE,TARGET",
        help="a table's columns, by name, language or number from 1; further ones are references",
    )
    group.add_argument(
        "--header",
        choices=("auto", "yes", "no"),
        default="auto",
        help="whether a table starts with column names (default: if they are familiar ones)",
    )
    group.add_argument("--encoding", default="utf-8", help="of the files (default: utf-8)")


def add_model_and_corpus(parser: argparse.ArgumentParser, kinds_of_model: str) -> None:
    parser.add_argument("model", metavar="MODEL", help=kinds_of_model)
    parser.add_argument("source", metavar="SRC", help="a table of pairs, or a file of sources")
    parser.add_argument("target", metavar="TGT", nargs="?", help="targets, line-aligned with SRC")
    add_corpus_options(parser)


def corpus_source(paths: Sequence[str | None], arguments: argparse.Namespace) -> CorpusSource:
    """`paths` is SRC and TGT as parsed, so TGT may be None."""
    return CorpusSource(
        tuple(path for path in paths if path is not None),
        swap=arguments.swap,
        columns=arguments.columns,
        encoding=arguments.encoding,
        header=arguments.header,
    )
