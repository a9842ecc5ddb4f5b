"""Running many sentences in step, so that the engine gets each round's work in one list.

A job is a generator. It yields the sentences that it wants decoded, is sent their hypotheses, and
returns its result, so a sentence's retries read as straight-line code.
"""

from collections.abc import Callable, Generator, Iterable
from itertools import islice
from typing import Any

from tfs2s.hypotheses import Hypothesis

Request = tuple[str, bool]  # a sentence, and whether the whole beam is wanted
Answers = list[list[Hypothesis]]
type Job[T] = Generator[list[Request], Answers, T]

# Each waiting job holds many objects, and collecting garbage among them stops every thread.
_MOST_AT_ONCE = 2048


def together[T](jobs: Iterable[Job[T]]) -> Job[list[T]]:
    """One job that runs these side by side, as many at a time as make a good batch."""
    results: list[T] = []
    remaining = iter(jobs)
    while group := list(islice(remaining, _MOST_AT_ONCE)):
        results += yield from _in_step(group)
    return results


def _in_step[T](jobs: Iterable[Job[T]]) -> Job[list[T]]:
    results: list[Any] = []
    ready: list[tuple[int, Job[T], Any]] = []
    for job in jobs:
        ready.append((len(results), job, None))
        results.append(None)
    while True:
        requests: list[Request] = []
        waiting = []
        for index, job, answer in ready:
            start = len(requests)
            try:
                requests += job.send(answer)
                waiting.append((index, job, start, len(requests)))
            except StopIteration as stop:
                results[index] = stop.value
        if not waiting:
            return results
        answers = yield requests
        ready = [(index, job, answers[start:end]) for index, job, start, end in waiting]


def run[T](job: Job[T], decode: Callable[[list[str], bool], Answers]) -> T:
    """Drive a job to its end. `decode` is told whether the whole beam is wanted."""
    answers: Any = None
    while True:
        try:
            requests = job.send(answers)
        except StopIteration as stop:
            return stop.value
        decoded = {}
        for is_wide in (False, True):
            if sentences := [sentence for sentence, wide in requests if wide == is_wide]:
                decoded[is_wide] = iter(decode(sentences, is_wide))
        answers = [next(decoded[is_wide]) for _, is_wide in requests]
