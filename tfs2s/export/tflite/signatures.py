"""The signatures of a `.tflite`, traced and converted to a float32 flatbuffer."""

import math
from collections.abc import Callable
from dataclasses import replace

import tensorflow as tf

from tfs2s.export.tflite import converter
from tfs2s.graph.frames import Frames
from tfs2s.graph.translation import Translated, TranslationGraph
from tfs2s.options import SearchOptions
from tfs2s.vocabulary.profile import Profile

Outputs = dict[str, tf.Tensor]

_TARGET_BYTES_A_TOKEN = 6
_FAMILIAR_MARGIN = 1.25  # the middle frame holds sources a little longer than most in training


def frames_for(profile: Profile) -> Frames:
    """Each frame of tokens costs one more packed copy of the weights in memory, so they are few."""
    source_bytes, tokens = profile.max_source_bytes, profile.max_source_tokens
    share = _FAMILIAR_MARGIN * profile.familiar_source_bytes / source_bytes
    familiar = 8 * math.ceil(share * tokens / 8)
    target_bytes = profile.max_target_tokens * _TARGET_BYTES_A_TOKEN
    return Frames(
        source_bytes=[source_bytes // 8, source_bytes // 3, source_bytes + 1],
        source_tokens=[tokens // 8, min(max(familiar, tokens // 4), tokens // 2), tokens],
        target_bytes=[128, 256 * math.ceil(target_bytes / 256)],
    )


def convert(graph: TranslationGraph, options: SearchOptions) -> bytes:
    def best(search: SearchOptions) -> Callable[[tf.Tensor], Outputs]:
        def translate(source: tf.Tensor) -> Outputs:
            result = graph.translate(tf.expand_dims(source, 0), search)
            return {
                "target": tf.reshape(result.targets, [-1]),
                "score": tf.reshape(result.scores, [1]),
                "status": result.status,
                **_omission(result),
            }

        return translate

    def whole_beam(alignments: bool) -> Callable[[tf.Tensor], Outputs]:
        def translate(source: tf.Tensor) -> Outputs:
            result = graph.translate(
                tf.expand_dims(source, 0),
                replace(options, n_best=options.beam, alignments=alignments),
            )
            return {
                "target": result.targets[0],
                "score": result.scores[0],
                "status": result.status,
                **_omission(result),
                "source_ids": result.source_ids[0],
                "target_ids": result.found.ids[0],
                **({"attention": result.found.attention[0][0]} if alignments else {}),
            }

        return translate

    functions = {
        "translate": best(options),
        "greedy": best(replace(options, search="greedy")),
        "n_best": whole_beam(alignments=False),
    }
    if graph.model.config.model.has_attention:
        functions["alignments"] = whole_beam(alignments=True)
    source = tf.TensorSpec([graph.profile.max_source_bytes], tf.int32, name="source")
    traced = {
        name: tf.function(function, autograph=False).get_concrete_function(source)
        for name, function in functions.items()
    }
    module = tf.Module()
    module.weights = [weight.value for weight in graph.model.named_weights().values()]
    return converter.convert(module, traced)


def _omission(result: Translated) -> Outputs:
    return {"omission": tf.reshape(result.omissions[0], [-1])} if result.omissions else {}
