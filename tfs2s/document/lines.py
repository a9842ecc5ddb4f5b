"""Lines from a stream of bytes, as soon as they arrive."""

from collections.abc import Iterator
from typing import Protocol

from tfs2s.errors import InputError

READ_BYTES = 1 << 15
MAX_LINE_BYTES = 1 << 24


class ByteStream(Protocol):
    def read1(self, size: int, /) -> bytes: ...


def read_lines(stream: ByteStream, name: str) -> Iterator[list[str]]:
    """Yield the lines that are available now, without their ends, in groups of bounded size.

    A prompt or a slow pipe gives one line at a time, and a file gives enough to fill the cores.
    """
    number = 0
    for group in _byte_lines(stream):
        lines: list[str] = []
        try:
            for line in group:
                number += 1
                lines.append(_decode(line, name, number))
        except InputError:
            if lines:
                yield lines
            raise
        yield lines


def _byte_lines(stream: ByteStream) -> Iterator[list[bytes]]:
    unfinished = bytearray()
    while len(unfinished) <= MAX_LINE_BYTES and (block := stream.read1(READ_BYTES)):
        head, newline, tail = block.rpartition(b"\n")
        if newline:
            yield (bytes(unfinished) + head).split(b"\n")
            unfinished.clear()
        unfinished += tail
    if unfinished:
        yield [bytes(unfinished)]


def _decode(line: bytes, name: str, number: int) -> str:
    if len(line) > MAX_LINE_BYTES:
        raise InputError(f"{name}, line {number}: longer than {MAX_LINE_BYTES >> 20} MiB")
    try:
        return line.removesuffix(b"\r").decode("utf-8-sig" if number == 1 else "utf-8")
    except UnicodeDecodeError as error:
        raise InputError(f"{name}, line {number}: not UTF-8; save the text as UTF-8") from error
