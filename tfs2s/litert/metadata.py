"""The entries that a `.tflite` carries in its standard metadata table."""

import json
import struct
import zlib
from pathlib import Path

from flatbuffers.table import Table

from tfs2s.errors import ModelError
from tfs2s.storage import folder
from tfs2s.storage.description import Description, glossary_from_json

DESCRIPTION = "tfs2s"  # JSON
PIECES = "tfs2s.pieces"  # zlib-compressed JSON: the source's pieces and the target's, by id
GLOSSARY = "tfs2s.glossary"  # JSON, if there is one: pairs of term and translation
CHECKSUM = "tfs2s.crc32"  # four little-endian bytes: the CRC-32 of all the file's other bytes

# Where the schema puts these fields in their tables.
_MODEL_BUFFERS, _MODEL_METADATA, _ENTRY_NAME, _ENTRY_BUFFER, _BUFFER_DATA = 12, 16, 4, 6, 4


class Metadata:
    """Reads the table directly: importing the whole schema would slow every start."""

    def __init__(self, content: bytes, origin: object) -> None:
        self._content = content
        if content[4:8] != b"TFL3":
            raise ModelError(f"{origin} is neither a model folder nor a .tflite file")
        try:
            self._places = entry_places(content)
        except (struct.error, TypeError, ValueError) as error:
            raise ModelError(f"{origin} is damaged: it is cut short or garbled") from error
        if not {DESCRIPTION, CHECKSUM} <= self._places.keys():
            raise ModelError(f"{origin} is damaged, or was not exported by tfs2s")
        if checksum(content, self._places[CHECKSUM]) != content[self._places[CHECKSUM]]:
            raise ModelError(f"{origin} is damaged: it does not match its checksum")
        self.description = Description.from_json(content[self._places[DESCRIPTION]], origin)
        self._origin = origin

    def glossary(self) -> dict[str, str]:
        place = self._places.get(GLOSSARY)
        return glossary_from_json(self._content[place], self._origin) if place else {}

    def pieces(self) -> list[list[str]]:
        return json.loads(zlib.decompress(self._content[self._places[PIECES]]))


def read_tflite(path: Path) -> bytes:
    """The file itself, or the one in a model folder."""
    return folder.Folder(path).read(folder.TFLITE) if path.is_dir() else path.read_bytes()


def checksum(content: bytes | bytearray, place: slice) -> bytes:
    view = memoryview(content)
    return zlib.crc32(view[place.stop :], zlib.crc32(view[: place.start])).to_bytes(4, "little")


def entry_places(content: bytes | bytearray) -> dict[str, slice]:
    model = Table(content, struct.unpack_from("<I", content)[0])

    def element(field: int, index: int) -> Table:
        return Table(content, model.Indirect(model.Vector(model.Offset(field)) + 4 * index))

    places = {}
    entries = model.Offset(_MODEL_METADATA)
    for index in range(model.VectorLen(entries) if entries else 0):
        entry = element(_MODEL_METADATA, index)
        name = entry.String(entry.Pos + entry.Offset(_ENTRY_NAME)).decode()
        (number,) = struct.unpack_from("<I", content, entry.Pos + entry.Offset(_ENTRY_BUFFER))
        buffer = element(_MODEL_BUFFERS, number)
        start = buffer.Vector(buffer.Offset(_BUFFER_DATA))
        places[name] = slice(start, start + buffer.VectorLen(buffer.Offset(_BUFFER_DATA)))
    return places
