"""`tfs2s train`."""

import argparse
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from tfs2s.cli.allocator import keep_freed_memory
from tfs2s.cli.corpus_options import add_corpus_options, corpus_source
from tfs2s.cli.termination import exit_on_sigterm
from tfs2s.config import Config, parse_settings, preset_names
from tfs2s.errors import ConfigError
from tfs2s.storage import folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    presets = ", ".join(preset_names())
    corpus: dict[str, Any] = {"nargs": "+", "metavar": ("SRC", "TGT")}
    parser.add_argument("recipe", metavar="RECIPE", nargs="?", help=f"a TOML file, or {presets}")
    parser.add_argument(
        "--train", action="append", help="a table or two aligned files; may be repeated", **corpus
    )
    parser.add_argument(
        "--weights", nargs="+", type=float, metavar="W", help="one for each --train"
    )
    parser.add_argument("--dev", help="default: some training pairs are held out", **corpus)
    parser.add_argument("--out", required=True, metavar="DIR", help="an unfinished run resumes")
    parser.add_argument("--minutes", type=float, metavar="N", help="fit the run into this time")
    parser.add_argument("--from", dest="base", metavar="MODEL", help="fine-tune this model")
    parser.add_argument("--teacher", metavar="MODEL", help="distil this model into a smaller one")
    parser.add_argument(
        "--set",
        action="extend",
        nargs="+",
        default=[],
        metavar="KEY=VALUE",
        help="see docs/config.md",
    )
    add_corpus_options(parser)


def run(arguments: argparse.Namespace) -> None:
    started = time.monotonic()
    config = Config.load(arguments.recipe, _settings(arguments))
    if not config.data.train:
        raise ConfigError("give a corpus with --train, or as data.train in the recipe")
    folder.require_room(Path(arguments.out))

    keep_freed_memory()
    exit_on_sigterm()
    from tfs2s.training.run import train  # after the quick checks, since it loads TensorFlow

    try:
        train(recipe=config, out=arguments.out, started=started)
    except KeyboardInterrupt:
        print("Run the same command again to resume.", file=sys.stderr)
        raise


def _settings(arguments: argparse.Namespace) -> dict[str, Any]:
    corpora = [corpus_source(paths, arguments) for paths in arguments.train or []]
    weights = arguments.weights or [1.0] * len(corpora)
    if len(weights) != len(corpora):
        raise ConfigError(f"there are {len(corpora)} --train corpora but {len(weights)} --weights")
    given = {
        "data.train": [replace(c, weight=w) for c, w in zip(corpora, weights, strict=True)] or None,
        "data.dev": arguments.dev and corpus_source(arguments.dev, arguments),
        "training.minutes": arguments.minutes,
        "training.start_from": arguments.base,
        "training.teacher": arguments.teacher,
    }
    return {k: v for k, v in given.items() if v is not None} | parse_settings(arguments.set)
