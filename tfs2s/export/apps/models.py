"""The models that go into an app."""

import os
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tfs2s.document.glossary import GlossarySource
from tfs2s.export.tflite.glossary import glossaries_for, with_glossary
from tfs2s.litert.metadata import Metadata, read_tflite
from tfs2s.storage import folder
from tfs2s.storage.description import Description


class AppModel(NamedTuple):
    name: str
    file_stem: str  # safe in a URL, a build file and any file system
    content: bytes
    description: Description


def read_models(models: Sequence[str | os.PathLike[str]]) -> list[AppModel]:
    """Each is checked against its checksum. Namesakes are numbered."""
    found: list[AppModel] = []
    for model in (each for given in models for each in _opened_up(given)):
        path = folder.locate(model).resolve()
        content = read_tflite(path)
        name = path.parent.name if path.name == folder.TFLITE else path.name.removesuffix(".tflite")
        stem = re.sub(r"[^a-z0-9]+", "-", name.lower())[:40].strip("-") or "model"
        endings = ("" if number == 1 else f"-{number}" for number in count(1))
        ending = next(e for e in endings if all(stem + e != other.file_stem for other in found))
        is_namesake = any(name == other.name for other in found)
        description = Metadata(content, model).description
        found.append(AppModel(name + ending * is_namesake, stem + ending, content, description))
    return found


def _opened_up(model: str | os.PathLike[str]) -> list[str | os.PathLike[str]]:
    """A folder of models, such as `train --both-ways` writes, stands for all of them."""
    if folder.is_model(model) or not Path(model).is_dir():
        return [model]
    return [*sorted(filter(folder.is_model, Path(model).iterdir()))] or [model]


def add_glossary(models: Sequence[AppModel], source: GlossarySource) -> list[AppModel]:
    """Each model that the glossary fits gets it in its own direction."""
    glossaries = glossaries_for(source, [model.description for model in models])
    return [
        model._replace(
            content=with_glossary(model.content, glossary),
            description=model.description.with_glossary(len(glossary)),
        )
        if glossary
        else model
        for model, glossary in zip(models, glossaries, strict=True)
    ]
