"""What a host needs to know about a model. Every folder and export carries it as JSON."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace

from tfs2s.errors import ModelError

FORMAT_VERSION = 2  # of folders and checkpoints
EXPORT_VERSION = 1  # of what a host reads, which a new field or output does not raise
GLOSSARY_VERSION = 2  # of an export with a glossary, which an older host must refuse, not ignore


@dataclass(frozen=True)
class Description:
    source_language: str  # a BCP 47 tag, or "" if unknown
    target_language: str
    task: str  # only "translation" is split into sentences and copies SLOTS
    target_uses_spaces: bool
    max_source_bytes: int
    max_source_tokens: int
    familiar_source_bytes: int  # 99.5% of the training sources were no longer
    beam: int
    alpha: float
    has_attention: bool
    credit: str
    notes: str = ""  # what the model is fit for, and what not
    format_version: int = EXPORT_VERSION
    glossary_entries: int = 0

    def with_glossary(self, entries: int) -> Description:
        return replace(self, glossary_entries=entries, format_version=GLOSSARY_VERSION)

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False, indent=2)

    @classmethod
    def from_json(cls, text: str | bytes, origin: object) -> Description:
        try:
            values = json.loads(text)
            require_known_format(values["format_version"], origin, GLOSSARY_VERSION)
            return cls(**{f.name: values[f.name] for f in fields(cls) if f.name in values})
        except (ValueError, TypeError, KeyError) as error:
            raise ModelError(f"{origin} is damaged: its description cannot be read") from error


def glossary_to_json(entries: Mapping[str, str]) -> bytes:
    """A list of pairs, since not every host keeps the order of an object's keys."""
    return json.dumps(list(entries.items()), ensure_ascii=False, separators=(",", ":")).encode()


def glossary_from_json(text: bytes, origin: object) -> dict[str, str]:
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError) as error:
        raise ModelError(f"{origin} is damaged: its glossary cannot be read") from error


def require_known_format(version: int, origin: object, newest: int = FORMAT_VERSION) -> None:
    if version > newest:
        raise ModelError(
            f"{origin} has format version {version}, and this release reads up to "
            f"{newest}: upgrade tfs2s"
        )
