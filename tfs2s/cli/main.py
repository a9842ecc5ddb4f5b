"""The `tfs2s` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import importlib.util
import io
import os
import sys
from collections.abc import Sequence

from tfs2s import __version__, extras
from tfs2s.errors import Tfs2sError

COMMANDS = {
    "corpus": "show what would be read from a corpus, and what would be dropped",
    "train": "train a model on sentence pairs",
    "distill": "train a small model on a larger one's translations of some text",
    "translate": "translate text or standard input",
    "evaluate": "measure a model against reference translations",
    "score": "give the model's score for each of some pairs",
    "export": "write a .tflite file, a SavedModel or an app",
    "serve": "serve a model with TF Serving's REST API",
    "plot": "draw attention, training curves or a search tree",
    "info": "describe a model",
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    trains = arguments[:1] in (["train"], ["distill"])
    os.environ["KERAS_BACKEND"] = "jax" if trains and _trains_on_jax() else "tensorflow"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        with extras.explained():
            _dispatch(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit flushes again
        return 141
    except KeyboardInterrupt:
        print("tfs2s: interrupted", file=sys.stderr)
        return 130
    except (Tfs2sError, OSError) as error:
        print(f"tfs2s: error: {_describe(error)}", file=sys.stderr)
        return 1
    return 0


def _trains_on_jax() -> bool:
    """Where it is asked for, or where there is JAX and no TensorFlow."""
    has = importlib.util.find_spec
    return os.getenv("KERAS_BACKEND") == "jax" or bool(not has("tensorflow") and has("jax"))


def _dispatch(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="tfs2s", description="From a file of sentence pairs to a translator on a phone."
    )
    parser.add_argument("--version", action="version", version=f"tfs2s {__version__}")
    choices = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        choices.add_parser(name, help=summary)
    name = parser.parse_args(arguments[:1]).command

    command = importlib.import_module(f"tfs2s.cli.{name}")  # only this one: start-up stays short
    parser = argparse.ArgumentParser(prog=f"tfs2s {name}", description=COMMANDS[name])
    command.add_arguments(parser)
    command.run(parser.parse_intermixed_args(arguments[1:]))


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)
