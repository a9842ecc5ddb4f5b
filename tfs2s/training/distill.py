"""`tfs2s.distill`: from a teacher and some text to a small model."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tfs2s.corpus import CorpusSource
from tfs2s.corpus.source import as_source
from tfs2s.training.run import train

TextFile = str | os.PathLike[str] | CorpusSource


def distill(
    teacher: str | os.PathLike[str],
    text: TextFile | Sequence[TextFile],
    *,
    out: str | os.PathLike[str],
    pairs: Any = None,
    dev: Any = None,
    prompt: str = "",
    minutes: float | None = None,
    settings: Mapping[str, Any] | None = None,
    quiet: bool = False,
) -> Path:
    """Have a teacher translate some text, and train a small model on its translations.

    Args:
        teacher: A hub name, a folder as Transformers saves it, or one of our own models.
        text: One or more files in the source language, in sentences or paragraphs.
        out: The student's folder. An unfinished run there goes on.
        pairs: Real pairs to learn from as well, in any form that `prepare` takes.
        dev: Real pairs, on which teacher and student are compared.
        prompt: Goes before each sentence, as T5 needs.
        minutes: For the teacher and the student together.
        settings: Any other keys of the configuration.
        quiet: Print nothing.

    Returns:
        `out`. Its card has the comparison.
    """
    files = [text] if isinstance(text, str | os.PathLike | CorpusSource) else text
    own = {
        "training.teacher": os.fspath(teacher),
        "training.teacher_prompt": prompt,
        "training.minutes": minutes,
        "data.text": [as_source(each) for each in files],
    }
    return train(pairs, settings=own | dict(settings or {}), out=out, dev=dev, quiet=quiet)
