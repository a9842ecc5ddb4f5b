"""From a teacher's name to the teacher."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from tfs2s.corpus.language_tags import written_language
from tfs2s.errors import ConfigError
from tfs2s.storage import folder
from tfs2s.teaching.hub_teacher import HubTeacher
from tfs2s.teaching.own_teacher import OwnTeacher
from tfs2s.teaching.teacher import Languages, Teacher


def is_own(model: str) -> bool:
    """Whether a teacher is a shipped name, a folder or a `.tflite` of ours."""
    return folder.is_model(model) or Path(model).is_file()


@contextlib.contextmanager
def open_teacher(
    model: str, languages: Languages = ("", ""), prompt: str = ""
) -> Iterator[Teacher]:
    """`model` is one of ours, a hub name, or a folder as Transformers saves it."""
    is_ours = is_own(model)
    if is_ours and prompt:
        raise ConfigError(f"{model} is one of tfs2s's own models, which take no prompt")
    teacher = OwnTeacher(model) if is_ours else HubTeacher(model, languages, prompt)
    with contextlib.closing(teacher):
        known = teacher.facts.languages
        if any(_differ(*tags) for tags in zip(languages, known, strict=True)):
            offered, wanted = (
                " to ".join(tag or "?" for tag in each) for each in (known, languages)
            )
            raise ConfigError(f"{model} translates {offered}, but this needs {wanted}")
        yield teacher


def _differ(one: str, other: str) -> bool:
    first, second = (written_language(tag).partition("-")[0] for tag in (one, other))
    return bool(one and other) and first != second
