"""`tfs2s corpus`."""

import argparse
from collections.abc import Iterator

from tfs2s.cli.corpus_options import add_corpus_options, corpus_source
from tfs2s.corpus import Pair
from tfs2s.corpus.language_tags import language_name
from tfs2s.corpus.preview import Preview, preview
from tfs2s.errors import InputError

_FIRST_PAIRS = 10_000
_SHOWN_PAIRS, _SHOWN_DROPPED, _SHOWN_CHARACTERS = 5, 2, 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="FILE", help="a table of pairs, or a file of sources")
    parser.add_argument("target", metavar="TGT", nargs="?", help="targets, line-aligned with FILE")
    parser.add_argument(
        "--all", action="store_true", help=f"read every pair, not only the first {_FIRST_PAIRS:,}"
    )
    add_corpus_options(parser)


def run(arguments: argparse.Namespace) -> None:
    source = corpus_source([arguments.source, arguments.target], arguments)
    found = preview(source, None if arguments.all else _FIRST_PAIRS)
    for line in _lines(found):
        print("".join(c if c.isprintable() else " " for c in line))  # no terminal escapes
    if not found.kept:
        raise InputError(f"none of these pairs of {source} can be used")


def _lines(found: Preview) -> Iterator[str]:
    yield f"Format     {found.format}"
    for number, (name, use) in enumerate(found.columns, 1):
        yield f"{f'Column {number}':<10} {use:<10} {_short(name)}".rstrip()
    yield f"Languages  {' → '.join(map(_language, found.languages))}"
    extent = f"{found.read:,}" if found.is_whole else f"the first {found.read:,} (--all reads on)"
    yield f"Pairs      {len(found.kept):,} kept of {extent}"
    yield ""
    step = max(1, len(found.kept) // _SHOWN_PAIRS)
    yield from (f"  {_pair(pair)}" for pair in found.kept[::step][:_SHOWN_PAIRS])
    for reason, pairs in found.dropped.items():
        yield ""
        yield f"Dropped {len(pairs):,} {reason}"
        yield from (f"  pair {n:,}: {_pair(pair)}" for n, pair in pairs[:_SHOWN_DROPPED])


def _language(tag: str) -> str:
    name = language_name(tag)
    return f"{name} ({tag})" if name else tag or "not stated"


def _pair(pair: Pair) -> str:
    return " → ".join(_short(text) or "(empty)" for text in pair)


def _short(text: str) -> str:
    return text[:_SHOWN_CHARACTERS] + "…" * (len(text) > _SHOWN_CHARACTERS)
