"""Measure how English-Chinese models cope with text as people write it; print Markdown tables.

    python benchmarks/robustness.py CORPUS --anki fra-eng.zip --out-of-domain PAIRS

CORPUS is a folder with train, dev and test files that end in .en and .zh.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from random import Random

import numpy as np
import robustness_sets as sets
import sacrebleu
from ai_edge_litert.interpreter import Interpreter

import tfs2s

SHIPPED = Path(__file__).parents[1] / "saved_models"
# Run from a small process, because a child's peak memory starts at its parent's.
PEAK_MEMORY = (
    "import resource, subprocess as s, sys;"
    "s.run(sys.argv[1:], stdout=s.DEVNULL, stderr=s.DEVNULL, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)

Rows = Iterator[tuple[str, str]]


class BareFile:
    """What an app does that has only the .tflite and LiteRT."""

    def __init__(self, path: Path) -> None:
        self._run = Interpreter(str(path), num_threads=1).get_signature_runner("translate")
        self._size = self._run.get_input_details()["source"]["shape"][0]

    def translate(self, sentences: list[str]) -> list[str]:
        targets = []
        for sentence in sentences:
            source = np.frombuffer(sentence.encode()[: self._size].ljust(self._size, b"\0"), "u1")
            target = self._run(source=source.astype(np.int32))["target"]
            targets.append(bytes(target.astype(np.uint8)).rstrip(b"\0").decode())
        return targets


class Study:
    """Each measure yields rows for one model."""

    def __init__(self, model: str, arguments: argparse.Namespace) -> None:
        self.model = model
        self.arguments = arguments
        self.python = tfs2s.load(model)
        path = Path(model) if Path(model).exists() else SHIPPED / model
        self.bare = BareFile(path / "model.tflite" if path.is_dir() else path)
        self.source = self.python.description.source_language
        self.target = self.python.description.target_language
        self.sources = self.read(arguments.split, self.source)
        self.references = self.read(arguments.split, self.target)

    def read(self, split: str, language: str) -> list[str]:
        return sets.read_lines(self.arguments.corpus / f"{split}.{language}")

    def random(self) -> Random:
        return Random(self.arguments.seed)

    def bleu(self, outputs: list[str], references: list[str] | None = None) -> float:
        tokenize = "zh" if self.target == "zh" else "13a"
        references = references or self.references
        return sacrebleu.corpus_bleu(outputs, [references], tokenize=tokenize).score

    @cached_property
    def clean(self) -> list[str]:
        return self.python.translate(self.sources)

    def spans(self) -> Rows:
        """Sentences in which every span survives"""
        spans = sets.inserted_spans(self.sources, self.source, self.random())
        yield from self._survival("links, addresses, placeholders, emoji", spans, bare=False)
        numbers = sets.inserted_numbers(self.sources, self.source, self.random())
        yield from self._survival("inserted numbers", numbers, bare=True)
        if self.source == "en" and self.arguments.anki:
            seen = set(self.read("train", "en"))
            unseen = [line for line in sets.read_anki(self.arguments.anki) if line not in seen]
            yield from self._survival("Anki numbers", sets.natural_numbers(unseen), bare=True)

    def _survival(self, name: str, cases: list[sets.Case], bare: bool) -> Rows:
        def share(kept: list[bool]) -> str:
            return f"{np.mean(kept):.1%} of {len(kept):,}"

        sources = [case.source for case in cases]
        results = self.python.results(sources)
        kept = [sets.survives(case, each.text) for case, each in zip(cases, results, strict=True)]
        placed = [
            k and {"span_lost", "numbers"}.isdisjoint(r.flags)
            for k, r in zip(kept, results, strict=True)
        ]
        yield f"{name}: Python", share(kept)
        yield f"{name}: Python, placed by the model", share(placed)
        if bare:
            outputs = self.bare.translate(sources)
            yield f"{name}: bare file", share(list(map(sets.survives, cases, outputs, strict=True)))

    def sloppy(self) -> Rows:
        """BLEU and its change: Python / bare file"""
        python, bare = self.bleu(self.clean), self.bleu(self.bare.translate(self.sources))
        yield "clean", f"{python:.1f} / {bare:.1f}"
        for name, spoil in sets.sloppy_forms(self.source, self.random()).items():
            sources = list(map(spoil, self.sources))
            changes = (
                self.bleu(self.python.translate(sources)) - python,
                self.bleu(self.bare.translate(sources)) - bare,
            )
            yield name, "{:+.1f} / {:+.1f}".format(*changes)

    def context(self) -> Rows:
        """Change in BLEU through Python"""
        ended = [i for i, line in enumerate(self.sources) if re.search('[.?!。？！]["”]?$', line)]

        def in_tens(lines: list[str], language: str) -> list[str]:
            joint = "" if language == "zh" else " "
            tens = (ended[start : start + 10] for start in range(0, len(ended), 10))
            return [joint.join(lines[index] for index in ten) for ten in tens]

        references = in_tens(self.references, self.target)
        alone = self.bleu(in_tens(self.clean, self.target), references)
        joined = self.bleu(self.python.translate(in_tens(self.sources, self.source)), references)
        yield "ten sentences in a paragraph, against the same alone", f"{joined - alone:+.2f}"

        name, translated_name = sets.NAME[self.source], sets.NAME[self.target]
        named = [index for index, line in enumerate(self.sources) if name in line]
        references = [self.references[index] for index in named]
        outputs = self.python.translate([self.sources[i].replace(name, "{name}") for i in named])
        change = self.bleu(
            [line.replace("{name}", translated_name) for line in outputs], references
        )
        change -= self.bleu([self.clean[index] for index in named], references)
        yield "`{name}` in place of a name, against the name", f"{change:+.2f}"

    def confidence(self) -> Rows:
        """Confidence against sentence chrF"""
        yield from self._separation(
            "dev", self.read("dev", self.source), self.read("dev", self.target)
        )
        if self.arguments.out_of_domain:
            pairs = sets.read_pairs(self.arguments.out_of_domain)
            pairs = self.random().sample(pairs, min(len(pairs), 1000))
            sources, references = ([p[side] for p in pairs] for side in (self.source, self.target))
            yield from self._separation("out of domain", sources, references)

    def _separation(self, name: str, sources: list[str], references: list[str]) -> Rows:
        results = self.python.results(sources)
        confidence = np.array([each.confidence for each in results])
        chrf = np.array(
            [
                sacrebleu.sentence_chrf(each.text, [reference]).score
                for each, reference in zip(results, references, strict=True)
            ]
        )
        bad, _, good = np.array_split(confidence[np.argsort(chrf, kind="stable")], 3)
        area = np.mean(np.sign(good[:, None] - bad[None, :])) / 2 + 0.5
        quarters = np.array_split(chrf[np.argsort(confidence, kind="stable")], 4)
        yield f"{name}: AUROC, best third against worst third", f"{area:.2f}"
        yield (
            f"{name}: chrF by quarter, least confident first",
            ", ".join(f"{quarter.mean():.0f}" for quarter in quarters),
        )
        yield f"{name}: median confidence", f"{np.median(confidence):.2f} ({len(sources):,} texts)"

    def scale(self) -> Rows:
        """`tfs2s translate` on large input"""
        for count in (10_000, 100_000):
            lines = "\n".join(islice(cycle(self.sources), count))
            yield f"{count:,} lines", self._command(lines)
        paragraph = " ".join(self.sources).encode()
        for size in (250_000, 1_000_000):
            line = bytes(islice(cycle(paragraph), size)).decode(errors="ignore")
            yield f"one line of {size / 1e6:g} MB", self._command(line)

    def _command(self, text: str) -> str:
        command = [sys.executable, "-m", "tfs2s", "translate", self.model]
        with tempfile.TemporaryFile() as file:
            file.write(text.encode())
            file.seek(0)
            start = time.perf_counter()
            peak = subprocess.check_output(
                [sys.executable, "-c", PEAK_MEMORY, *command], stdin=file
            )
        megabytes = int(peak) / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
        return f"{time.perf_counter() - start:.1f} s, {megabytes:.0f} MB"


MEASURES: dict[str, Callable[[Study], Rows]] = {
    measure.__name__: measure
    for measure in (Study.spans, Study.sloppy, Study.context, Study.confidence, Study.scale)
}


def print_table(title: str | None, columns: dict[str, dict[str, str]]) -> None:
    print(f"| {title} | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for row in dict.fromkeys(row for column in columns.values() for row in column):
        print(f"| {row} | {' | '.join(column.get(row, '') for column in columns.values())} |")
    print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--models", nargs="+", default=["en-zh", "zh-en"])
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--anki", type=Path, help="an Anki archive with English in column one")
    parser.add_argument(
        "--out-of-domain",
        type=Path,
        help="English, tab, Chinese; or a folder with zh_Hans gettext catalogues, such as Django's",
    )
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    studies = [Study(model, arguments) for model in arguments.models]
    for measure in map(MEASURES.__getitem__, arguments.only):
        print_table(measure.__doc__, {study.model: dict(measure(study)) for study in studies})


if __name__ == "__main__":
    main()
