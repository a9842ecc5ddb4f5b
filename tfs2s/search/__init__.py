"""Searches over a step function. They know nothing of models or text."""
