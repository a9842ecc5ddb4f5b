"""Running a `.tflite` on LiteRT. Nothing here imports TensorFlow."""
