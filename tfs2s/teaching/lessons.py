"""The first stage of a run that has a teacher or a back-translator."""

import collections
import contextlib
import functools
import math
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tfs2s import corpus
from tfs2s.config import Config
from tfs2s.corpus import Pair, SyntheticPairs
from tfs2s.errors import TrainingError
from tfs2s.storage import folder
from tfs2s.storage.claim import claimed
from tfs2s.teaching.opening import open_teacher
from tfs2s.teaching.shards import Shards
from tfs2s.teaching.teacher import Facts, Languages
from tfs2s.teaching.texts import Text
from tfs2s.teaching.translating import Assignment, Tally, translate_texts

_SHARDS = "translations"  # in the run's folder
_COMPARING_MINUTES = 1  # kept back to set the student beside its teacher
_LEAST_KEPT_SHARE = 0.1


@dataclass(frozen=True)
class Lessons:
    config: Config  # with the teachers' languages and credit, and the minutes that they left
    corpora: list[SyntheticPairs] = field(default_factory=list)
    report: list[str] = field(default_factory=list)
    seconds: float = 0.0  # of translating, in this process


def make_lessons(
    config: Config,
    pairs: Any,
    dev: Any,
    out: Path,
    progress: Callable[[Tally], None],
    may_add: bool,
) -> Lessons:
    """Translate the run's texts, or take up what an earlier run of it translated.

    Args:
        may_add: False once the student has begun, since its data must then stay as it is.
    """
    recipe, real = config.training, [*config.data.train] if pairs is None else [pairs]
    forward = [Text(each) for each in config.data.text]
    if recipe.teacher and not forward and not folder.is_model(recipe.teacher):
        forward = [Text(each, is_pairs=True) for each in real]  # it can teach only by example
    backward = [Text(each) for each in config.data.target_text]
    if not forward and not backward:
        return Lessons(config)
    dev = config.data.dev if dev is None else dev
    for each in filter(None, [*real, dev]):
        collections.deque(corpus.read_pairs(each), 0)  # a fault must not wait for the teacher
    languages = _first_known(
        (config.source_language, config.target_language),
        *map(corpus.languages, filter(None, [*real[:1], dev])),
    )
    plan = {
        "teacher": [recipe.teacher, recipe.back_translator],
        "prompt": recipe.teacher_prompt,
        "beam": recipe.teacher_beam,
        "text": [[text.digest for text in texts] for texts in (forward, backward)],
        "pair of languages": languages,
    }
    shards = Shards(out / folder.RUN / _SHARDS, plan)

    with contextlib.ExitStack() as stack:
        assignments = []
        if forward and recipe.teacher:
            opened = open_teacher(recipe.teacher, languages, recipe.teacher_prompt)
            teacher = stack.enter_context(opened)
            languages = _first_known(languages, teacher.facts.languages)
            assignments += [Assignment(text, teacher, languages, False) for text in forward]
        if backward and recipe.back_translator:
            teacher = stack.enter_context(open_teacher(recipe.back_translator, languages[::-1]))
            languages = _first_known(languages, teacher.facts.languages[::-1])
            assignments += [Assignment(text, teacher, languages[::-1], True) for text in backward]
        budget = 60 * (recipe.minutes or math.inf) * recipe.teacher_time
        with claimed(out):
            tally = translate_texts(
                assignments, shards, recipe.teacher_beam, budget if may_add else 0, progress
            )
    if tally.kept <= _LEAST_KEPT_SHARE * tally.sentences:
        forget_lessons(out)
        raise TrainingError(
            f"{_summary(tally)}. Check that the text is in the language that the teacher reads"
        )

    credits = dict.fromkeys(_credit(each.teacher.facts, each.is_backward) for each in assignments)
    spent = tally.seconds / 60 + (_COMPARING_MINUTES if recipe.teacher else 0)
    minutes = recipe.minutes and max(recipe.minutes - spent, recipe.minutes / 10)
    changes = {
        "source_language": languages[0],
        "target_language": languages[1],
        "task": config.task or "translation",
        "credit": "\n\n".join(filter(None, [config.credit, *credits])),
        "training.minutes": minutes,
    }
    corpora = [
        SyntheticPairs(functools.partial(_pairs, shards, index), each.text.weight)
        for index, each in enumerate(assignments)
        if any(shard.pairs for shard in shards.of_text(index))
    ]
    return Lessons(config.updated(changes), corpora, [_summary(tally)], tally.new_seconds)


def forget_lessons(out: Path) -> None:
    """A finished model's folder holds no text."""
    shutil.rmtree(out / folder.RUN / _SHARDS, ignore_errors=True)


def _pairs(shards: Shards, text: int) -> Iterator[Pair]:
    return (pair for shard in shards.of_text(text) for pair in shard.pairs)


def _first_known(*choices: Languages) -> Languages:
    source, target = (next(filter(None, tags), "") for tags in zip(*choices, strict=True))
    return source, target


def _credit(facts: Facts, is_backward: bool) -> str:
    side = "sources" if is_backward else "targets"
    terms = facts.licence.rstrip(".") or "not stated"
    return f"Training {side} were written by the model {facts.name}. Its licence: {terms}."


def _summary(tally: Tally) -> str:
    dropped = ", ".join(f"{count:,} {reason}" for reason, count in tally.dropped.most_common())
    made = f"The teacher translated {tally.sentences:,} sentences, and {tally.kept:,} are kept"
    return f"{made} (dropped {dropped})" if dropped else made
