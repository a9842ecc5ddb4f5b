"""What comes out of an engine: the part that decodes single sentences."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple, Protocol

from tfs2s.options import SearchOptions
from tfs2s.vocabulary.special_ids import END

IMPOSSIBLE = -1e30  # the score of a place in a beam or an n-best list that holds nothing


class Status(IntEnum):
    """The `status` output of every export."""

    DONE = 0
    SOURCE_TOO_LONG = 1
    OUTPUT_CAPPED = 2
    NOT_UTF8 = 3


class Alignment(NamedTuple):
    """Where the model looked while it wrote a sentence.

    Attributes:
        source: The source's pieces, the end token included.
        target: The output's pieces, likewise.
        weights: [target, source]. Each row adds up to 1.
    """

    source: list[str]
    target: list[str]
    weights: list[list[float]]


class Hypothesis(NamedTuple):
    target: str
    score: float
    status: Status
    alignment: Alignment | None = None
    omission: float = 0.0  # from 0 to 1: how likely it is that part of the source was left out


class PairScore(NamedTuple):
    """How likely the model finds a given translation.

    Attributes:
        score: `log_probability / tokens ** alpha`.
        log_probability: That of the whole target, in nats.
        tokens: The target's length, its end token included.
    """

    score: float
    log_probability: float
    tokens: int


class SearchStep(NamedTuple):
    """One extension that a search kept.

    Attributes:
        place: Its place in the beam.
        parent: The place, in the step before, of the hypothesis that it extends.
        piece: What it adds.
        log_probability: That of the hypothesis so far.
    """

    place: int
    parent: int
    piece: str
    log_probability: float


class Engine(Protocol):
    def decode(self, sentences: Sequence[str], options: SearchOptions) -> list[list[Hypothesis]]:
        """Return each sentence's hypotheses, best first: at least one, at most `n_best`."""
        ...


def hypotheses(
    targets: Any, scores: Any, status: int, aligned: Any = None, omissions: Any = None
) -> list[Hypothesis]:
    """One sentence's outputs from any engine: `targets` as bytes, and a score for each.

    `aligned` holds both sides' pieces, the source's ids, and each target's ids and attention.
    """
    lacking = [0.0] * len(targets) if omissions is None else omissions.reshape(-1).tolist()
    return [
        Hypothesis(
            target.decode(),
            score,
            Status(status),
            aligned and _align(index, *aligned),
            lacking[index],
        )
        for index, (target, score) in enumerate(zip(targets, scores.tolist(), strict=False))
        if index == 0 or score > IMPOSSIBLE / 2
    ]


def _align(index: int, pieces: Any, source_ids: Any, target_ids: Any, attention: Any) -> Alignment:
    source, target = (
        [names[piece] for piece in through_end(ids.tolist())]
        for names, ids in zip(pieces, (source_ids, target_ids[index]), strict=True)
    )
    return Alignment(source, target, attention[index, : len(target), : len(source)].tolist())


def through_end(ids: list[int]) -> list[int]:
    return ids[: ids.index(END) + 1] if END in ids else ids
