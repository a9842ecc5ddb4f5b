"""Holding an exported file to SentencePiece and to the Keras model."""

import itertools
from collections.abc import Sequence

import numpy as np
import tensorflow as tf

from tfs2s.errors import ExportError
from tfs2s.export.probes import probes
from tfs2s.hypotheses import Status, through_end
from tfs2s.litert.session import Session, unpadded
from tfs2s.options import SearchOptions
from tfs2s.storage.bundle import Bundle
from tfs2s.vocabulary.special_ids import FIRST_PIECE, PAD

_PROBES_A_FRAME = 3
# How far a file's log-probability may be from the model's, in nats a token.
_FLOAT_TOLERANCE, _INT8_TOLERANCE = 1e-3, 0.15


def check_tflite(
    content: bytes, bundle: Bundle, options: SearchOptions, frames: Sequence[int], int8: bool
) -> None:
    """Run every signature in every frame. The model rescores the very ids that the file found."""
    session, tolerance = Session(content), _INT8_TOLERANCE if int8 else _FLOAT_TOLERANCE
    spans = itertools.pairwise([0, *frames])
    lengths = [max(low + (high - low) // 4, 1) for low, high in spans] * _PROBES_A_FRAME
    sources, targets, claims = [], [], []
    for text in probes(bundle, lengths):
        (source,) = bundle.vocabulary.source_ids([text])
        listed = session.run("n_best", text.encode())
        if len(source) == 1 or len(source) > frames[-1]:
            continue
        read = [index for index in listed["source_ids"].tolist() if index != PAD]
        _require(np.isclose(_piece_score(bundle, read), _piece_score(bundle, source)), "tokenizer")
        best = session.run("translate", text.encode())
        # The whole beam searches for longer, so it may find better.
        place = np.abs(listed["score"] - best["score"]).argmin()
        _require(unpadded(best["target"]) == unpadded(listed["target"][place]), "signatures")
        _require(np.isclose(best["score"][0], listed["score"][place], atol=1e-4), "signatures")
        greedy = session.run("greedy", text.encode())
        _require(np.isfinite(greedy["score"][0]) and greedy["score"][0] <= 0, "greedy search")
        if "alignments" in session.signatures:
            first_step = session.run("alignments", text.encode())["attention"][0, 0]
            _require(np.isclose(first_step[: len(read)].sum(), 1, atol=1e-3), "alignments")

        target = through_end(listed["target_ids"][place].tolist())
        if listed["status"][0] == Status.OUTPUT_CAPPED:
            target = target[: bundle.profile.output_cap(len(read))]
        elif min(target[:-1], default=FIRST_PIECE) >= FIRST_PIECE:
            spelled = bundle.vocabulary.target.decode(target).lstrip(" ")
            _require(unpadded(best["target"]).decode() == spelled, "detokenizer")
        sources.append(read)
        targets.append(target)
        claims.append(best["score"][0] * len(target) ** options.alpha)

    _require(bool(claims), "tokenizer")
    errors = np.abs(_log_probabilities(bundle, sources, targets) - claims) / list(map(len, targets))
    advice = ": try float32" if int8 else ""
    _require(errors.max() <= tolerance, f"scores (by {errors.max():.3g} nats a token){advice}")


def _piece_score(bundle: Bundle, ids: list[int]) -> float:
    return sum(bundle.vocabulary.source.get_score(ids))


def _log_probabilities(
    bundle: Bundle, sources: list[list[int]], targets: list[list[int]]
) -> np.ndarray:
    source, target = (tf.ragged.constant(side).to_tensor(PAD) for side in (sources, targets))
    logits = bundle.model((source, target))
    losses = tf.nn.sparse_softmax_cross_entropy_with_logits(target, logits).numpy()
    return -np.array([row[: len(ids)].sum() for row, ids in zip(losses, targets, strict=True)])


def _require(agrees: object, part: str) -> None:
    if not agrees:
        raise ExportError(f"the exported file disagrees with the model in its {part}")
