"""From a bundle to the bytes of a checked `.tflite`. Run as a program by `export.py`."""

import json
import sys
import zlib
from pathlib import Path

from tfs2s.errors import Tfs2sError
from tfs2s.export.tflite import flatbuffer, signatures
from tfs2s.export.tflite.check import check_tflite
from tfs2s.export.tflite.cleanup import clean_up
from tfs2s.export.tflite.export import REFUSED
from tfs2s.export.tflite.quantization import quantize
from tfs2s.graph.frames import Frames
from tfs2s.graph.translation import TranslationGraph
from tfs2s.litert import metadata
from tfs2s.options import SearchOptions
from tfs2s.storage.bundle import Bundle, load_model


def to_tflite(
    bundle: Bundle, options: SearchOptions, int8: bool, frames: Frames | None = None
) -> bytes:
    frames = frames or signatures.frames_for(bundle.profile)
    model = flatbuffer.unpack(signatures.convert(TranslationGraph(bundle, frames), options))
    if int8:
        quantize(model)
    clean_up(model)
    pieces = json.dumps(bundle.vocabulary.pieces(), ensure_ascii=False, separators=(",", ":"))
    entries = {
        metadata.DESCRIPTION: bundle.description(options).to_json().encode(),
        metadata.PIECES: zlib.compress(pieces.encode(), 9),
    }
    content = flatbuffer.pack(model, entries)
    check_tflite(content, bundle, options, frames.source_tokens, int8)
    return content


def _main(model: str, out: str, weights: str, beam: str, alpha: str) -> None:
    try:
        options = SearchOptions(beam=int(beam), alpha=float(alpha))
        Path(out).write_bytes(to_tflite(load_model(model), options, weights == "int8"))
    except (Tfs2sError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(REFUSED)


if __name__ == "__main__":
    _main(*sys.argv[1:])
