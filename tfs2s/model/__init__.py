"""The Keras model: its computation, how it is fitted, and how it is rebuilt."""

from tfs2s.model.seq2seq import Seq2Seq

__all__ = ["Seq2Seq"]
