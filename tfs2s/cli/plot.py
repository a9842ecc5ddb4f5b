"""`tfs2s plot`."""

import argparse
import io
import sys
import warnings
from pathlib import Path

from tfs2s import plots
from tfs2s.cli.search_options import add_search_options, search_options
from tfs2s.errors import ConfigError, InputError
from tfs2s.translator import stored

_FORMATS = (".png", ".svg", ".pdf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s attention MODEL TEXT [--out FILE] [--pieces] [search options]\n"
        "       %(prog)s search MODEL TEXT [--out FILE] [search options]\n"
        "       %(prog)s curves MODEL [MODEL ...] [--out FILE]"
    )
    parser.add_argument("kind", choices=_PLOTS, help="what to draw")
    parser.add_argument("model", metavar="MODEL", help="a shipped name, a folder or a .tflite")
    parser.add_argument("rest", metavar="TEXT", nargs="*", help="for curves, more folders")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="FILE",
        help="a .png, .svg or .pdf (default: attention.png, search.png or curves.png)",
    )
    parser.add_argument(
        "--pieces", action="store_true", help="draw attention between pieces, not between words"
    )
    add_search_options(parser)


def run(arguments: argparse.Namespace) -> None:
    out = arguments.out or Path(f"{arguments.kind}.png")
    _require_replaceable(out)
    picture = io.BytesIO()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("ignore")
        warnings.simplefilter("always", plots.MissingFontWarning)
        _PLOTS[arguments.kind](arguments).savefig(picture, format=out.suffix[1:].lower())
    for warning in caught:
        if warning.category is plots.MissingFontWarning:
            print(f"tfs2s: {warning.message}", file=sys.stderr)
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(picture.getvalue())
    print(f"Wrote {out}", file=sys.stderr)


def _attention(arguments: argparse.Namespace) -> plots.Plot:
    text, model = _text(arguments), stored.load(arguments.model, threads=1)
    results = model.results(text, alignments=True, **search_options(arguments))
    return plots.attention(results, arguments.pieces)


def _search(arguments: argparse.Namespace) -> plots.Plot:
    text, options = _text(arguments), search_options(arguments)
    if options.get("coverage_penalty"):
        raise ConfigError("a search tree cannot show --coverage-penalty")
    model = stored.load(arguments.model, threads=1)
    return plots.search_tree(model.trace(text, **options), model.options(**options).alpha, text)


def _curves(arguments: argparse.Namespace) -> plots.Plot:
    if search_options(arguments):
        raise ConfigError("training curves take no search options")
    folders = [arguments.model, *arguments.rest]
    return plots.training_curves({name: name for name in folders} if arguments.rest else folders[0])


_PLOTS = {"attention": _attention, "search": _search, "curves": _curves}


def _text(arguments: argparse.Namespace) -> str:
    text = " ".join(arguments.rest)
    if not any(map(str.isalpha, text)):
        raise InputError(f"plot {arguments.kind} needs some words to translate, after MODEL")
    return text


def _require_replaceable(path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise ConfigError(f"--out must end in one of {', '.join(_FORMATS)}")
    # Each format names the program that wrote it, which tells a plot from a photo or a paper.
    if path.exists() and path.stat().st_size and b"Matplotlib v" not in path.read_bytes():
        raise InputError(f"{path} exists and is not a plot: choose another name")
