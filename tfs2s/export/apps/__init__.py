"""Apps for browsers and phones around finished models. Nothing here imports TensorFlow."""
