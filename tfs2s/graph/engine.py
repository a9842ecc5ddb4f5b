"""The engine that runs the graph in TensorFlow: any search, in batches, on any device."""

import functools
import itertools
import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import tensorflow as tf

from tfs2s.errors import ConfigError, InputError
from tfs2s.graph.snapshot import Snapshot
from tfs2s.graph.strings import StringGraph
from tfs2s.graph.translation import TranslationGraph
from tfs2s.hypotheses import IMPOSSIBLE, Hypothesis, PairScore, SearchStep, Status, hypotheses
from tfs2s.options import SearchOptions
from tfs2s.search.beam import choose_best
from tfs2s.search.loop import Choice
from tfs2s.storage.bundle import Bundle

_STRINGS = tf.TensorSpec([None], tf.string)
_ROWS = 320  # hypotheses that advance together
_MOST_CHARACTERS = 20_000  # in a batch, padding included
_IMPORTED_BY = os.getpid()


def require_unforked() -> None:
    """TensorFlow's threads do not come along in a fork, and it would wait for them for ever."""
    if os.getpid() != _IMPORTED_BY:
        raise ConfigError(
            "this needs TensorFlow, which cannot run after a fork: use the default search, "
            'or multiprocessing.get_context("spawn")'
        )


class TensorFlowEngine:
    """Runs the bundle's own model, in float32, with its weights as they are now."""

    def __init__(self, bundle: Bundle) -> None:
        self._graph = graph = TranslationGraph(bundle)
        self._snapshot = Snapshot(bundle.model)
        self._strings = StringGraph(graph)
        self._pieces = graph.vocabulary.pieces()
        self._translator = functools.lru_cache(maxsize=16)(self._trace_translator)
        self._scorer = functools.lru_cache(maxsize=4)(self._trace_scorer)

    def decode(self, sentences: Sequence[str], options: SearchOptions) -> list[list[Hypothesis]]:
        require_unforked()
        size = 1 if options.search == "exhaustive" else max(_ROWS // options.width, 1)
        results: list[list[Hypothesis]] = [[] for _ in sentences]
        for batch in _batches(list(map(len, sentences)), size):
            result = self._translator(options)(tf.constant([sentences[i] for i in batch]))
            targets, scores, status, source_ids, found, omissions = _to_numpy(result)
            for row, index in enumerate(batch):
                aligned = None
                if options.alignments:
                    aligned = (
                        self._pieces,
                        source_ids[row],
                        found.ids[row],
                        found.attention[0][row],
                    )
                lacking = omissions[0][row] if omissions else None
                results[index] = hypotheses(
                    targets[row], scores[row], status[row], aligned, lacking
                )
        return results

    def score(
        self, sources: Sequence[str], targets: Sequence[str], alpha: float
    ) -> list[PairScore]:
        require_unforked()
        scores = {}
        lengths = [len(s) + len(t) for s, t in zip(sources, targets, strict=True)]
        for batch in _batches(lengths, _ROWS // 4):
            sides = (tf.constant([side[index] for index in batch]) for side in (sources, targets))
            result = _to_numpy(self._scorer(alpha)(*sides))
            for row, index in enumerate(batch):
                if result["status"][row] != Status.DONE:
                    raise InputError(f"pair {index + 1} is longer than this model takes")
                scores[index] = PairScore(*(result[name][row].item() for name in PairScore._fields))
        return [scores[index] for index in range(len(sources))]

    def trace(self, sentence: str, options: SearchOptions) -> list[list[SearchStep]]:
        """The extensions that a beam search kept at each step."""
        require_unforked()
        source = self._graph.read(self._strings.source_bytes(tf.constant([sentence])))
        if not source.usable[0]:
            raise InputError("the sentence is empty, or longer than this model takes")
        steps: list[list[SearchStep]] = []

        def choose(
            probs: tf.Tensor, log_probs: tf.Tensor, finished: tf.Tensor, position: tf.Tensor
        ) -> Choice:
            choice = choose_best(probs, log_probs, finished, position)
            places = enumerate(zip(*(part[0].numpy().tolist() for part in choice), strict=True))
            steps.append(
                [
                    SearchStep(place, parent, self._pieces[1][piece], log_prob)
                    for place, (parent, piece, log_prob) in places
                    if log_prob > IMPOSSIBLE
                ]
            )
            return choice

        search = self._snapshot.bound(self._graph.searcher.search)
        search(source.ids[:, : int(source.lengths[0])], options, choose)
        return steps

    def _trace_translator(self, options: SearchOptions) -> Callable[[tf.Tensor], Any]:
        translate = self._snapshot.bound(
            functools.partial(self._strings.translate, options=options)
        )
        if options.search == "exhaustive":  # its shapes grow with every step
            return translate
        return tf.function(translate, autograph=False).get_concrete_function(_STRINGS)

    def _trace_scorer(self, alpha: float) -> Callable[..., Any]:
        score = self._snapshot.bound(functools.partial(self._strings.score, alpha=alpha))
        return tf.function(score, autograph=False).get_concrete_function(_STRINGS, _STRINGS)


def _batches(lengths: list[int], size: int) -> Iterator[list[int]]:
    """Indices, in batches of like length."""
    by_length = iter(sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True))
    for longest in by_length:
        room = min(size, _MOST_CHARACTERS // (lengths[longest] + 1))
        yield [longest, *itertools.islice(by_length, max(room - 1, 0))]


def _to_numpy(result: Any) -> Any:
    return tf.nest.map_structure(lambda tensor: tensor.numpy(), result)
