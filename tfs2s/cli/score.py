"""`tfs2s score`: how likely the model finds each given target."""

import argparse
import json
import sys
from itertools import islice

from tfs2s.cli.corpus_options import add_model_and_corpus, corpus_source
from tfs2s.corpus import Pair, read_examples
from tfs2s.errors import InputError
from tfs2s.hypotheses import PairScore
from tfs2s.options import SearchOptions
from tfs2s.translator import stored
from tfs2s.translator.translator import Translator

_PAIRS_PER_CALL = 256


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_and_corpus(parser, "a shipped name or a folder")
    parser.add_argument(
        "--alpha",
        type=float,
        default=SearchOptions.alpha,
        help="the score is log-probability / tokens ** alpha (default: %(default)s)",
    )
    parser.add_argument("--json", action="store_true", help="print a JSON object for each pair")


def run(arguments: argparse.Namespace) -> None:
    alpha = SearchOptions(alpha=arguments.alpha).alpha  # refuses one out of range
    examples = read_examples(corpus_source([arguments.source, arguments.target], arguments))
    pairs = ((source, target) for source, references in examples for target in references)
    model = stored.load(arguments.model)
    while batch := list(islice(pairs, _PAIRS_PER_CALL)):
        for (source, target), result in _scored(model, batch, alpha):
            if arguments.json:
                record = {"source": source, "target": target, **result._asdict()}
                print(json.dumps(record, ensure_ascii=False))
            else:
                print(f"{result.score:.4f}\t{source}\t{target}")


def _scored(model: Translator, pairs: list[Pair], alpha: float) -> list[tuple[Pair, PairScore]]:
    """Halves a batch to find a pair that is too long: one must not stop a whole corpus."""
    sources, targets = zip(*pairs, strict=True)
    try:
        return list(zip(pairs, model.score(sources, targets, alpha=alpha), strict=True))
    except InputError:
        if half := len(pairs) // 2:
            return _scored(model, pairs[:half], alpha) + _scored(model, pairs[half:], alpha)
        print(
            f"tfs2s: warning: left out, too long for the model: {sources[0]:.40}", file=sys.stderr
        )
        return []
