"""Writing a student's folder, with a card that compares it with its teacher."""

import contextlib
import tempfile
from pathlib import Path

from tfs2s.data.prepare import TrainingData
from tfs2s.export.model_folder import write_folder
from tfs2s.export.tflite.export import tflite_of
from tfs2s.options import SearchOptions
from tfs2s.storage import folder
from tfs2s.storage.bundle import Bundle
from tfs2s.teaching.comparison import compare
from tfs2s.teaching.opening import open_teacher
from tfs2s.teaching.own_teacher import OwnTeacher

_SCORING_SECONDS = 60


def write_student(bundle: Bundle, data: TrainingData, path: Path) -> None:
    """The comparison is added to `bundle.results`."""
    config, content = data.config, tflite_of(bundle, SearchOptions(), int8=True)
    languages, recipe = (config.source_language, config.target_language), config.training
    with contextlib.ExitStack() as stack:
        file = Path(stack.enter_context(tempfile.TemporaryDirectory()), folder.TFLITE)
        file.write_bytes(content)
        opened = open_teacher(str(recipe.teacher), languages, recipe.teacher_prompt)
        bundle.results["teacher"] = compare(
            stack.enter_context(opened),
            OwnTeacher(str(file)),
            data.dev_pairs,
            data.has_real_dev,
            _SCORING_SECONDS,
        )
    write_folder(bundle, path, tflite=content)
