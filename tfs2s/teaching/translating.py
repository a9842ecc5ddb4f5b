"""Taking teachers through their texts, shard by shard, for as long as they have."""

import collections
import itertools
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tfs2s.teaching.filters import Filter
from tfs2s.teaching.shards import Shard, Shards
from tfs2s.teaching.teacher import Languages, Teacher
from tfs2s.teaching.texts import Text


class Assignment(NamedTuple):
    text: Text
    teacher: Teacher
    languages: Languages  # in the teacher's direction
    is_backward: bool  # the text is the student's target


@dataclass
class Tally:
    kept: int = 0
    dropped: collections.Counter[str] = field(default_factory=collections.Counter)
    seconds: float = 0.0
    new_seconds: float = 0.0  # those of this process
    seconds_left: float = 0.0

    @property
    def sentences(self) -> int:
        return self.kept + self.dropped.total()


def translate_texts(
    assignments: Sequence[Assignment],
    shards: Shards,
    beam: int,
    seconds: float,
    progress: Callable[[Tally], None],
) -> Tally:
    """Write the shards that are missing, until all shards together have taken `seconds`.

    The texts take turns, so a small one from the right domain is not crowded out by a large one.
    """
    counts = [each.text.shards for each in assignments]
    turns = itertools.product(range(max(counts)), range(len(counts)))
    tally = Tally()
    for done, (number, text) in enumerate((n, t) for n, t in turns if n < counts[t]):
        is_stored = shards.has(text, number)
        if is_stored:
            shard = shards.read(text, number)
        elif number and tally.seconds + tally.seconds / done / 2 > seconds:
            break
        else:
            shard = _translate(assignments[text], number, beam)
            shards.write(text, number, shard)
        tally.kept += len(shard.pairs)
        tally.dropped.update(shard.dropped)
        tally.seconds += shard.seconds
        whole = tally.seconds / (done + 1) * sum(counts)
        tally.seconds_left = max(min(whole, seconds) - tally.seconds, 0)
        if not is_stored:
            tally.new_seconds += shard.seconds
            progress(tally)
    return tally


def _translate(assignment: Assignment, number: int, beam: int) -> Shard:
    began, judge = time.monotonic(), Filter(assignment.languages)
    sentences = assignment.text.sentences(number, assignment.languages[0])
    outputs = assignment.teacher.translate(sentences, beam) if sentences else []
    pairs, dropped = [], collections.Counter[str]()
    for sentence, output in zip(sentences, outputs, strict=True):
        if fault := judge.fault(sentence, output):
            dropped[fault] += 1
        else:
            pairs.append(
                (output.text, sentence) if assignment.is_backward else (sentence, output.text)
            )
    return Shard(pairs, dropped, time.monotonic() - began)
