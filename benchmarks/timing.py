"""Interleaved timing, and Markdown tables of the results."""

import collections
import statistics
import time
from collections.abc import Callable

WARM, ALTERNATING = 20, 1  # sentences that each contender takes in its turn


def seconds(work: Callable, *arguments) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def medians(
    contenders: dict[str, Callable[[str], object]], sentences: list[str], turn: int = WARM
) -> dict:
    times = collections.defaultdict(list)
    for start in range(0, len(sentences), turn):
        for name, work in contenders.items():
            times[name] += [seconds(work, text) for text in sentences[start : start + turn]]
    return {name: statistics.median(values) for name, values in times.items()}


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")
