"""From a bundle to the bytes of a checked `.tflite`."""

import json
import zlib

import tensorflow as tf

from tfs2s.export.tflite import flatbuffer, signatures
from tfs2s.export.tflite.check import check_tflite
from tfs2s.export.tflite.cleanup import clean_up
from tfs2s.export.tflite.quantization import quantize
from tfs2s.graph.frames import Frames
from tfs2s.graph.translation import TranslationGraph
from tfs2s.litert import metadata
from tfs2s.model.precision import in_float32
from tfs2s.options import SearchOptions
from tfs2s.storage.bundle import Bundle


def to_tflite(
    bundle: Bundle, options: SearchOptions, int8: bool, frames: Frames | None = None
) -> bytes:
    frames = frames or signatures.frames_for(bundle.profile)
    with in_float32(bundle.model), tf.device("CPU"):  # so that no cuDNN op enters the file
        model = signatures.convert(TranslationGraph(bundle, frames), options)
    model.metadata = []
    if int8:
        quantize(model)
    clean_up(model)
    pieces = json.dumps(bundle.vocabulary.pieces(), ensure_ascii=False, separators=(",", ":"))
    entries = {
        metadata.DESCRIPTION: bundle.description(options).to_json().encode(),
        metadata.PIECES: zlib.compress(pieces.encode(), 9),
    }
    content = flatbuffer.pack(model, entries)
    with in_float32(bundle.model):
        check_tflite(content, bundle, options, frames.source_tokens, int8)
    return content
