"""`tfs2s evaluate`: translate a test set, and score the result."""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rich.console import Console
from rich.progress import track

from tfs2s import metrics
from tfs2s.cli.corpus_options import add_model_and_corpus, corpus_source
from tfs2s.cli.search_options import add_runtime_options, add_search_options, search_options
from tfs2s.corpus import CorpusSource, Example, languages, read_test_set
from tfs2s.metrics import Difference, Evaluation, Score
from tfs2s.translator import stored
from tfs2s.translator.translator import Translator

_SOURCES_PER_CALL = 128
_FOR_TASK = {"transduction": ["error-rates"], "summary": ["rouge"]}
_LABELS = {
    "bleu": "BLEU",
    "bleu_longest": "BLEU, longest reference",
    "chrf": "chrF",
    "ter": "TER",
    "rouge_1": "ROUGE-1",
    "rouge_2": "ROUGE-2",
    "rouge_l": "ROUGE-L",
    "sequence_error_rate": "Sequence error rate",
    "token_error_rate": "Token error rate",
    "distinct_1": "Distinct-1",
    "distinct_2": "Distinct-2",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_and_corpus(parser, "a shipped name, a folder or a .tflite")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    group = parser.add_argument_group("scoring")
    group.add_argument(
        "--metrics",
        type=_metric_names,
        default=[],
        metavar="NAME,...",
        help=f"besides BLEU, chrF and the task's own: {', '.join(_further_metrics())} or all",
    )
    group.add_argument(
        "--tokenize",
        choices=metrics.TOKENIZERS,
        help="sacreBLEU's tokenizer; none for tokenised text (default: by the references' script)",
    )
    group.add_argument(
        "--reference",
        action="append",
        default=[],
        metavar="FILE",
        help="a further file of references, line-aligned with SRC and TGT; may be repeated",
    )
    group.add_argument(
        "--merge",
        action=argparse.BooleanOptionalAction,
        help="take rows with the same source as alternative references (default: in a table)",
    )
    group.add_argument("--compare", metavar="MODEL", help="a second model, for a paired test")
    add_search_options(parser)
    add_runtime_options(parser)


def run(arguments: argparse.Namespace) -> None:
    corpus = corpus_source([arguments.source, arguments.target], arguments)
    corpus = replace(corpus, references=tuple(arguments.reference))
    merge = arguments.target is None if arguments.merge is None else arguments.merge
    examples, skipped = read_test_set(corpus, merge)
    if skipped:
        _warn(f"rows with an empty side are left out: {skipped:,}")

    names = [arguments.model, *filter(None, [arguments.compare])]
    models = [stored.load(name, arguments.threads, runtime=arguments.runtime) for name in names]
    references = [example.references for example in examples]
    evaluations = []
    for name, model in zip(names, models, strict=True):
        _check_direction(name, model, corpus)
        outputs = _translate(name, model, examples, search_options(arguments))
        for_task = _FOR_TASK.get(models[0].description.task, [])
        wanted = [*for_task, *metrics.DEFAULT_METRICS, *arguments.metrics]
        evaluations.append(metrics.evaluate(outputs, references, wanted, arguments.tokenize))

    differences = metrics.compare(*evaluations) if arguments.compare else {}
    counts = {"sources": len(examples), "references": sum(map(len, references))}
    if arguments.json:
        result = evaluations[0].to_dict() | counts
        if differences:
            result["compared"] = {"model": arguments.compare, **evaluations[1].to_dict()}
            result["differences"] = {name: d._asdict() for name, d in differences.items()}
        print(json.dumps(result, ensure_ascii=False))
    else:
        print(*_table(names, evaluations, differences), "", sep="\n")
        print(*_footnotes(evaluations[0], counts), sep="\n")


def _further_metrics() -> list[str]:
    return [name for name in metrics.METRICS if name not in metrics.DEFAULT_METRICS]


def _metric_names(text: str) -> list[str]:
    names = list(metrics.METRICS) if text == "all" else text.lower().replace(" ", "").split(",")
    for name in names:
        if name not in metrics.METRICS:
            choices = ", ".join(_further_metrics())
            raise argparse.ArgumentTypeError(f"no metric {name!r}: choose from {choices} or all")
    return names


def _warn(message: str) -> None:
    print(f"tfs2s: warning: {message}", file=sys.stderr)


def _check_direction(name: str, model: Translator, corpus: CorpusSource) -> None:
    own = model.description.source_language, model.description.target_language
    source, target, first, second = (tag.split("-")[0] for tag in (*own, *languages(corpus)))
    if source != target and (source, target) == (second, first):
        _warn(f"{name} translates {source} to {target}, and the corpus runs the other way (--swap)")


def _translate(
    name: str, model: Translator, examples: list[Example], options: dict[str, Any]
) -> list[str]:
    sources = [example.source for example in examples]
    starts = range(0, len(sources), _SOURCES_PER_CALL)
    console = Console(stderr=True, markup=False)
    shown = track(starts, name, console=console, transient=True, disable=not console.is_terminal)
    groups = (sources[start : start + _SOURCES_PER_CALL] for start in shown)
    return [result.text for results in model.stream(groups, **options) for result in results]


def _table(
    names: list[str], evaluations: list[Evaluation], differences: dict[str, Difference]
) -> Iterator[str]:
    rows = [["", *names, *(["difference", "p"] if differences else [])]]
    for key in evaluations[0].scores:
        row = [_LABELS[key], *(_with_interval(each.scores[key]) for each in evaluations)]
        if differences:
            p_value = differences[key].p_value
            row += [_with_interval(differences[key], "+"), f"{p_value:.3f}" if p_value else ""]
        rows.append(row)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "   ".join(map(str.ljust, row, widths, strict=True)).rstrip()


def _with_interval(score: Score | Difference, sign: str = "") -> str:
    bounds = ", ".join(f"{bound:{sign}.2f}" for bound in score.interval or ())
    return f"{score.value:{sign}6.2f}" + (f" [{bounds}]" if bounds else "")


def _footnotes(evaluation: Evaluation, counts: dict[str, int]) -> Iterator[str]:
    details = evaluation.details
    precisions = "/".join(f"{precision:.1f}" for precision in details["precisions"])
    legend = "; 95% intervals in brackets" if evaluation.scores["bleu"].interval else ""
    yield "{sources:,} sources, {references:,} references".format(**counts) + legend
    yield f"BLEU precisions {precisions}, brevity penalty {details['brevity_penalty']:.3f}"
    yield f"BLEU signature {details['signature']}"
