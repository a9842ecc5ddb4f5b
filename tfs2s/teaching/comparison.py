"""A teacher and its student side by side."""

import functools
import time
from collections.abc import Sequence
from typing import Any

from tfs2s import metrics
from tfs2s.corpus import Pair
from tfs2s.options import SearchOptions
from tfs2s.teaching.teacher import Teacher
from tfs2s.timing import medians

_BEAM = SearchOptions.beam
_PAIRS_AT_ONCE = 100
_TIMED_SENTENCES, _TURN = 40, 10


def compare(
    teacher: Teacher,
    student: Teacher,
    pairs: Sequence[Pair],
    has_real_references: bool,
    seconds: float,
) -> dict[str, Any]:
    """Scores on as many `pairs` as the teacher translates in about `seconds`, sizes and speeds.

    Where the references are the teacher's own outputs, only the student is scored.
    """
    sources, references = map(list, zip(*pairs, strict=True))
    results: dict[str, Any] = {"name": teacher.facts.name, "licence": teacher.facts.licence}
    outputs = {}
    if has_real_references:
        deadline, taught = time.monotonic() + seconds, list[str]()
        while len(taught) < len(sources) and (not taught or time.monotonic() < deadline):
            some = sources[len(taught) : len(taught) + _PAIRS_AT_ONCE]
            taught += [each.text for each in teacher.translate(some, _BEAM)]
        outputs["teacher"] = taught
        sources, references = sources[: len(taught)], references[: len(taught)]
    outputs["student"] = [each.text for each in student.translate(sources, _BEAM)]

    models = {"teacher": teacher, "student": student}
    timed = {role: functools.partial(_translate_one, model) for role, model in models.items()}
    times = medians(timed, sources[:_TIMED_SENTENCES], _TURN)
    for role, model in models.items():
        results[role] = {"bytes": model.facts.size, "milliseconds": round(1000 * times[role], 2)}
        results[role]["device"] = model.facts.device
        if role in outputs:
            scores = metrics.evaluate(outputs[role], references).scores
            results[role] |= {name: round(score.value, 1) for name, score in scores.items()}
    return results | {"pairs": len(sources)}


def _translate_one(model: Teacher, source: str) -> None:
    model.translate([source], _BEAM)
