"""`tfs2s train`."""

import argparse
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from tfs2s import extras
from tfs2s.cli.corpus_options import add_corpus_options, corpus_source
from tfs2s.cli.termination import exit_on_sigterm
from tfs2s.config import Config, parse_settings, preset_names
from tfs2s.corpus.language_tags import language_tag, stated_language
from tfs2s.errors import ConfigError
from tfs2s.storage import folder
from tfs2s.teaching.opening import is_own


def add_arguments(parser: argparse.ArgumentParser) -> None:
    presets = ", ".join(preset_names())
    parser.add_argument("recipe", metavar="RECIPE", nargs="?", help=f"a TOML file, or {presets}")
    parser.add_argument(
        "--both-ways", action="store_true", help="a model for each direction, in two subfolders"
    )
    parser.add_argument("--teacher", metavar="MODEL", help="learn from it, as tfs2s distill does")
    add_run_options(parser)


def add_run_options(parser: argparse.ArgumentParser) -> None:
    corpus: dict[str, Any] = {"nargs": "+", "metavar": ("SRC", "TGT")}
    several: dict[str, Any] = {"action": "extend", "nargs": "+", "default": []}
    parser.add_argument(
        "--train", action="append", help="a table or two aligned files; may be repeated", **corpus
    )
    parser.add_argument(
        "--text", metavar="FILE", help="source-language text for the teacher", **several
    )
    parser.add_argument("--prompt", help="what the teacher reads before each sentence")
    parser.add_argument(
        "--back-translate",
        nargs="+",
        default=[],
        metavar=("MODEL", "FILE"),
        help="a model of the other direction, and target-language text for it",
    )
    parser.add_argument(
        "--weights",
        nargs="+",
        type=float,
        metavar="W",
        help="one for each --train, then for each file of --text and --back-translate",
    )
    parser.add_argument("--dev", help="default: some training pairs are held out", **corpus)
    parser.add_argument("--out", required=True, metavar="DIR", help="an unfinished run resumes")
    parser.add_argument("--minutes", type=float, metavar="N", help="fit the run into this time")
    parser.add_argument("--from", dest="base", metavar="MODEL", help="fine-tune this model")
    parser.add_argument(
        "--languages", metavar="SOURCE,TARGET", help="as in en,fr, where the files do not say"
    )
    parser.add_argument("--set", metavar="KEY=VALUE", help="see docs/config.md", **several)
    add_corpus_options(parser)


def run(arguments: argparse.Namespace) -> None:
    started = time.monotonic()
    config = Config.load(arguments.recipe, _settings(arguments))
    if not (config.data.train or config.data.text or config.data.target_text):
        more = (
            ", or text with --text"
            if config.training.teacher
            else ", or as data.train in the recipe"
        )
        raise ConfigError(f"give a corpus with --train{more}")
    both_ways = getattr(arguments, "both_ways", False)
    if not both_ways:
        folder.require_room(Path(arguments.out))

    teachers = filter(None, [config.training.teacher, config.training.back_translator])
    if not all(map(is_own, teachers)):
        extras.require("distill")  # which brings the extra for training too

    exit_on_sigterm()
    # After the quick checks, since these load TensorFlow.
    from tfs2s.training.both_ways import train_both_ways
    from tfs2s.training.run import train

    try:
        (train_both_ways if both_ways else train)(recipe=config, out=arguments.out, started=started)
    except KeyboardInterrupt:
        print("Run the same command again to resume.", file=sys.stderr)
        raise


def _settings(arguments: argparse.Namespace) -> dict[str, Any]:
    if len(arguments.back_translate) == 1:
        raise ConfigError("--back-translate takes a model, then one or more files")
    files = {
        "data.train": arguments.train or [],
        "data.text": [[path] for path in arguments.text],
        "data.target_text": [[path] for path in arguments.back_translate[1:]],
    }
    count = sum(map(len, files.values()))
    if arguments.weights and len(arguments.weights) != count:
        raise ConfigError(f"there are {count} corpora but {len(arguments.weights)} --weights")
    weights = iter(arguments.weights or [1.0] * count)
    corpora = {
        key: [replace(corpus_source(paths, arguments), weight=next(weights)) for paths in each]
        for key, each in files.items()
        if each
    }
    given = {
        "data.dev": arguments.dev and corpus_source(arguments.dev, arguments),
        "training.minutes": arguments.minutes,
        "training.start_from": arguments.base,
        "training.teacher": arguments.teacher,
        "training.teacher_prompt": arguments.prompt,
        "training.back_translator": next(iter(arguments.back_translate), None),
    }
    stated = {key: value for key, value in given.items() if value is not None}
    return corpora | stated | _languages(arguments.languages) | parse_settings(arguments.set)


def _languages(names: str | None) -> dict[str, str]:
    if names is None:
        return {}
    tags = [language_tag(name.strip()) or stated_language(name) for name in names.split(",")]
    if len(tags) != 2 or not all(tags):
        raise ConfigError(f"--languages takes two codes or names, such as en,fr, not {names!r}")
    return {"source_language": tags[0], "target_language": tags[1]}
