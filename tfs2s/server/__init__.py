"""`tfs2s serve`: TF Serving's REST API. TensorFlow is imported only to serve a SavedModel."""
