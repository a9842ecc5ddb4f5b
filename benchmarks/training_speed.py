"""Training rates beside JoeyNMT's Bahdanau LSTM, in target tokens a second.

    python benchmarks/training_speed.py MULTI30K_TOK JOEY_PYTHON

JOEY_PYTHON is the interpreter of an environment with JoeyNMT 2.3.0 (see docs/speed.md). The peer
gets the same pieces, and runs before, between and after our models.
"""

import argparse
import json
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

import tfs2s
from tfs2s.corpus import CorpusSource, read_pairs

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
    by_shape = {}
    for batch in data.train:
        by_shape.setdefault(tuple(batch[1].shape), []).append(batch)
    batches = max(by_shape.values(), key=len)[:STEPS]
    model = tfs2s.Seq2Seq(data.config, dtype=data.config.training.precision)
    model.compile(model.recipe_optimizer(1e-3, use_ema=True))
    model.train_on_batch(*batches[0])
    start = time.perf_counter()
    for batch in batches:
        model.train_on_batch(*batch)
    return sum(np.count_nonzero(target) for _, target in batches) / (time.perf_counter() - start)


def write_peer(corpus: CorpusSource, home: Path) -> None:
    vocabulary, pairs = tfs2s.prepare(corpus).vocabulary, list(read_pairs(corpus))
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


def peer_rate(python: str, home: Path) -> float:
    command = [python, "-m", "joeynmt", "train", str(home / "peer.yaml"), "--skip-test"]
    log = subprocess.run(command, capture_output=True, text=True).stderr
    rates = re.findall(r"Tokens per Sec: +(\d+)", log)[1:]  # the first holds its warm-up
    if not rates:
        raise SystemExit(log)
    return statistics.mean(map(float, rates))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("joey_python")
    arguments = parser.parse_args()
    corpus = CorpusSource(tuple(str(arguments.corpus / f"train.{side}") for side in ("en", "de")))
    with tempfile.TemporaryDirectory() as scratch:
        write_peer(corpus, Path(scratch))
        theirs, ours = [], {}
        for index, (name, (preset, settings)) in enumerate(MODELS.items()):
            if index % 4 == 0:
                theirs.append(peer_rate(arguments.joey_python, Path(scratch)))
            ours[name] = our_rate(corpus, preset, settings)
        theirs.append(peer_rate(arguments.joey_python, Path(scratch)))
    peer = statistics.median(theirs)
    print(f"| Model | Tokens/s | × JoeyNMT |\n|---|---|---|\n| JoeyNMT | {peer:,.0f} | 1 |")
    for name, rate in ours.items():
        print(f"| {name} | {rate:,.0f} | {rate / peer:.1f} |")


if __name__ == "__main__":
    main()
