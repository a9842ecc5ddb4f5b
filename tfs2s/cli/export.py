"""`tfs2s export`."""

import argparse
import shlex
import sys

import tfs2s
from tfs2s.cli.termination import exit_on_sigterm
from tfs2s.errors import ConfigError
from tfs2s.export.apps.export import DEFAULT_TITLE, export_app
from tfs2s.options import SearchOptions

_NEXT_STEPS = {
    "web": "Upload it to a static host, or try it with: python3 -m http.server -b 127.0.0.1 -d {}",
    "android": "Open {} in Android Studio.",
    "ios": "Run xcodegen in {}, and open the project in Xcode.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "models",
        metavar="MODEL",
        nargs="+",
        help="a shipped name or a folder; for an app (one or more) or --glossary, also a .tflite",
    )
    parser.add_argument(
        "--format", choices=("tflite", "savedmodel", *_NEXT_STEPS), default="tflite"
    )
    parser.add_argument("--title", help=f"an app's name (default: {DEFAULT_TITLE})")
    parser.add_argument(
        "--glossary", metavar="FILE", help="a table of terms and exact phrases to build in"
    )
    parser.add_argument("--out", required=True, metavar="PATH")
    parser.add_argument(
        "--float32", action="store_true", help="keep float weights, as a SavedModel always does"
    )
    parser.add_argument("--beam", type=int, default=SearchOptions.beam, metavar="K")
    parser.add_argument("--alpha", type=float, default=SearchOptions.alpha)


def run(arguments: argparse.Namespace) -> None:
    exit_on_sigterm()
    if arguments.format in _NEXT_STEPS:
        return _export_app(arguments)
    if len(arguments.models) > 1 or arguments.title:
        raise ConfigError(f"several models and --title go with --format {', '.join(_NEXT_STEPS)}")
    model = arguments.models[0]
    settings = {name: getattr(arguments, name) for name in ("beam", "alpha", "glossary")}
    if arguments.format == "tflite":
        path = tfs2s.export_tflite(model, arguments.out, float32=arguments.float32, **settings)
        size = f" ({path.stat().st_size / 1e6:.1f} MB)"
    else:
        path, size = tfs2s.export_savedmodel(model, arguments.out, **settings), ""
    done = "with the glossary" if arguments.glossary else "and checked it against the Keras model"
    print(f"Wrote {path}{size}, {done}.", file=sys.stderr)


def _export_app(arguments: argparse.Namespace) -> None:
    search = arguments.beam, arguments.alpha
    if arguments.float32 or search != (SearchOptions.beam, SearchOptions.alpha):
        raise ConfigError(
            "an app takes each model's .tflite as it is: export one with those options first"
        )
    title = DEFAULT_TITLE if arguments.title is None else arguments.title
    path = export_app(arguments.models, arguments.out, arguments.format, title, arguments.glossary)
    next_step = _NEXT_STEPS[arguments.format].format(shlex.quote(str(path)))
    print(f"Wrote {path}. {next_step}", file=sys.stderr)
