"""First weights for the classic decoders, whose output layer reads a cell directly.

With the usual ones, an LSTM's gates let through a quarter of its input, an encoder forgets within a
few steps, and a context is a tenth of the size of the embedding beside it. A short run then learns
to do without the source.
"""

import numpy as np

from tfs2s.layers.cell import Cell
from tfs2s.layers.decoder import Decoder
from tfs2s.layers.encoder import Encoder

_LONGEST_MEMORY = 15  # steps
_CONTEXT_GAINS = {"fixed": 2.0, "bahdanau": 3.0}
_OPEN_OUTPUT_GATE = 2.0


def favour_the_source(encoder: Encoder | None, decoder: Decoder) -> None:
    """`encoder` is None where it is the user's own, whose weights are left alone."""
    config = decoder.config
    if config.blocks:
        return
    gain = _CONTEXT_GAINS.get(config.context)
    for layer in decoder.stack:
        _bias_gates(layer.cell, 1 if gain else 0, 1, _OPEN_OUTPUT_GATE)
    if gain:
        kernel = decoder.stack[0].cell.project.kernel
        is_context = np.arange(kernel.shape[0])[:, None] >= config.embedding_width
        kernel.assign(kernel * np.where(is_context, gain, 1).astype("float32"))
    if config.context == "fixed":
        decoder.summarize.kernel.assign(decoder.summarize.kernel * gain)
        for cell in (cell for layer in (encoder.stack if encoder else []) for cell in layer.cells):
            # Each unit remembers for its own number of steps (Tallec and Ollivier, 2018).
            spans = np.log(np.linspace(1, _LONGEST_MEMORY, cell.units))
            _bias_gates(cell, -spans, spans + 1, 1)


def _bias_gates(cell: Cell, *input_forget_output: float | np.ndarray) -> None:
    if cell.kind == "lstm":
        i, f, o = (np.broadcast_to(gate, cell.units) for gate in input_forget_output)
        cell.project.bias.assign(np.concatenate([i, f, np.zeros_like(i), o], dtype="float32"))
