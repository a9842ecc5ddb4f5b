"""Text before and after the model. Nothing here imports TensorFlow."""
