"""Timing several translators side by side."""

import statistics
import time
from collections.abc import Callable, Mapping, Sequence


def medians(
    contenders: Mapping[str, Callable[[str], object]], sentences: Sequence[str], turn: int = 20
) -> dict[str, float]:
    """Each one's median seconds for a sentence. They take turns, so noise falls on all alike."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for start in range(0, len(sentences), turn):
        for name, work in contenders.items():
            for sentence in sentences[start : start + turn]:
                began = time.perf_counter()
                work(sentence)
                times[name].append(time.perf_counter() - began)
    return {name: statistics.median(taken) for name, taken in times.items()}
