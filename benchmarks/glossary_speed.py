"""The processor time to open a model with a glossary and to translate a sentence, by its size.

    python benchmarks/glossary_speed.py en-zh SENTENCES [--keep FOLDER]

Entries are runs of the sentences' own words with one changed, so that many nearly match and the
model is given the same work at every size. Half are terms, and half are phrases.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from echo import Echo
from timing import header, row

import tfs2s
from tfs2s.document import DocumentTranslator

SIZES, ROUNDS, SENTENCES = (10, 1_000, 100_000), 5, 200
WEB_SOURCES = Path(__file__).resolve().parents[1] / "mobile" / "web" / "src"

# The web app's own code, with a model that repeats what it is given.
_IN_NODE = """
import { readFileSync } from "node:fs";
import { readDescription, readGlossary } from "./description.js";
import { translateDocument } from "./document.js";
import { Glossary } from "./text/glossary.js";

const now = () => Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1e6;
const { paths, sentences, rounds } = JSON.parse(readFileSync(0, "utf8"));
const run = async (target) => ({ target, score: 0, status: 0 });
const beam = async (text) => [await run(text)];
const models = paths.map((path) => {
  const [content, start] = [readFileSync(path), now()];
  const [description, glossary] = [readDescription(content), new Glossary(readGlossary(content))];
  return { description, glossary, run, beam, load: now() - start, times: [] };
});
for (let round = 0; round < 3 * rounds; round++) {
  for (const model of models) {
    const start = now();
    for (const text of sentences) for await (const _ of translateDocument(model, text));
    model.times.push((now() - start) / sentences.length);
  }
}
console.log(JSON.stringify(models.map(({ load, times }) => [load, times.slice(-rounds)])));
"""


def entries(sentences: list[str], count: int) -> dict[str, str]:
    random, found = Random(0), {}
    for number in range(count):
        words = random.choice(sentences).rstrip(".?!").split()
        start = random.randrange(len(words))
        chosen = words if number % 2 else words[start : start + 2]
        found[f"{' '.join(chosen)} q{number}{'.' * (number % 2)}"] = f"第{number}条的译文"
    return found


def cpu(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def report(host: str, loads: list[float], times: list[list[float]]) -> None:
    for size, load, each in zip(SIZES, loads, times, strict=True):
        ratio = median(ours / least for ours, least in zip(each, times[0], strict=True))
        row(host, f"{size:,}", f"{load:.2f}", f"{1000 * median(each):.2f}", f"{ratio:.2f}")


def in_python(paths: list[Path], sentences: list[str]) -> None:
    models, loads = zip(*(cpu(tfs2s.load, path, 1) for path in paths), strict=True)
    echoes = [DocumentTranslator(Echo(), m.description, None, m.engine.glossary) for m in models]
    options = models[0].options()
    for host, works in {
        "Python": [model.translate for model in models],
        "Python, without the search": [lambda t, e=e: e.translate(t, options) for e in echoes],
    }.items():
        rounds = [
            [cpu(work, sentences)[1] / len(sentences) for work in works] for _ in range(ROUNDS)
        ]
        report(host, loads, list(zip(*rounds, strict=True)))


def in_node(paths: list[Path], sentences: list[str]) -> None:
    task = json.dumps({"paths": list(map(str, paths)), "sentences": sentences, "rounds": ROUNDS})
    command = ["node", "--input-type=module", "-e", _IN_NODE]
    printed = subprocess.check_output(command, input=task.encode(), cwd=WEB_SOURCES)
    report("JavaScript, without the search", *zip(*json.loads(printed), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model", help="one whose source language has spaces")
    parser.add_argument("sentences", type=Path, help="a file with one on each line")
    parser.add_argument("--keep", type=Path, help="a folder for the exported files")
    arguments = parser.parse_args()
    lines = arguments.sentences.read_text("utf-8").splitlines()
    with tempfile.TemporaryDirectory() as scratch:
        paths = [Path(arguments.keep or scratch, f"{size}.tflite").resolve() for size in SIZES]
        for size, path in zip(SIZES, paths, strict=True):
            tfs2s.export_tflite(arguments.model, path, glossary=entries(lines, size))
        header("Host", "Entries", "Opening, s", "A sentence, ms", "Against 10 entries")
        in_python(paths, lines[:SENTENCES])
        if shutil.which("node"):
            in_node(paths, lines[:SENTENCES])


if __name__ == "__main__":
    main()
