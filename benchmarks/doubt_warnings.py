"""How many badly translated sentences get the apps' warning, and how many well translated ones.

    python benchmarks/doubt_warnings.py DEV.tsv MODEL [MODEL ...]

DEV.tsv has English, tab, Chinese. Badly and well translated are the model's worst and best quarter
by sentence chrF. Python's `is_doubtful` is the apps' rule, and the conformance cases hold it so.
"""

import argparse
from pathlib import Path

import numpy as np
from sacrebleu import sentence_chrf
from timing import header, row

import tfs2s
from tfs2s.document.results import HARMLESS
from tfs2s.document.rules import COMMON


def measure(model: str, pairs: list[list[str]]) -> None:
    translator = tfs2s.load(model)
    if translator.description.source_language != "en":
        pairs = [pair[::-1] for pair in pairs]
    results = translator.results([source for source, _ in pairs])
    rated = zip(results, pairs, strict=True)
    chrf = np.array([sentence_chrf(result.text, [pair[1]]).score for result, pair in rated])
    low, high = np.quantile(chrf, [0.25, 0.75])
    rules = {
        "the apps'": [result.is_doubtful for result in results],
        "one bar for all lengths": [
            not HARMLESS.issuperset(result.flags) or result.confidence < COMMON["doubtful_below"]
            for result in results
        ],
    }
    for name, verdicts in rules.items():
        warned = np.array(verdicts)
        bad, good = warned[chrf <= low].mean(), warned[chrf >= high].mean()
        row(model, name, f"{bad:.0%} (chrF to {low:.0f})", f"{good:.0%} (chrF from {high:.0f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("table", type=Path)
    parser.add_argument("models", nargs="+")
    arguments = parser.parse_args()
    pairs = [line.split("\t")[:2] for line in arguments.table.read_text("utf-8").splitlines()]
    header("Model", "Rule", "Badly translated, warned", "Well translated, warned")
    for model in arguments.models:
        measure(model, pairs)


if __name__ == "__main__":
    main()
