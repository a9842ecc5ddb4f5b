"""Running many sentences in step, so that the engine gets each round's work in one list.

A job is a generator. It yields the sentences that it wants decoded, is sent their hypotheses, and
returns its result, so a sentence's retries read as straight-line code.
"""

from collections.abc import Callable, Generator, Iterable
from typing import Any, TypeVar

from tfs2s.hypotheses import Hypothesis

T = TypeVar("T")
Answers = list[list[Hypothesis]]
Job = Generator[list[str], Answers, T]


def together(jobs: Iterable[Job[T]]) -> Job[list[T]]:
    """One job that runs all of these side by side."""
    results: list[Any] = []
    ready: list[tuple[int, Job[T], Any]] = []
    for job in jobs:
        ready.append((len(results), job, None))
        results.append(None)
    while True:
        sentences: list[str] = []
        waiting = []
        for index, job, answer in ready:
            start = len(sentences)
            try:
                sentences += job.send(answer)
                waiting.append((index, job, start, len(sentences)))
            except StopIteration as stop:
                results[index] = stop.value
        if not waiting:
            return results
        answers = yield sentences
        ready = [(index, job, answers[start:end]) for index, job, start, end in waiting]


def run(job: Job[T], decode: Callable[[list[str], bool], Answers]) -> T:
    """Drive a job to its end. `decode` is told whether the round is a retry."""
    answers: Any = None
    while True:
        try:
            sentences = job.send(answers)
        except StopIteration as stop:
            return stop.value
        answers = decode(sentences, answers is not None)
