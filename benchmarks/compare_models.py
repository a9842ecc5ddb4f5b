"""Test BLEU and latency of some models' int8 files on multi30k-tok, as a table and a plot.

python benchmarks/compare_models.py MULTI30K_TOK FOLDER ... [--plot FILE.png]
"""

import argparse
import math
from pathlib import Path

from matplotlib.figure import Figure
from timing import header, row

import tfs2s
from tfs2s import metrics
from tfs2s.corpus import CorpusSource, read_pairs
from tfs2s.timing import medians

TIMED_SENTENCES = 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    files = tuple(str(arguments.corpus / f"test.{side}") for side in ("en", "de"))
    sources, references = zip(*read_pairs(CorpusSource(files)), strict=True)
    models = {folder.name: tfs2s.load(folder) for folder in arguments.folders}
    contenders = {name: model.translate for name, model in models.items()}
    latencies = medians(contenders, list(sources[:TIMED_SENTENCES]))

    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    header("Model", "Weights", "BLEU [95% interval]", "ms a sentence")
    for folder in arguments.folders:
        outputs = models[folder.name].translate(sources)
        bleu = metrics.evaluate(outputs, references, ["bleu"], "none").scores["bleu"]
        weights = sum(math.prod(w.shape) for w in tfs2s.load_model(folder).model.trainable_weights)
        point = 1e3 * latencies[folder.name], bleu.value
        score = "{:.1f} [{:.1f}, {:.1f}]".format(bleu.value, *bleu.interval)
        row(folder.name, f"{weights / 1e6:.1f}M", score, f"{point[0]:.2f}")
        axes.plot(*point, "o", color="C0")
        axes.annotate(folder.name, point, xytext=(6, -3), textcoords="offset points", fontsize=8)
    axes.set(xlabel="ms a sentence (beam 5, one thread)", ylabel="BLEU, Multi30k en→de")
    axes.margins(x=0.3, y=0.1)
    axes.spines[["top", "right"]].set_visible(False)
    if arguments.plot:
        figure.savefig(arguments.plot, dpi=110)


if __name__ == "__main__":
    main()
