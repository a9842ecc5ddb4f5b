"""Outputs that go round in circles."""

from tfs2s.document.rules import COMMON


def is_looping(output: str, source: str) -> bool:
    units = output.split(" ") if " " in output else output
    if len(set(units)) > len(units) - 2:  # most outputs end here, and skip the slow search
        return False
    return without_loops(output) != output and without_loops(source) == source


def without_loops(output: str) -> str:
    return COMMON.rewrite("loops", output)
