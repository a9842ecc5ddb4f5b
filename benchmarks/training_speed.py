"""Training speed on Multi30k beside JoeyNMT's Bahdanau LSTM. `speed.py` runs these."""

import collections
import csv
import functools
import json
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import tensorflow as tf
from corpora import multi30k
from timing import header, row, seconds

import tfs2s
from tfs2s.corpus import CorpusSource, read_pairs
from tfs2s.data.hardware import keep_freed_memory, prefer_onednn
from tfs2s.metrics import bleu

GOAL, PEER_EPOCHS = 38.5, 16  # a dev BLEU, and what JoeyNMT needs for it
QUICK = Path(__file__).parents[1] / "recipes/multi30k-quick.toml"
# The command, with a line when its first step ends.
TIMED_COMMAND = """
import sys
from tfs2s.cli.main import main
from tfs2s.training.pacing import Pacer
end_step = Pacer.end_step
def announce(pacer):
    print("Stepped", file=sys.stderr, flush=True)
    Pacer.end_step = end_step
    end_step(pacer)
Pacer.end_step = announce
sys.exit(main())
"""
STEPS = 24
MODELS = {
    "default, 3+2 blocks": (None, {"model.encoder_layers": 3, "model.decoder_layers": 2}),
    "default, 2+1 blocks": (None, {"model.encoder_layers": 2, "model.decoder_layers": 1}),
    **{preset: (preset, {}) for preset in ("tiny", "vanilla", "context", "bahdanau", "luong")},
    "luong, teacher forcing 0.5": ("luong", {"training.teacher_forcing": 0.5}),
}


def our_rate(corpus: CorpusSource, preset: str | None, settings: dict) -> float:
    """On the batches of the commonest shape, whose padding is typical, once it has compiled."""
    data = tfs2s.prepare(corpus, preset, {"training.epochs": 15, "data.augment": False} | settings)
    shapes = collections.Counter(tuple(target.shape) for _, target in data.train)
    commonest = max(shapes, key=shapes.get)
    batches = data.train.filter(lambda _, target: tf.reduce_all(tf.shape(target) == commonest))
    batches = batches.take(STEPS).cache()
    tokens = sum(np.count_nonzero(target) for _, target in batches)
    model = tfs2s.Seq2Seq(data.config, dtype=data.config.training.precision)
    model.compile(model.recipe_optimizer(1e-3, use_ema=True))
    fit = functools.partial(model.fit, shuffle=False, verbose=0)
    fit(batches.take(1))
    return tokens / seconds(fit, batches)


def write_peer(corpus: CorpusSource, home: Path) -> float:
    """Give the peer our pieces; return the target tokens in an epoch."""
    data = tfs2s.prepare(corpus)
    vocabulary, pairs = data.vocabulary, list(read_pairs(corpus))
    for language, sentences in zip(("en", "de"), zip(*pairs, strict=True), strict=True):
        lines = [
            " ".join(p) + "\n" for p in vocabulary.source.encode(list(sentences), out_type=str)
        ]
        (home / f"train.{language}").write_text("".join(lines))
        (home / f"dev.{language}").write_text("".join(lines[:2]))
    side = {"level": "word", "max_length": 100, "voc_limit": 8000, "voc_min_freq": 1}
    rnn = {"type": "recurrent", "rnn_type": "lstm", "embeddings": {"embedding_dim": 256}}
    rnn |= {"dropout": 0.2, "num_layers": 1}
    decoder = {"hidden_size": 512, "attention": "bahdanau", "input_feeding": True}
    config = {
        "name": "peer",
        "joeynmt_version": "2.3.0",
        "model_dir": str(home / "model"),
        "use_cuda": False,
        "data": {
            "train": str(home / "train"),
            "dev": str(home / "dev"),
            "dataset_type": "plain",
            "src": side | {"lang": "en"},
            "trg": side | {"lang": "de"},
        },
        "testing": {"beam_size": 1, "eval_metrics": ["bleu"]},
        "training": {
            "optimizer": "adam",
            "learning_rate": 0.001,
            "scheduling": "exponential",
            "batch_size": 64,
            "batch_type": "sentence",
            "updates": STEPS,
            "logging_freq": STEPS // 3,
            "validation_freq": 10 * STEPS,
            "overwrite": True,
        },
        "model": {
            "encoder": rnn | {"hidden_size": 256, "bidirectional": True},
            "decoder": rnn | decoder | {"init_hidden": "bridge", "hidden_dropout": 0.2},
        },
    }
    (home / "peer.yaml").write_text(json.dumps(config))
    return data.target_tokens


def peer_rate(python: str, home: Path) -> float:
    command = [python, "-m", "joeynmt", "train", str(home / "peer.yaml"), "--skip-test"]
    log = subprocess.run(command, capture_output=True, text=True).stderr
    rates = re.findall(r"Tokens per Sec: +(\d+)", log)[1:]  # the first holds its warm-up
    if not rates:
        raise SystemExit(log)
    return statistics.mean(map(float, rates))


def rates(joey: str, corpora: Path, scratch: Path) -> None:
    """The peer runs before, between and after our models."""
    corpus, theirs, ours = multi30k(corpora, "train"), [], {}
    keep_freed_memory()  # as `train` does
    prefer_onednn()
    write_peer(corpus, scratch)
    for index, (name, (preset, settings)) in enumerate(MODELS.items()):
        if index % 4 == 0:
            theirs.append(peer_rate(joey, scratch))
        ours[name] = our_rate(corpus, preset, settings)
    peer = statistics.median([*theirs, peer_rate(joey, scratch)])
    header("Model", "Tokens/s", "× JoeyNMT")
    for name, rate in {"JoeyNMT": peer, **ours}.items():
        row(name, f"{rate:,.0f}", f"{rate / peer:.1f}")


def time_to_score(joey: str, corpora: Path, scratch: Path) -> None:
    """From the command's start to the first round whose greedy dev BLEU reaches the goal."""
    tokens, out = write_peer(multi30k(corpora, "train"), scratch), scratch / "quick"
    command = [sys.executable, "-c", TIMED_COMMAND, "train", QUICK, "--out", out]
    command += ["--train", *multi30k(corpora, "train").paths]
    command += ["--dev", *multi30k(corpora, "dev").paths]
    before, start, rounds, marks = peer_rate(joey, scratch), time.perf_counter(), [], {}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as training:
        for line in training.stderr:
            marks[line.partition(" ")[0].strip()] = now = time.perf_counter() - start
            rounds += [now] * line.startswith("epoch")
    peer = PEER_EPOCHS * tokens / statistics.mean([before, peer_rate(joey, scratch)])
    with (out / "run/history.csv").open() as history:
        scores = [float(each["dev_bleu"]) for each in csv.DictReader(history)]
    passed = [pair for pair in zip(rounds, scores, strict=True) if pair[1] >= GOAL]
    taken, score = passed[0] if passed else (rounds[-1], max(scores))

    sources, references = zip(*read_pairs(multi30k(corpora, "dev")), strict=True)
    with_beam = bleu(tfs2s.load(out).translate(sources), references)

    header("Greedy", "Beam 5, at the end", "Minutes", "JoeyNMT", "×", "First step, s", "Export, s")
    cells = [score, with_beam, taken / 60, peer / 60, peer / taken]
    row(*(f"{x:.1f}" for x in (*cells, marks["Stepped"], marks["Wrote"] - marks["Exporting"])))
    if not passed:
        print(f"\nGreedy search never reached {GOAL}: the times are those of the whole run.")
