"""The signatures of a `.tflite`, traced and converted to a float32 model."""

import math
from dataclasses import replace

import tensorflow as tf

from tfs2s.export.tflite import converter
from tfs2s.export.tflite.flatbuffer import Model, unpack
from tfs2s.export.tflite.splitting import joint_name, split
from tfs2s.graph.frames import Frames
from tfs2s.graph.translation import Source, Translated, TranslationGraph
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


def convert(graph: TranslationGraph, options: SearchOptions) -> Model:
    """All signatures are traced as one function, so that what they share is converted once."""
    names: dict[str, list[str]] = {}

    def everything(source: tf.Tensor) -> Outputs:
        signatures = _outputs(graph, graph.read(tf.expand_dims(source, 0)), options)
        names.update({key: list(outputs) for key, outputs in signatures.items()})
        return {
            joint_name(key, name): tensor
            for key, outputs in signatures.items()
            for name, tensor in outputs.items()
        }

    source = tf.TensorSpec([graph.profile.max_source_bytes], tf.int32, name="source")
    traced = tf.function(everything, autograph=False).get_concrete_function(source)
    module = tf.Module()
    module.weights = [weight.value for weight in graph.model.named_weights().values()]
    model = unpack(converter.convert(module, traced))
    split(model, names)
    return model


def _outputs(graph: TranslationGraph, source: Source, options: SearchOptions) -> dict[str, Outputs]:
    has_attention = graph.model.config.model.has_attention
    best = graph.answer(source, options)
    greedy = graph.answer(source, replace(options, search="greedy"))
    beam = graph.answer(source, replace(options, n_best=options.beam, alignments=has_attention))
    listed = _text(beam, beam.targets[0]) | {
        "source_ids": beam.source_ids[0],
        "target_ids": beam.found.ids[0],
    }
    signatures = {  # hosts without signatures run the first
        "translate": _text(best, tf.reshape(best.targets, [-1])),
        "greedy": _text(greedy, tf.reshape(greedy.targets, [-1])),
        "n_best": listed,
    }
    if has_attention:
        signatures["alignments"] = listed | {"attention": beam.found.attention[0][0]}
    return signatures


def _text(result: Translated, target: tf.Tensor) -> Outputs:
    outputs = {"target": target, "score": tf.reshape(result.scores, [-1]), "status": result.status}
    if result.omissions:
        outputs["omission"] = tf.reshape(result.omissions[0], [-1])
    return outputs
