"""Training speed on Multi30k beside JoeyNMT's Bahdanau LSTM. `speed.py` runs these."""

import collections
import csv
import functools
import math
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import tensorflow as tf
from corpora import multi30k
from joeynmt_peer import TIMED_STEPS, Joey, Round
from timing import header, row, seconds

import tfs2s
from tfs2s.corpus import CorpusSource
from tfs2s.data.hardware import keep_freed_memory, prefer_onednn

PEER_EPOCHS = 16  # that JoeyNMT takes to its best dev BLEU
QUICK = Path(__file__).parents[1] / "recipes/multi30k-quick.toml"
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
    batches = batches.take(TIMED_STEPS).cache()
    tokens = sum(np.count_nonzero(target) for _, target in batches)
    model = tfs2s.Seq2Seq(data.config, dtype=data.config.training.precision)
    model.compile(model.recipe_optimizer(1e-3, use_ema=True))
    fit = functools.partial(model.fit, shuffle=False, verbose=0)
    fit(batches.take(1))
    return tokens / seconds(fit, batches)


def rates(joey: str, corpora: Path, scratch: Path) -> None:
    """The peer runs before, between and after our models."""
    corpus, theirs, ours = multi30k(corpora, "train"), [], {}
    keep_freed_memory()  # as `train` does
    prefer_onednn()
    other = Joey(joey, corpora, scratch)
    for index, (name, (preset, settings)) in enumerate(MODELS.items()):
        if index % 4 == 0:
            theirs.append(other.rate())
        ours[name] = our_rate(corpus, preset, settings)
    peer = statistics.median([*theirs, other.rate()])
    header("Model", "Tokens/s", "× JoeyNMT")
    for name, rate in {"JoeyNMT": peer, **ours}.items():
        row(name, f"{rate:,.0f}", f"{rate / peer:.1f}")


def our_rounds(corpora: Path, out: Path) -> list[Round]:
    command = [sys.executable, "-m", "tfs2s", "train", QUICK, "--out", out]
    command += ["--train", *multi30k(corpora, "train").paths]
    command += ["--dev", *multi30k(corpora, "dev").paths]
    start = time.perf_counter()
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as training:
        ends = [time.perf_counter() - start for line in training.stderr if _ends_a_round(line)]
    with (out / "run/history.csv").open() as history:
        scores = [float(each["dev_bleu"]) for each in csv.DictReader(history)]
    return list(map(Round, ends, scores, strict=True))


def _ends_a_round(line: str) -> bool:
    return line.startswith("epoch") and "dev BLEU" in line


def time_to_score(joey: str, corpora: Path, scratch: Path, peer_epochs: int) -> None:
    """For each epoch of the peer, when our greedy dev BLEU first reached its best so far."""
    ours = our_rounds(corpora, scratch / "quick")
    header("Our epoch", "Minutes", "BLEU")
    for epoch, each in enumerate(ours, start=1):
        row(epoch, f"{each.seconds / 60:.1f}", f"{each.bleu:.1f}")

    header("JoeyNMT's epoch", "Minutes", "BLEU", "Our minutes to pass it", "×")
    best = 0.0
    for epoch, theirs in enumerate(Joey(joey, corpora, scratch).rounds(peer_epochs), start=1):
        if theirs.bleu > best:
            best = theirs.bleu
            taken = next((each.seconds for each in ours if each.bleu >= best), math.inf)
            cells = theirs.seconds / 60, best, taken / 60, theirs.seconds / taken
            row(epoch, *(f"{cell:.1f}" for cell in cells))
