"""The training peer: JoeyNMT's Bahdanau LSTM on Multi30k, cut into our pieces."""

import json
import math
import re
import statistics
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from corpora import multi30k

import tfs2s
from tfs2s.corpus import read_pairs
from tfs2s.metrics import bleu

BATCH, TIMED_STEPS = 64, 24
_SIDE = {"level": "word", "max_length": 100, "voc_limit": 8000, "voc_min_freq": 1}
_RNN = {
    "type": "recurrent",
    "rnn_type": "lstm",
    "embeddings": {"embedding_dim": 256},
    "dropout": 0.2,
    "num_layers": 1,
}
_DECODER = {"hidden_size": 512, "attention": "bahdanau", "input_feeding": True}
_MODEL = {
    "encoder": _RNN | {"hidden_size": 256, "bidirectional": True},
    "decoder": _RNN | _DECODER | {"init_hidden": "bridge", "hidden_dropout": 0.2},
}


class Round(NamedTuple):
    seconds: float  # since the command's start
    bleu: float  # greedy, on the dev set


class Joey:
    def __init__(self, python: str, corpora: Path, home: Path) -> None:
        self._python, self._home = python, home
        data = tfs2s.prepare(multi30k(corpora, "train"))
        self._pieces = data.vocabulary.source
        parts = {part: list(read_pairs(multi30k(corpora, part))) for part in ("train", "dev")}
        for part, pairs in parts.items():
            for language, sentences in zip(("en", "de"), zip(*pairs, strict=True), strict=True):
                lines = map(" ".join, self._pieces.encode(list(sentences), out_type=str))
                (home / f"{part}.{language}").write_text("\n".join(lines) + "\n")
        self._epoch_steps = math.ceil(len(parts["train"]) / BATCH)
        self._references = [target for _, target in parts["dev"]]

    def rate(self) -> float:
        """Target tokens a second."""
        log = self._train(
            updates=TIMED_STEPS, logging_freq=TIMED_STEPS // 3, validation_freq=10 * TIMED_STEPS
        )
        rates = re.findall(r"Tokens per Sec: +(\d+)", log)[1:]  # the first holds its warm-up
        return statistics.mean(map(float, rates))

    def rounds(self, epochs: int) -> list[Round]:
        """Train for so many epochs, with a round on the dev set after each."""
        start = time.time()
        self._train(
            epochs=epochs, logging_freq=self._epoch_steps, validation_freq=self._epoch_steps
        )
        files = (self._home / "model").glob("[0-9]*.hyps")
        return sorted(Round(file.stat().st_mtime - start, self._bleu(file)) for file in files)

    def _bleu(self, outputs: Path) -> float:
        texts = [self._pieces.decode(line.split()) for line in outputs.read_text().splitlines()]
        return bleu(texts, self._references)

    def _train(self, **schedule: int) -> str:
        home = self._home
        config = {
            "name": "peer",
            "joeynmt_version": "2.3.0",
            "model_dir": str(home / "model"),
            "use_cuda": False,
            "data": {
                "train": str(home / "train"),
                "dev": str(home / "dev"),
                "dataset_type": "plain",
                "src": _SIDE | {"lang": "en"},
                "trg": _SIDE | {"lang": "de"},
            },
            "testing": {"beam_size": 1, "eval_metrics": ["bleu"], "batch_size": BATCH},
            "training": {
                "optimizer": "adam",
                "learning_rate": 0.001,
                "scheduling": "exponential",
                "decrease_factor": 0.95,  # by default, it halves the rate with every epoch
                "batch_size": BATCH,
                "batch_type": "sentence",
                "overwrite": True,
                **schedule,
            },
            "model": _MODEL,
        }
        (home / "peer.yaml").write_text(json.dumps(config))
        command = [self._python, "-m", "joeynmt", "train", home / "peer.yaml", "--skip-test"]
        log = subprocess.run(command, capture_output=True, text=True).stderr
        if "Tokens per Sec" not in log:
            raise SystemExit(log)
        return log
