"""First weights for the model that feeds one fixed context into its decoder's cell.

With the usual ones, an encoder forgets within a few steps and its context is a tenth of the size of
the embedding beside it, so the decoder first learns to do without the source.
"""

import numpy as np

from tfs2s.layers.decoder import Decoder
from tfs2s.layers.encoder import Encoder

_LONGEST_MEMORY = 15  # steps
_CONTEXT_GAIN = 2.0


def favour_the_context(encoder: Encoder | None, decoder: Decoder) -> None:
    """`encoder` is None where it is the user's own, whose weights are left alone."""
    config = decoder.config
    if config.context != "fixed":
        return
    kernel = decoder.stack[0].cell.project.kernel
    is_context = np.arange(kernel.shape[0])[:, None] >= config.embedding_width
    kernel.assign(kernel * np.where(is_context, _CONTEXT_GAIN, 1).astype("float32"))
    decoder.summarize.kernel.assign(decoder.summarize.kernel * _CONTEXT_GAIN)
    if encoder and encoder.cell == "lstm":
        for cell in (cell for layer in encoder.stack for cell in layer.cells):
            # Each unit remembers for its own number of steps (Tallec and Ollivier, 2018).
            spans = np.log(np.linspace(1, _LONGEST_MEMORY, cell.units, dtype="float32"))
            gates = (-spans, spans + 1, np.zeros_like(spans), np.ones_like(spans))
            cell.project.bias.assign(np.concatenate(gates))
