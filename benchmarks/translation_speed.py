"""Translation speed beside CTranslate2. `speed.py` runs these."""

import collections
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from corpora import tatoeba
from ctranslate2_peer import SHAPES, Peer, build
from matrix_floor import floor_seconds
from timing import header, medians, row, seconds

import tfs2s
from tfs2s.corpus import CorpusSource, read_pairs
from tfs2s.litert.session import Session, unpadded
from tfs2s.storage.folder import locate

MAIN_PEER = "3+3x256"
PEER_SCRIPT = """
import sys, ctranslate2, sentencepiece
pieces = sentencepiece.SentencePieceProcessor(sys.argv[2])
model = ctranslate2.Translator(sys.argv[1], compute_type="int8")
source = pieces.encode(sys.argv[3], out_type=str)
found = model.translate_batch([source], beam_size=5, max_decoding_length=8)
print(pieces.decode(found[0].hypotheses[0]))
"""
MEMORY_SCRIPT = """
import sys, numpy as np
from ai_edge_litert.interpreter import Interpreter
def resident(): return int(open("/proc/self/statm").read().split()[1]) * 4096
before = resident()
translate = Interpreter(sys.argv[1], num_threads=1).get_signature_runner("translate")
for words in (3, 30, 90):
    translate(source=np.pad(np.int32(list(b"it is " * (words // 2))), (0, 512))[:512])
print((resident() - before) / 1e6)
"""


class Race:
    """One of our models, with its peers and its texts."""

    def __init__(self, name: str, corpora: Path, scratch: Path) -> None:
        self.name, self.folder = name, locate(name)
        self.model = tfs2s.load(name, threads=1)
        self.session = Session((self.folder / "model.tflite").read_bytes())
        self.vocabulary = tfs2s.load_model(name).vocabulary
        self.peers = {shape: scratch / f"{self.folder.name}-{shape}" for shape in SHAPES}
        for shape, path in self.peers.items():
            build(shape, self.vocabulary.pieces()[0], path)

        description = self.model.description
        self.pairs = tatoeba(corpora, "test", description)
        self.test = [sentence for sentence, _ in self.pairs]
        other = {
            "en": CorpusSource((str(corpora / "multi30k-raw/train.en.gz"),) * 2),
            "zh": CorpusSource((str(corpora / "kdconv/train.jsonl"),), columns=("prompt", "reply")),
        }[description.source_language]
        self.other_domain = [text for text, _ in itertools.islice(read_pairs(other), 10_000)]
        self.many = [text for text, _ in tatoeba(corpora, "train", description)[:10_000]]

    def bare(self, text: str, signature: str = "translate") -> str:
        return unpadded(self.session.run(signature, text.encode())["target"]).decode()

    def tokens(self, text: str) -> int:
        return len(self.vocabulary.source.encode(text))

    def output_length(self, text: str, signature: str = "translate") -> int:
        """With the end token, for which the peer too would have to take a step."""
        return len(self.vocabulary.target_ids([self.bare(text, signature)])[0])

    def peer(self, shape: str, **threading: int) -> Peer:
        return Peer(self.peers[shape], self.folder / "source.model", **threading)

    def texts(self) -> dict[str, list[str]]:
        joined = (" ".join(self.test[i : i + 12]) for i in range(0, 960, 8))
        pieces = self.vocabulary.source
        return {
            "test sentences": self.test,
            "up to 6 tokens": [text for text in self.test if self.tokens(text) <= 6],
            "50 tokens": [pieces.decode(pieces.encode(text)[:50]) for text in joined],
            "another domain": [t for t in self.other_domain[:300] if self.tokens(t) < 100],
        }


def one_sentence(races: list[Race]) -> None:
    header(
        "One sentence, one thread",
        "Beam",
        "File, ms",
        *(f"× {s}" for s in SHAPES),
        "Python, ms",
        f"× {MAIN_PEER}",
    )
    for race in races:
        peers = {shape: race.peer(shape) for shape in SHAPES}
        cases = [(label, texts, 5) for label, texts in race.texts().items()]
        for label, texts, beam in [*cases, ("test sentences", race.test, 1)]:
            signature = "translate" if beam > 1 else "greedy"
            lengths = {text: race.output_length(text, signature) for text in texts}
            contenders = {
                shape: lambda text, p=peer, n=lengths, b=beam: p.translate(text, n[text], b)
                for shape, peer in peers.items()
            }
            contenders["file"] = lambda text, r=race, s=signature: r.bare(text, s)
            options = {} if beam > 1 else {"beam": 1}
            contenders["python"] = lambda text, r=race, o=options: r.model.translate(text, **o)
            t = medians(contenders, texts)
            ratios = (f"{t[shape] / t['file']:.1f}" for shape in SHAPES)
            python = f"{1e3 * t['python']:.2f}", f"{t[MAIN_PEER] / t['python']:.1f}"
            row(f"{race.folder.name}, {label}", beam, f"{1e3 * t['file']:.2f}", *ratios, *python)


