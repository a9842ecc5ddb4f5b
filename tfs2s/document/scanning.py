"""Searching a long text without holding up other threads."""

import re
from collections.abc import Iterator

_STEP = 1 << 13
_REACH = 1 << 12  # more than any rule must see to tell that it matches


def scan(pattern: re.Pattern[str], text: str, start: int = 0) -> Iterator[re.Match[str]]:
    """What `finditer` gives, for a pattern that matches no empty text.

    One search keeps the interpreter's lock until it ends, which in a megabyte without a match takes
    some tenths of a second. So each search here sees only a window.
    """
    while len(text) - start > _STEP + _REACH:
        found = pattern.search(text, start, start + _STEP + _REACH)
        if not found or found.start() >= start + _STEP:
            start += _STEP
        elif whole := pattern.match(text, found.start()):  # the window may have cut it short
            yield whole
            start = whole.end()
        else:
            start = found.start() + 1
    yield from pattern.finditer(text, start)
