"""Finds a corpus's files, compressed, archived or remote, and reads their lines."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

from tfs2s.corpus.download import download, is_url
from tfs2s.errors import InputError

MAX_LINE_CHARACTERS = 1_000_000

_DECOMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_ADVICE = {
    **dict.fromkeys((".xlsx", ".xls", ".ods"), "is a spreadsheet: save it as CSV UTF-8"),
    **dict.fromkeys((".tar", ".tgz", ".7z", ".rar", ".zst"), "is an archive: unpack it first"),
    ".parquet": "is a Parquet file: export it as JSON Lines",
    ".apkg": "is a deck: export it from Anki as plain text",
}
# What travels with the data in archives from manythings.org, OPUS and macOS.
_PACKAGING = re.compile(
    r"(^|/)(__MACOSX/|\.|_about|readme|licen[cs]e|notice)|(/|\.xml|\.ids|\.md)$", re.IGNORECASE
)


@dataclass(frozen=True)
class TextFile:
    label: str  # as the user knows it
    path: Path
    encoding: str
    member: str = ""  # its name inside `path`, if that is a zip archive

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
        if self.name.suffix in _ADVICE:
            raise InputError(f"{self} {_ADVICE[self.name.suffix]}")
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
        number = 0
        with self.open() as stream, io.TextIOWrapper(stream, self.encoding, newline="\n") as text:
            try:
                while line := text.readline(MAX_LINE_CHARACTERS + 1):
                    number += 1
                    if len(line) > MAX_LINE_CHARACTERS:
                        raise InputError(
                            f"{self}, line {number}: over {MAX_LINE_CHARACTERS:,} characters long"
                        )
                    line = line.removeprefix("\ufeff")  # joined files have a BOM at each seam
                    if number == 1 and "\0" in line:  # UTF-16 without a BOM can be valid UTF-8
                        raise UnicodeError
                    if number == 1 and not line.endswith("\n"):  # as older Macs save text
                        yield from io.StringIO(line, newline=None)
                    else:
                        yield line
            except UnicodeError as error:
                if isinstance(error, UnicodeDecodeError):  # the decoder reads ahead
                    number += 1 + error.object[: error.start].count(b"\n")
                raise InputError(
                    f"{self}, line {number or 1}: not {self.encoding} text; name the file's "
                    "encoding with --encoding (such as utf-16, cp1252 or gb18030)"
                ) from error


def find_files(location: str, encoding: str) -> list[TextFile]:
    """The file at `location`, or the data files of the zip archive there."""
    path = download(location) if is_url(location) else Path(location).expanduser()
    for archive in path.parents:
        if _is_zip(archive):
            member = path.relative_to(archive).as_posix()
            if member not in _members(archive, location):
                raise InputError(f"{archive} holds no {member}")
            return [TextFile(location, archive, encoding, member)]
    if not _is_zip(path):
        return [TextFile(location, path, encoding)]
    members = [name for name in _members(path, location) if not _PACKAGING.search(name)]
    return [TextFile(f"{location}/{name}", path, encoding, name) for name in members]


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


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
