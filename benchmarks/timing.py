"""Timing, and Markdown tables of the results."""

import time
from collections.abc import Callable

WARM, ALTERNATING = 20, 1  # sentences that each contender takes in its turn


def seconds(work: Callable, *arguments) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")
