"""From one file to another."""

import importlib
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from tfs2s import extras
from tfs2s.document.files.inline import without_tags
from tfs2s.document.files.segment import Malformed, Segment, Unsound
from tfs2s.document.results import Translation
from tfs2s.document.rules import RULES
from tfs2s.errors import ConfigError, InputError

MAX_FILE_BYTES = 1 << 26
_BATCH = 64  # segments between two reports of progress
_BOM = "\ufeff"
_UNSOUND = "The translation did not fit the markup or placeholders here."

# Each format's module, and its suffixes.
FORMATS = {
    "text": ("plain", ".txt .text"),
    "markdown": ("markdown", ".md .markdown"),
    "html": ("html", ".html .htm .xhtml"),
    "srt": ("subrip", ".srt"),
    "vtt": ("webvtt", ".vtt"),
    "po": ("gettext", ".po .pot"),
    "json": ("json_messages", ".json .arb"),
    "android": ("android", ".xml"),
}

Translate = Callable[[list[str]], list[Translation]]
PathLike = str | os.PathLike[str]


class Doubt(NamedTuple):
    """A segment of a file that a person should look at.

    Attributes:
        line: Where it is in the file that was read.
        source: Its text.
        note: Why it is doubtful.
    """

    line: int
    source: str
    note: str


class FileReport(NamedTuple):
    """What `translate_file` returns.

    Attributes:
        segments: How many were translated.
        doubts: Each `Doubt`, in order.
    """

    segments: int
    doubts: list[Doubt]


def translate_file(
    source: PathLike,
    out: PathLike,
    translate: Translate,
    target_language: str,
    format: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> FileReport:
    source, out = Path(source), Path(out)
    parse = _parser(source, format)
    content = _read(source)
    if out.exists() and out.samefile(source):
        raise ConfigError(f"{out} is the file being translated: choose another name")
    text = content.removeprefix(_BOM).replace("\r\n", "\n").replace("\r", "\n")
    try:
        segments = parse(text, target_language)
    except Malformed as error:
        raise InputError(f"{source}, {error}") from error
    except RecursionError as error:
        raise InputError(f"{source}: its parts are nested too deeply") from error

    with _replacing(out) as stream:
        written, doubts = _spliced(text, segments, _results(segments, translate, progress))
        newline = "\r\n" if "\r\n" in content else "\n"
        stream.write((_BOM * content.startswith(_BOM) + written.replace("\n", newline)).encode())
    return FileReport(sum(bool(segment.texts) for segment in segments), doubts)


def _parser(source: Path, format: str | None) -> Callable[[str, str], list[Segment]]:
    by_suffix = (
        name for name, (_, ends) in FORMATS.items() if source.suffix.lower() in ends.split()
    )
    format = format or next(by_suffix, None)
    if format not in FORMATS:
        raise ConfigError(f"{source}: give its --format, one of {', '.join(FORMATS)}")
    with extras.explained():
        return importlib.import_module(f"tfs2s.document.files.{FORMATS[format][0]}").parse


def _read(source: Path) -> str:
    try:
        with source.open("rb") as stream:
            content = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror}") from error
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"{source} is larger than {MAX_FILE_BYTES >> 20} MiB")
    try:
        # No text has a zero, but UTF-16 without its mark would pass for UTF-8.
        return content.replace(b"\0", b"\xff").decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{source}, line {line}: not UTF-8; save the file as UTF-8") from error


@contextmanager
def _replacing(out: Path) -> Iterator[BinaryIO]:
    """Opened before the work starts, so that a bad place is refused at once."""
    out = out.resolve()
    if out.exists() and not out.is_file():
        raise ConfigError(f"cannot write {out}: it is not a regular file")
    partial = out.with_name(f".tfs2s-{secrets.token_hex(4)}.partial")
    try:
        with partial.open("xb") as stream:
            yield stream
        if out.exists():
            partial.chmod(out.stat().st_mode)
        partial.replace(out)
    except OSError as error:
        raise ConfigError(f"cannot write {out}: {error.strerror}") from error
    finally:
        if partial.exists():
            partial.unlink()


def _results(
    segments: list[Segment], translate: Translate, progress: Callable[[int, int], None] | None
) -> Iterator[list[Translation]]:
    for done in range(0, len(segments), _BATCH):
        batch = segments[done : done + _BATCH]
        results = iter(translate([text for segment in batch for text in segment.texts]))
        if progress:
            progress(done + len(batch), len(segments))
        for segment in batch:
            yield [next(results) for _ in segment.texts]


def _spliced(
    text: str, segments: list[Segment], translated: Iterator[list[Translation]]
) -> tuple[str, list[Doubt]]:
    pieces, doubts = [], []
    done, counted, line = 0, 0, 1
    for segment, results in zip(segments, translated, strict=True):
        line, counted = line + text.count("\n", counted, segment.start), segment.start
        note = _note(results)
        try:
            written = segment.write([result.text for result in results])
        except Unsound as error:
            written, note = error.written, _UNSOUND
        pieces += [text[done : segment.start], written]
        done = segment.end
        if note:
            doubts.append(Doubt(line, without_tags(" ".join(segment.texts)), note))
    return "".join(pieces) + text[done:], doubts


def _note(results: list[Translation]) -> str | None:
    flags = {flag for result in results for flag in result.flags}
    gravest = next((flag for flag in RULES["gravity"] if flag in flags), "doubtful")
    return RULES["notes"][gravest] if any(result.is_doubtful for result in results) else None
