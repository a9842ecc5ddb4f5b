"""Layers and models as a user would write them."""

import keras
from keras import ops

import tfs2s
from tfs2s.layers import Attention


@keras.saving.register_keras_serializable("tests")
class CosineAttention(Attention):
    def __init__(self, sharpness=4.0, **kwargs):
        super().__init__(**kwargs)
        self.sharpness = sharpness
        self.query = keras.layers.Dense(16, name="query")
        self.key = keras.layers.Dense(16, name="key")

    def keys_and_values(self, values):
        return ops.normalize(self.key(values)), values

    def scores(self, query, keys):
        return self.sharpness * ops.normalize(self.query(query)) @ ops.swapaxes(keys, 1, 2)


@keras.saving.register_keras_serializable("tests")
class ConvolutionEncoder(keras.layers.Layer):
    def __init__(self, units, **kwargs):
        super().__init__(**kwargs)
        self.convolution = keras.layers.Conv1D(units, 3, padding="same", activation="gelu")
        self.norm = keras.layers.BatchNormalization(momentum=0.5)

    def build(self, shape):
        self.convolution.build(shape)
        self.norm.build(shape)

    def call(self, x, training=False):
        return x + self.norm(self.convolution(x), training=training)


class Adapted(tfs2s.Seq2Seq):
    """Not registered, and with no get_config."""

    def __init__(self, config, hidden=4, **kwargs):
        super().__init__(config, **kwargs)
        self.adapter = keras.Sequential(
            [keras.layers.Dense(hidden, "swish"), keras.layers.Dense(config.model.units)]
        )

    def logits(self, features, training=False):
        return super().logits(features + self.adapter(features), training)
