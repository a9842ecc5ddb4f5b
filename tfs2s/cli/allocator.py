"""Tuning glibc's allocator for a process that only trains."""

import ctypes
import os

_TRIM_THRESHOLD, _MMAP_MAX, _ARENA_MAX = -1, -4, -8  # from malloc.h
_MOST_CORES = 8  # more threads would queue for the one arena


def keep_freed_memory() -> None:
    """XLA frees its scratch memory after each step, and mapping it afresh is a tenth of the next.

    Call this before any thread starts.
    """
    mallopt = getattr(ctypes.CDLL(None), "mallopt", None) if os.name == "posix" else None
    if mallopt and (os.cpu_count() or 1) <= _MOST_CORES:
        mallopt(_ARENA_MAX, 1)
        mallopt(_MMAP_MAX, 0)
        mallopt(_TRIM_THRESHOLD, 1 << 30)
