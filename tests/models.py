"""Small models with random weights, and the command line, for tests."""

import subprocess
import sys
from pathlib import Path

import numpy as np

from tfs2s.config import Config

ROOT = Path(__file__).parents[1]
FORMAT_1 = ROOT / "tests" / "stored" / "format-1"
CLASSIC = ("vanilla", "context", "bahdanau", "luong")
SMALL = {"model.units": 8, "model.embedding_size": 8, "model.dropout": 0.0}


def random_model(preset="default", settings=None, sizes=(30, 20), spread=0.4):
    from tfs2s import Seq2Seq

    vocabulary = {"model.source_vocabulary": sizes[0], "model.target_vocabulary": sizes[1]}
    model = Seq2Seq(Config.load(preset, {**SMALL, **vocabulary, **(settings or {})}))
    random = np.random.default_rng(0)
    for weight in model.trainable_weights:
        weight.assign(random.normal(0, spread, weight.shape))
    return model


def random_ids(lengths, size, seed=0):
    """Rows of these lengths, each with its end token, padded with zeros."""
    ids = np.random.default_rng(seed).integers(4, size, (len(lengths), max(lengths)))
    for row, length in zip(ids, lengths, strict=True):
        row[length - 1], row[length:] = 3, 0
    return ids.astype("int32")


def command(*arguments):
    return [sys.executable, "-m", "tfs2s", *map(str, arguments)]


def run(*arguments, stdin=b""):
    done = subprocess.run(command(*arguments), input=stdin, capture_output=True)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def write_pairs(path, pairs):
    path.write_text("".join(f"{source}\t{target}\n" for source, target in pairs), encoding="utf-8")
    return path
