"""Outputs that go round in circles."""

from tfs2s.document.rules import COMMON


def is_looping(output: str, source: str) -> bool:
    units = output.split(" ") if " " in output else output
    if len(set(units)) > len(units) - 2:  # most outputs end here, and skip the slow search
        return False
    return COMMON.has("loop", output) and not COMMON.has("loop", source)


def without_loops(output: str) -> str:
    return COMMON.pattern("loop").sub(r"\1\2", output)
