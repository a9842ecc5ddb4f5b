"""Translation speed beside CTranslate2. `speed.py` runs these."""

import collections
import copy
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from corpora import captions, chats, tatoeba
from ctranslate2_peer import FIREFOX, OPUS_MT, Peer, Shape, build, same_size
from matrix_floor import floor_seconds
from timing import ALTERNATING, WARM, header, row, seconds

import tfs2s
from tfs2s.corpus import CorpusSource, read_pairs
from tfs2s.litert.session import Session, unpadded
from tfs2s.metrics import bleu
from tfs2s.storage.folder import locate
from tfs2s.timing import medians

PEER_SCRIPT = """
import sys
sys.modules.update(torch=None, transformers=None)  # which it would import only to convert models
import ctranslate2, sentencepiece
pieces = sentencepiece.SentencePieceProcessor(sys.argv[2])
model = ctranslate2.Translator(sys.argv[1], compute_type="int8")
source = pieces.encode(sys.argv[3], out_type=str)
found = model.translate_batch([source], beam_size=5, max_decoding_length=8)
print(pieces.decode(found[0].hypotheses[0]))
"""
MEMORY_SCRIPT = """
import sys, numpy as np
from ai_edge_litert.compiled_model import CompiledModel
from ai_edge_litert.environment import Environment
from ai_edge_litert.interpreter import Interpreter
from ai_edge_litert.options import CpuOptions, Options
def resident(): return int(open("/proc/self/statm").read().split()[1]) * 4096
environment = Environment.create(runtime_path="none")
before = resident()
if sys.argv[2] == "cache":
    options = Options(cpu_options=CpuOptions(num_threads=1, xnnpack_weight_cache_path=":memory"))
    model = CompiledModel.from_file(sys.argv[1], environment=environment, options=options)
    inputs, outputs = model.create_input_buffers(0), model.create_output_buffers(0)
    def translate(source): inputs[0].write(source); model.run_by_index(0, inputs, outputs)
else:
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
        bundle = tfs2s.load_model(name)
        self.vocabulary, self.same_size = bundle.vocabulary, same_size(bundle.model.config.model)
        self._scratch = scratch

        description = self.model.description
        self.pairs = tatoeba(corpora, "test", description)
        self.test = [sentence for sentence, _ in self.pairs]
        other = {"en": captions, "zh": chats}[description.source_language]
        self.other_domain = other(corpora, 160)
        flores = CorpusSource(
            (str(corpora / "general-zh/flores-devtest.tsv"),),
            swap=description.source_language != "en",
        )
        self.news = [text for text, _ in read_pairs(flores) if self.tokens(text) < 100][::10]
        self.many = [text for text, _ in tatoeba(corpora, "train", description)[:10_000]]

    def with_beam(self, beam: int) -> Race:
        other, path = copy.copy(self), self._scratch / f"{self.folder.name}-{beam}.tflite"
        tfs2s.export_tflite(self.name, path, beam=beam)
        other.model, other.session = tfs2s.load(path, threads=1), Session(path.read_bytes())
        return other

    def bare(self, text: str, signature: str = "translate") -> str:
        return unpadded(self.session.run(signature, text.encode())["target"]).decode()

    def tokens(self, text: str) -> int:
        return len(self.vocabulary.source.encode(text))

    def output_length(self, text: str, signature: str = "translate") -> int:
        """With the end token, for which the peer too would have to take a step."""
        return len(self.vocabulary.target_ids([self.bare(text, signature)])[0])

    def peer_folder(self, shape: Shape) -> Path:
        path = self._scratch / "-".join(map(str, (self.folder.name, *shape)))
        if not path.exists():
            build(shape, self.vocabulary.pieces()[0], path)
        return path

    def peer(self, shape: Shape, **threading: int) -> Peer:
        return Peer(self.peer_folder(shape), self.folder / "source.model", **threading)

    def against(self, shape: Shape, texts: list[str], beam: int) -> list[str]:
        """For the bare file, then Python: our time, and the peer's over it in both orders."""
        peer, signature = self.peer(shape), "translate" if beam > 1 else "greedy"
        lengths = {text: self.output_length(text, signature) for text in texts}
        options, cells = {} if beam > 1 else {"beam": 1}, []
        for ours in (
            lambda text: self.bare(text, signature),
            lambda text: self.model.translate(text, **options),
        ):
            both = {"peer": lambda text: peer.translate(text, lengths[text], beam), "ours": ours}
            times = [medians(both, texts, turn) for turn in (WARM, ALTERNATING)]
            cells += [
                f"{1e3 * times[0]['ours']:.2f}",
                *(f"{t['peer'] / t['ours']:.1f}" for t in times),
            ]
        return cells

    def texts(self) -> dict[str, list[str]]:
        return {
            "everyday": self.test[:400],
            "up to 6 tokens": [text for text in self.test if self.tokens(text) <= 6][:200],
            "another domain": [t for t in self.other_domain if self.tokens(t) < 100],
            "news": self.news,
        }


