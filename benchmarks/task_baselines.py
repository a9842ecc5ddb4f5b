"""A summariser and a dialogue model beside baselines that need no training.

python benchmarks/task_baselines.py CORPORA SUMMARY_MODEL DIALOGUE_MODEL
"""

import collections
import sys
import time

from timing import header, row

import tfs2s
from tfs2s import metrics
from tfs2s.corpus import CorpusSource, read_examples, read_pairs


def report(title: str, systems: dict[str, list[str]], references: list) -> None:
    for index, (name, outputs) in enumerate(systems.items()):
        scores = metrics.evaluate(outputs, references, ["rouge", "distinct"]).scores
        if index == 0:
            header(title, *scores)
        row(name, *(f"{score.value:.1f}" for score in scores.values()))


def timed(model: str, sources: tuple[str, ...]) -> dict[str, list[str]]:
    translator, start = tfs2s.load(model, threads=1), time.perf_counter()
    outputs = translator.translate(sources)
    return {
        f"The model ({1e3 * (time.perf_counter() - start) / len(sources):.1f} ms each)": outputs
    }


def main(corpora: str, summariser: str, talker: str) -> None:
    papers = CorpusSource((f"{corpora}/scitldr/test.jsonl",), columns=("abstract", "summaries"))
    abstracts, summaries = zip(*read_examples(papers), strict=True)
    first = [abstract.split(". ")[0] for abstract in abstracts]
    report("SciTLDR", timed(summariser, abstracts) | {"The first sentence": first}, summaries)

    prompts, replies = zip(*read_pairs(f"{corpora}/kdconv/test.jsonl"), strict=True)
    counts = collections.Counter(reply for _, reply in read_pairs(f"{corpora}/kdconv/train.jsonl"))
    baselines = {
        "The prompt, echoed": list(prompts),
        "The commonest reply": [counts.most_common(1)[0][0]] * len(prompts),
    }
    report("KdConv", timed(talker, prompts) | baselines, replies)


if __name__ == "__main__":
    main(*sys.argv[1:])
