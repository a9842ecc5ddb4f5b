"""Finds a corpus's files, compressed, archived or remote, and reads their lines."""

import bz2
import codecs
import gzip
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, Any

import webencodings

from tfs2s.corpus import formats
from tfs2s.corpus.download import download, is_url
from tfs2s.corpus.pipes import kept
from tfs2s.errors import InputError

MAX_LINE_CHARACTERS = 1_000_000

_BLOCK_BYTES = 1 << 16
_DECOMPRESSORS: dict[str, Callable[..., Any]] = dict(
    zip(formats.COMPRESSED, (gzip.open, bz2.open, lzma.open), strict=True)
)
_NAME_THE_ENCODING = "name the file's encoding with --encoding (such as cp1252 or gb18030)"
# What travels with the data in archives from manythings.org, OPUS and macOS.
_PACKAGING = re.compile(
    r"(^|/)(__MACOSX/|\.|_about|readme|licen[cs]e|notice)|(/|\.(xml|ids|scores|md))$", re.IGNORECASE
)


@dataclass(frozen=True)
class TextFile:
    label: str  # as the user knows it
    path: Path
    encoding: str
    member: str = ""  # its name inside `path`, if that is a zip archive
    sheet: str = ""  # if `path` is a workbook
    encoding_advice: str = _NAME_THE_ENCODING

    def __str__(self) -> str:
        return self.label

    @property
    def name(self) -> PurePosixPath:
        """The file's own name in lower case, less any suffix of compression."""
        name = self._stored_name
        return name.with_suffix("") if name.suffix in _DECOMPRESSORS else name

    @property
    def _stored_name(self) -> PurePosixPath:
        return PurePosixPath(PurePosixPath(self.member or self.path.name).name.lower())

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        if self.name.suffix in formats.REFUSED:
            raise InputError(f"{self} {formats.REFUSED[self.name.suffix]}")
        with _explaining_faults(self.label), ExitStack() as stack:
            stream: IO[bytes] = stack.enter_context(self.path.open("rb"))
            if self.member:
                archive = stack.enter_context(zipfile.ZipFile(stream))
                stream = stack.enter_context(archive.open(self.member))
            if decompress := _DECOMPRESSORS.get(self._stored_name.suffix):
                stream = stack.enter_context(decompress(stream))
            yield stream

    def lines(self) -> Iterator[str]:
        """Split at line feeds alone: a stray CR or U+2028 must not shift one side of a corpus."""
        return chain.from_iterable(self._blocks_of_lines())

    def _blocks_of_lines(self) -> Iterator[list[str]]:
        # As in a browser, a byte-order mark outranks the encoding that was named.
        named = webencodings.Encoding(self.encoding, codecs.lookup(self.encoding))
        decoder = webencodings.IncrementalDecoder(named, errors="strict")
        count, unfinished = 0, ""
        with self.open() as stream:
            while True:
                block = stream.read(_BLOCK_BYTES)
                try:
                    text = unfinished + decoder.decode(block, final=not block)
                    if not count and "\0" in text.partition("\n")[0]:  # UTF-16 without a mark
                        raise UnicodeError
                except UnicodeError as error:
                    raise self._not_text(error, count, decoder.encoding or named) from error
                # Joined files have a mark at each seam, and older Macs end lines with CR alone.
                text = text.replace("\ufeff", "").replace("\r\n", "\n")
                if not count:
                    ending = "\r" if "\n" not in text and "\r" in text[:-1] else "\n"
                *lines, unfinished = text.split(ending)
                if len(lines[0] if lines else unfinished) > MAX_LINE_CHARACTERS:
                    raise InputError(
                        f"{self}, line {count + 1}: over {MAX_LINE_CHARACTERS:,} characters long"
                    )
                count += len(lines)
                yield lines if block or not unfinished else [*lines, unfinished]
                if not block:
                    return

    def _not_text(self, error: UnicodeError, count: int, encoding: Any) -> InputError:
        if isinstance(error, UnicodeDecodeError):
            count += error.object[: error.start].count(b"\n")
        advice = self.encoding_advice
        if encoding.codec_info.name != codecs.lookup(self.encoding).name:
            advice = "its byte-order mark says that it is, so remove the mark or save it as UTF-8"
        return InputError(f"{self}, line {count + 1}: not {encoding.name} text; {advice}")


def find_files(
    location: str, encoding: str, encoding_advice: str = _NAME_THE_ENCODING
) -> list[TextFile]:
    """The file at `location`, or the data files of the zip archive there."""
    path = download(location) if is_url(location) else Path(location).expanduser()
    with _explaining_faults(location):
        path = kept(path)
    file = TextFile(location, path, encoding, encoding_advice=encoding_advice)
    if _is_file(path.parent, *formats.WORKBOOKS):
        return [replace(file, path=path.parent, sheet=path.name)]
    for archive in path.parents:
        if _is_file(archive, formats.ZIP):
            member = path.relative_to(archive).as_posix()
            if member not in _members(archive, location):
                raise InputError(f"{archive} holds no {member}")
            return [replace(file, path=archive, member=member)]
    if not _is_file(path, formats.ZIP):
        return [file]
    members = [name for name in _members(path, location) if not _PACKAGING.search(name)]
    return [replace(file, label=f"{location}/{name}", member=name) for name in members]


def _is_file(path: Path, *suffixes: str) -> bool:
    return path.suffix.lower() in suffixes and path.is_file()


def _members(path: Path, label: str) -> list[str]:
    with _explaining_faults(label), zipfile.ZipFile(path) as archive:
        return sorted(archive.namelist())


@contextmanager
def _explaining_faults(label: str) -> Iterator[None]:
    try:
        yield
    except (
        OSError,
        EOFError,
        RuntimeError,  # zipfile's word for a password or an unknown method
        zlib.error,
        lzma.LZMAError,
        zipfile.BadZipFile,
    ) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{label} cannot be read: {cause}") from error
