"""What a format's module hands over."""

from collections.abc import Callable
from typing import NamedTuple


class Segment(NamedTuple):
    """A place in a file, the texts to translate for it, and how to write their translations."""

    start: int
    end: int
    texts: list[str]
    write: Callable[[list[str]], str]


class Malformed(Exception):
    """The file is not what its format requires."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


class Unsound(Exception):
    """A translation would break the file's structure. `written` is what to put there instead."""

    def __init__(self, written: str) -> None:
        self.written = written


def line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1
