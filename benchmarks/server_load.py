"""Load `tfs2s serve` on loopback with 32 clients, in turns with the same work in this process.

    python benchmarks/server_load.py zh-en SENTENCES [--savedmodel DIR/1]

With --savedmodel, it also holds that export to the Keras model and times it.
"""

import argparse
import contextlib
import functools
import http.client
import itertools
import json
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median, quantiles

import tfs2s
from tfs2s.server.limits import Limits

CLIENTS, BATCH, ROUNDS = 32, 32, 6
MOST_REQUESTS = 20_000  # from one client in one turn


@dataclass
class Turn:
    seconds: float = 0.0
    sentences: int = 0
    errors: int = 0
    wrong: int = 0
    latencies: list[float] = field(default_factory=list)

    @property
    def rate(self) -> float:
        return self.sentences / self.seconds


@contextlib.contextmanager
def server(model: str) -> Iterator[int]:
    command = [sys.executable, "-m", "tfs2s", "serve", model, "--name", "m", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            for line in process.stderr:
                if port := re.search(r"127\.0\.0\.1:(\d+)", line):
                    break
            else:
                sys.exit("the server did not start")
            yield int(port[1])
        finally:
            process.terminate()


def connect(port: int) -> contextlib.closing[http.client.HTTPConnection]:
    return contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60))


def load(port: int, expected: dict[str, str], clients: int, batch: int, seconds: float) -> Turn:
    """Each client draws its own sentences, so an answer meant for another is seen to be wrong."""
    sources, start = list(expected), time.perf_counter()

    def client(seed: int) -> Turn:
        turn, random = Turn(), Random(seed)
        with connect(port) as connection:
            while (sent := time.perf_counter()) < start + seconds:
                texts = random.choices(sources, k=batch)
                try:
                    body = json.dumps({"inputs": texts})
                    connection.request("POST", "/v1/models/m:predict", body)
                    targets = json.load(connection.getresponse())["outputs"]["target"]
                except OSError, http.client.HTTPException, ValueError, KeyError:
                    turn.errors += 1
                    break
                turn.latencies.append(time.perf_counter() - sent)
                turn.wrong += targets != [expected[text] for text in texts]
                turn.sentences += batch
                if len(turn.latencies) == MOST_REQUESTS:
                    break
        return turn

    with ThreadPoolExecutor(clients) as pool:
        turns = list(pool.map(client, range(clients)))
    return total(turns, time.perf_counter() - start)


def total(turns: list[Turn], seconds: float) -> Turn:
    counts = (sum(getattr(t, name) for t in turns) for name in ("sentences", "errors", "wrong"))
    return Turn(seconds, *counts, [each for turn in turns for each in turn.latencies])


def in_process(translator: tfs2s.Translator, sources: list[str], seconds: float) -> float:
    start, done = time.perf_counter(), 0
    while time.perf_counter() < start + seconds:
        done += len(translator.translate(sources))
    return done / (time.perf_counter() - start)


def megabytes(port: int) -> str:
    with connect(port) as connection:
        connection.request("GET", "/metrics")
        metrics = connection.getresponse().read().decode()
    found = re.search(r"^process_resident_memory_bytes (\S+)", metrics, re.MULTILINE)
    return f"{float(found[1]) / 1e6:.0f}" if found else "unknown"


def report(title: str, turn: Turn) -> None:
    centiles = quantiles(turn.latencies, n=100)
    print(
        f"{title}: {turn.rate:.0f} sentences/s; {len(turn.latencies)} requests in "
        f"{turn.seconds:.0f} s, {turn.errors} errors, {turn.wrong} wrong answers; "
        f"latency {1000 * centiles[49]:.1f} ms median, {1000 * centiles[98]:.1f} ms at 99%"
    )


def behind_the_largest_batch(port: int, sources: list[str], count: int) -> list[float]:
    """One sentence's latencies while another client's largest request is read, split and run."""
    room = Limits.max_body_bytes // count - 16
    endless = " ".join(sources).replace('"', "").replace("\\", "").encode()
    endless *= 1 + Limits.max_body_bytes // len(endless)
    starts = range(0, room * count, room)
    rows = [endless[start : start + room].decode(errors="ignore") for start in starts]
    body = json.dumps({"inputs": rows}, ensure_ascii=False).encode()
    latencies = []
    with connect(port) as large, connect(port) as small:
        large.request("POST", "/v1/models/m:predict", body)
        for text in itertools.islice(itertools.cycle(sources), 100):
            start = time.perf_counter()
            small.request("POST", "/v1/models/m:predict", json.dumps({"inputs": [text]}))
            json.load(small.getresponse())["outputs"]
            latencies.append(time.perf_counter() - start)
            time.sleep(0.03)
    return latencies


