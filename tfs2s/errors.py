"""Faults that the user can put right. Each message is one line and names the cause."""


class Tfs2sError(Exception):
    """The base of every error that a user can put right. Its message names the cause."""


class ConfigError(Tfs2sError, ValueError):
    """A setting or option is unknown, out of range or at odds with another."""


class InputError(Tfs2sError, ValueError):
    """A corpus, glossary or text cannot be used."""


class ModelError(Tfs2sError):
    """A model is missing, damaged or from a newer release, or its place is taken."""


class MissingExtraError(Tfs2sError, ImportError):
    """Something needs a part of tfs2s that is not installed."""


class TrainingError(Tfs2sError):
    """A run cannot start or go on."""


class ExportError(Tfs2sError):
    """A model could not be converted, or the result disagrees with it."""
