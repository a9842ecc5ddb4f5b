"""Text to pieces and back, and learning the pieces. Nothing here imports TensorFlow."""
