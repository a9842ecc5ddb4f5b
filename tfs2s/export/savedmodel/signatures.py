"""The signatures of a SavedModel. Inputs are string[batch], and outputs have the batch first."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import tensorflow as tf

from tfs2s.export.savedmodel.phrases import PhraseTable
from tfs2s.graph.snapshot import Snapshot
from tfs2s.graph.strings import StringGraph
from tfs2s.graph.translation import Translated
from tfs2s.hypotheses import IMPOSSIBLE, Status
from tfs2s.options import SearchOptions

Outputs = dict[str, tf.Tensor]


def trace_signatures(
    strings: StringGraph, options: SearchOptions, snapshot: Snapshot, phrases: PhraseTable | None
) -> dict[str, Any]:
    whole_beam = replace(options, n_best=options.beam)

    def listed(result: Translated) -> Outputs:
        omission = {"omission": result.omissions[0]} if result.omissions else {}
        return {"target": result.targets, "score": result.scores, **omission}

    def translate(source: tf.Tensor, search: SearchOptions) -> Translated:
        result = strings.translate(source, search)
        return _with_phrases(result, phrases(source)) if phrases else result

    def serving_default(source: tf.Tensor) -> Outputs:
        result = translate(source, options)
        return {name: each[:, 0] for name, each in listed(result).items()} | {
            "status": result.status
        }

    def n_best(source: tf.Tensor) -> Outputs:
        result = translate(source, whole_beam)
        return listed(result) | {"status": result.status}

    def alignments(source: tf.Tensor) -> Outputs:
        result = strings.translate(source, replace(whole_beam, alignments=True))
        (attention,) = result.found.attention
        return {
            **listed(result),
            "status": result.status,
            "source_ids": result.source_ids[:, : tf.shape(attention)[3]],
            "target_ids": result.found.ids,
            "attention": attention,
        }

    def score(source: tf.Tensor, target: tf.Tensor) -> Outputs:
        return strings.score(source, target, options.alpha)

    signatures = {
        "serving_default": _trace(snapshot.bound(serving_default), "source"),
        "n_best": _trace(snapshot.bound(n_best), "source"),
        "score": _trace(snapshot.bound(score), "source", "target"),
    }
    if strings.graph.model.config.model.has_attention:
        signatures["alignments"] = _trace(snapshot.bound(alignments), "source")
    return signatures


def _with_phrases(result: Translated, phrases: tf.Tensor) -> Translated:
    """A row that has a phrase gets that as its only output, and is sure of it."""
    is_fixed = (phrases != "")[:, None]
    is_first = tf.range(tf.shape(result.scores)[1]) == 0
    return result._replace(
        targets=tf.where(is_fixed, tf.where(is_first, phrases[:, None], ""), result.targets),
        scores=tf.where(is_fixed, tf.where(is_first, 0.0, IMPOSSIBLE), result.scores),
        omissions=tuple(tf.where(is_fixed, 0.0, each) for each in result.omissions),
        status=tf.where(is_fixed[:, 0], int(Status.DONE), result.status),
    )


def _trace(function: Callable[..., Outputs], *names: str) -> Any:
    def on_any_batch(**inputs: tf.Tensor) -> Outputs:
        # The graph needs a row, so an empty batch borrows one.
        size = tf.size(inputs["source"])
        spare = tf.fill([tf.maximum(1 - size, 0)], "")
        outputs = function(**{name: tf.concat([inputs[name], spare], 0) for name in names})
        return {name: output[:size] for name, output in outputs.items()}

    specs = {name: tf.TensorSpec([None], tf.string, name=name) for name in names}
    return tf.function(on_any_batch, autograph=False).get_concrete_function(**specs)