def measure_fairness(model: str, sources: list[str]) -> None:
    for title, rows in (("batch", Limits.max_batch), ("document", 1)):
        with server(model) as port:
            latencies = behind_the_largest_batch(port, sources, rows)
        print(
            f"One sentence beside the largest {title}: {1000 * median(latencies):.0f} ms median, "
            f"{1000 * max(latencies):.0f} ms at most"
        )


def measure_server(model: str, sources: list[str], seconds: float) -> bool:
    translator = tfs2s.load(model)
    expected = dict(zip(sources, translator.translate(sources), strict=True))
    with server(model) as port:
        load(port, expected, CLIENTS, BATCH, 1)
        rates, turns, memory = [], [], [megabytes(port)]
        for _ in range(ROUNDS):
            rates.append(in_process(translator, sources, seconds / ROUNDS / 2))
            turns.append(load(port, expected, CLIENTS, BATCH, seconds / ROUNDS))
            memory.append(megabytes(port))
        results = {
            f"{CLIENTS} clients, batches of {BATCH}": total(turns, sum(t.seconds for t in turns)),
            f"{CLIENTS} clients, one sentence": load(port, expected, CLIENTS, 1, seconds / 10),
            "1 client, one sentence": load(port, expected, 1, 1, seconds / 20),
        }
    print(f"In process: {median(rates):.0f} sentences/s")
    for title, turn in results.items():
        report(title, turn)
    ratios = [turn.rate / rate for turn, rate in zip(turns, rates, strict=True)]
    spread = f"{min(ratios):.0%} to {max(ratios):.0%} over {ROUNDS} rounds"
    print(f"Batched throughput, of that in process: {median(ratios):.0%} ({spread})")
    print(f"Server memory in MB, at the start and after each round: {', '.join(memory)}")
    return not any(turn.errors or turn.wrong for turn in results.values())


def measure_savedmodel(model: str, path: Path, sources: list[str]) -> bool:
    from tfs2s.export.savedmodel.engine import SavedModelEngine

    saved, keras = SavedModelEngine(path), tfs2s.load(model, runtime="tensorflow")
    options = keras.options(beam=saved.description.beam, alpha=saved.description.alpha)
    engines = {"SavedModel": saved, "Keras model": keras.engine}
    pairs = list(zip(*(each.decode(sources, options) for each in engines.values()), strict=True))
    same = sum(ours.target == theirs.target for (ours,), (theirs,) in pairs)
    gap = max(abs(ours.score - theirs.score) for (ours,), (theirs,) in pairs)
    print(f"SavedModel equals the Keras model on {same} of {len(pairs)}; scores within {gap:.1e}")
    engines["LiteRT on one thread"] = tfs2s.load(model, threads=1).engine
    for size, count in ((1, 100), (64, 10)):
        texts = itertools.cycle(sources)
        times: dict[str, list[float]] = {name: [] for name in engines}
        for batch in (list(itertools.islice(texts, size)) for _ in range(count)):
            for name, engine in engines.items():
                times[name].append(timed(functools.partial(engine.decode, batch, options)))
        medians = (f"{name} {1000 * median(each):.1f} ms" for name, each in times.items())
        print(f"A batch of {size}: {', '.join(medians)}")
    return same == len(pairs)


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model", help="a shipped name, a folder or a .tflite")
    parser.add_argument("sentences", type=Path, help="a file with one on each line")
    parser.add_argument("--seconds", type=float, default=60, help="of batched load; 0 skips it")
    parser.add_argument("--savedmodel", type=Path, help="a version folder exported from MODEL")
    arguments = parser.parse_args()
    if not 0 <= arguments.seconds <= 600:
        parser.error("--seconds must be from 0 to 600")
    sources = arguments.sentences.read_text("utf-8").removesuffix("\n").split("\n")
    measure_fairness(arguments.model, sources)
    sound = not arguments.seconds or measure_server(arguments.model, sources, arguments.seconds)
    if arguments.savedmodel:
        sound &= measure_savedmodel(arguments.model, arguments.savedmodel, sources)
    sys.exit(not sound)


if __name__ == "__main__":
    main()
