"""Writing a model for other runtimes. Every export is checked against the Keras model."""