COLUMNS = ("File, ms", "× warm", "× alternating", "Python, ms", "× warm", "× alternating")


def one_sentence(races: list[Race]) -> None:
    header("Against our size", "Beam", *COLUMNS)
    for race in races:
        cases = [(label, texts, 5) for label, texts in race.texts().items()]
        for label, texts, beam in [*cases, ("everyday", race.test[:400], 1)]:
            row(f"{race.folder.name}, {label}", beam, *race.against(race.same_size, texts, beam))


def narrower_beam(races: list[Race]) -> None:
    """Many of XNNPACK's int8 kernels take four rows at a time, so a fifth costs as much as four."""
    header("Against our size", "Beam", *COLUMNS, "BLEU", "With beam 5")
    for race in races:
        narrow, (sources, references) = race.with_beam(4), zip(*race.pairs, strict=True)
        scores = (
            f"{bleu(each.model.translate(sources), references):.2f}" for each in (narrow, race)
        )
        cells = narrow.against(race.same_size, race.test[:400], 4)
        row(f"{race.folder.name}, everyday", 4, *cells, *scores)


def larger_peers(races: list[Race]) -> None:
    header("Against the shape of", "Beam", *COLUMNS)
    for name, shape, beam in (("OPUS-MT", OPUS_MT, 5), ("Firefox", FIREFOX, 1)):
        for race in races:
            for label, texts in (("everyday", race.test[:60]), ("news", race.news[:20])):
                row(f"{name}: {race.folder.name}, {label}", beam, *race.against(shape, texts, beam))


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
        settings = [(race.peer(race.same_size, **t), b) for t in threadings for b in (8, 32, 64)]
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
    header(
        "Cold start",
        "Command",
        "Peer's script",
        "File, MB",
        "Added when loaded, MB",
        "With the weight cache",
    )
    for race in races:
        ours = ["-m", "tfs2s", "translate", race.name, race.test[0]]
        theirs = [
            "-c",
            PEER_SCRIPT,
            race.peer_folder(race.same_size),
            race.folder / "source.model",
            race.test[0],
        ]
        runs = [(process(ours), process(theirs)) for _ in range(9)]
        sides = (
            map(statistics.median, zip(*side, strict=True)) for side in zip(*runs, strict=True)
        )
        file = race.folder / "model.tflite"
        measure = [sys.executable, "-c", MEMORY_SCRIPT, file]
        added = (
            subprocess.run([*measure, way], capture_output=True, check=True).stdout
            for way in ("plain", "cache")
        )
        cells = ("{:.2f} s, {:.0f} MB".format(*side) for side in sides)
        row(
            race.folder.name,
            *cells,
            f"{file.stat().st_size / 1e6:.2f}",
            *(f"{float(each):.0f}" for each in added),
        )


def other_work(races: list[Race]) -> None:
    header(
        "ms a sentence",
        "Plain",
        "Matrix products alone",
        "Greedy",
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
                "greedy": lambda text, r=race: r.model.translate(text, beam=1),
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
