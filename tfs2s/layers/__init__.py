"""Keras layers, for tfs2s models and for your own. They use `keras.ops`, so any backend will do."""

from tfs2s.layers.attention import Attention
from tfs2s.layers.bahdanau_attention import BahdanauAttention
from tfs2s.layers.encoder import Encoder
from tfs2s.layers.luong_attention import LuongAttention

__all__ = ["Attention", "BahdanauAttention", "Encoder", "LuongAttention"]
