"""The parts of tfs2s that a plain install leaves out."""

import contextlib
import importlib.util
from collections.abc import Iterator

from tfs2s.errors import MissingExtraError

# The modules that each extra of pyproject.toml brings.
_MODULES = {
    "train": ("tensorflow", "keras", "sentencepiece", "opencc", "tensorboard", "google"),
    "distill": ("ctranslate2", "transformers", "torch"),
    "files": ("markdown_it", "mdit_py_plugins", "polib", "srt", "webvtt"),
    "jax": ("jax",),
}


def require(extra: str) -> None:
    for module in _MODULES[extra]:
        if importlib.util.find_spec(module) is None:
            raise _missing(module, extra)


@contextlib.contextmanager
def explained() -> Iterator[None]:
    """Turn the failed import of an extra's module into the line that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        module = (error.name or "").partition(".")[0]
        for extra, modules in _MODULES.items():
            if module in modules:
                raise _missing(module, extra) from None
        raise


def _missing(module: str, extra: str) -> MissingExtraError:
    return MissingExtraError(
        f'this needs {module}, which comes with the extra "{extra}": pip install "tfs2s[{extra}]"'
    )
