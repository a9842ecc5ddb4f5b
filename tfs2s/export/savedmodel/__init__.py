"""The SavedModel: writing it for TF Serving, and running it safely."""
