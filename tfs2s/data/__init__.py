"""From sentence pairs to a `tf.data` pipeline."""