def bulk(races: list[Race]) -> None:
    header("10,000 lines, two cores", "Best peer, s", "Python, s", "×", "Command, s", "×")
    for race in races:
        by_length = collections.defaultdict(list)
        for text in race.many:
            by_length[race.output_length(text)].append(text)

        def run_peer(peer: Peer, batch: int, share: int = 1, groups: dict = by_length) -> None:
            pending = [peer.start(texts[::share], n, 5, batch) for n, texts in groups.items()]
            for result in itertools.chain.from_iterable(pending):
                peer.pieces.decode(result.result().hypotheses[0])

        threadings = ({"replicas": 2}, {"threads": 2})
        settings = [(race.peer(MAIN_PEER, **t), b) for t in threadings for b in (8, 32, 64)]
        best = min(settings, key=lambda setting: seconds(run_peer, *setting, 10))
        model, command = tfs2s.load(race.name), ["-m", "tfs2s", "translate", race.name]
        turns = [
            (
                seconds(run_peer, *best),
                seconds(model.translate, race.many),
                process(command, "\n".join(race.many))[0],
            )
            for _ in range(3)
        ]
        peer, python, command = map(statistics.median, zip(*turns, strict=True))
        cells = (f"{x:.1f}" for x in (peer, python, peer / python, command, peer / command))
        row(race.folder.name, *cells)


def process(arguments: list, text: str = "") -> tuple[float, float]:
    """Wall seconds and peak megabytes of a Python process, as GNU time sees them."""
    command = ["time", "-f", "%M", sys.executable, *map(str, arguments)]
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    start = time.perf_counter()
    done = subprocess.run(
        command, input=text.encode(), capture_output=True, check=True, env=environment
    )
    return time.perf_counter() - start, int(done.stderr.split()[-1]) * 1024 / 1e6


def cold_start(races: list[Race]) -> None:
    header("Cold start", "Command", "Peer's script", "File, MB", "Added when loaded, MB")
    for race in races:
        ours = ["-m", "tfs2s", "translate", race.name, race.test[0]]
        theirs = [
            "-c",
            PEER_SCRIPT,
            race.peers[MAIN_PEER],
            race.folder / "source.model",
            race.test[0],
        ]
        runs = [(process(ours), process(theirs)) for _ in range(9)]
        sides = (
            map(statistics.median, zip(*side, strict=True)) for side in zip(*runs, strict=True)
        )
        file = race.folder / "model.tflite"
        added = subprocess.run(
            [sys.executable, "-c", MEMORY_SCRIPT, file], capture_output=True, check=True
        )
        cells = ("{:.2f} s, {:.0f} MB".format(*side) for side in sides)
        row(
            race.folder.name,
            *cells,
            f"{file.stat().st_size / 1e6:.2f}",
            f"{float(added.stdout):.0f}",
        )


def other_work(races: list[Race]) -> None:
    header(
        "ms a sentence",
        "Plain",
        "Matrix products alone",
        "5-best",
        "Alignments",
        "Glossary of 10,000",
        "TensorFlow, batched",
        "`score`",
        "`evaluate`",
    )
    for race in races:
        terms = {f"term{index}": "x" for index in range(10_000)}
        with_glossary = tfs2s.load(race.name, threads=1, glossary=terms)
        single = medians(
            {
                "plain": race.model.translate,
                "n-best": lambda text, r=race: r.model.results(text, n_best=5),
                "alignments": lambda text, r=race: r.model.results(text, alignments=True),
                "glossary": with_glossary.translate,
            },
            race.test[:400],
        )
        source, target = (
            statistics.median(map(f, race.test[:400])) for f in (race.tokens, race.output_length)
        )
        floor = floor_seconds(race.folder, source + 1, target)
        batched = tfs2s.load(race.name, runtime="tensorflow")
        works = (
            batched.translate,
            lambda _, b=batched, r=race: b.score(*zip(*r.pairs, strict=True)),
        )
        totals = [min(seconds(work, race.test) for _ in range(2)) for work in works]
        with tempfile.NamedTemporaryFile("w", suffix=".tsv") as table:
            print(*map("\t".join, race.pairs), sep="\n", file=table, flush=True)
            totals.append(process(["-m", "tfs2s", "evaluate", race.name, table.name])[0])
        plain, *others = single.values()
        cells = [plain, floor, *others, *(total / len(race.test) for total in totals)]
        row(race.folder.name, *(f"{1e3 * cell:.2f}" for cell in cells))
