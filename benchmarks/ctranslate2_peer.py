"""The inference peers: int8 CTranslate2 Transformers with random weights and our source pieces."""

from pathlib import Path
from typing import NamedTuple

import ctranslate2
import numpy as np
import sentencepiece
from ctranslate2.specs import transformer_spec

from tfs2s.config import ModelConfig


class Shape(NamedTuple):
    encoder_layers: int
    decoder_layers: int
    width: int
    heads: int
    outputs: int


OPUS_MT = Shape(6, 6, 512, 8, 65_001)
# Firefox's `base-memory`, with its shortlist. Its real decoder is lighter than CTranslate2's.
FIREFOX = Shape(6, 4, 384, 8, 2_000)


def same_size(ours: ModelConfig) -> Shape:
    """One decoder layer more makes up for the weights of our recurrent cells."""
    return Shape(
        ours.encoder_layers, ours.decoder_layers + 1, ours.width, 4, ours.target_vocabulary
    )


def build(shape: Shape, pieces: list[str], out: Path) -> None:
    width, hidden = shape.width, 4 * shape.width
    targets = [*pieces, *(f"▁word{index}" for index in range(shape.outputs))][: shape.outputs]
    random = np.random.default_rng(0)

    def matrix(rows: int, columns: int) -> np.ndarray:
        return random.normal(0, columns**-0.5, (rows, columns)).astype(np.float32)

    def linear(part, inputs: int, outputs: int) -> None:
        part.weight, part.bias = matrix(outputs, inputs), np.zeros(outputs, np.float32)

    def norm(part) -> None:
        part.gamma, part.beta = np.ones(width, np.float32), np.zeros(width, np.float32)

    def attention(part, multiples: tuple[int, ...]) -> None:
        norm(part.layer_norm)
        for projection, multiple in zip(part.linear, multiples, strict=True):
            linear(projection, width, multiple * width)

    spec = transformer_spec.TransformerSpec.from_config(shape[:2], num_heads=shape.heads)
    spec.encoder.embeddings[0].weight = matrix(len(pieces), width)
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = matrix(len(targets), width)
    for side in (spec.encoder, spec.decoder):
        norm(side.layer_norm)
        for layer in side.layer:
            attention(layer.self_attention, (3, 1))
            norm(layer.ffn.layer_norm)
            linear(layer.ffn.linear_0, width, hidden)
            linear(layer.ffn.linear_1, hidden, width)
    for layer in spec.decoder.layer:
        attention(layer.attention, (1, 2, 1))
    spec.register_source_vocabulary(pieces)
    spec.register_target_vocabulary(targets)
    spec.validate()
    spec.optimize(quantization="int8")
    out.mkdir()
    spec.save(str(out))


class Peer:
    """Text in, text out, with the output forced to a given number of pieces."""

    def __init__(self, model: Path, vocabulary: Path, replicas: int = 1, threads: int = 1) -> None:
        self.pieces = sentencepiece.SentencePieceProcessor(str(vocabulary))
        self.translator = ctranslate2.Translator(
            str(model), compute_type="int8", inter_threads=replicas, intra_threads=threads
        )

    def start(self, sentences: list[str], length: int, beam: int, batch: int = 0) -> list:
        return self.translator.translate_batch(
            self.pieces.encode(sentences, out_type=str, num_threads=1),
            beam_size=beam,
            min_decoding_length=length,
            max_decoding_length=length,
            max_batch_size=batch,
            asynchronous=batch > 0,
        )

    def translate(self, sentence: str, length: int, beam: int) -> str:
        return self.pieces.decode(self.start([sentence], length, beam)[0].hypotheses[0])
