"""A teacher and its student side by side."""

import statistics
import time
from collections.abc import Callable, Sequence
from typing import Any

from tfs2s import metrics
from tfs2s.corpus import Pair
from tfs2s.options import SearchOptions
from tfs2s.teaching.teacher import Teacher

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
    times = _milliseconds([model.translate for model in models.values()], sources)
    for (role, model), milliseconds in zip(models.items(), times, strict=True):
        results[role] = {"bytes": model.facts.size, "milliseconds": round(milliseconds, 2)}
        results[role]["device"] = model.facts.device
        if role in outputs:
            scores = metrics.evaluate(outputs[role], references).scores
            results[role] |= {name: round(score.value, 1) for name, score in scores.items()}
    return results | {"pairs": len(sources)}


def _milliseconds(translators: list[Callable[..., Any]], sources: list[str]) -> list[float]:
    """Each one's median for a single sentence. They take turns, so noise falls on all alike."""
    times: list[list[float]] = [[] for _ in translators]
    for start in range(0, min(len(sources), _TIMED_SENTENCES), _TURN):
        for translate, taken in zip(translators, times, strict=True):
            for source in sources[start : start + _TURN]:
                began = time.perf_counter()
                translate([source], _BEAM)
                taken.append(time.perf_counter() - began)
    return [1000 * statistics.median(taken) for taken in times]
