"""A glossary as an export carries it. Nothing here imports TensorFlow."""

import os
from collections.abc import Sequence

from tfs2s.document.glossary import Glossary, GlossarySource
from tfs2s.document.glossary_direction import for_each
from tfs2s.errors import ConfigError, InputError
from tfs2s.export.tflite import flatbuffer
from tfs2s.litert import metadata
from tfs2s.storage.description import Description, glossary_to_json

# An app reads all of it into memory when it opens the model.
MAX_ENTRIES, MAX_BYTES = 100_000, 1 << 24


def glossaries_for(source: GlossarySource, models: Sequence[Description]) -> list[Glossary | None]:
    """Read a glossary, and give it to each model that it fits, in that model's direction.

    Args:
        source: A glossary, a mapping, or the path of a table.
        models: Those that are exported together. At least one gets the glossary.
    """
    origin = os.fspath(source) if isinstance(source, str | os.PathLike) else "the glossary"
    glossary = Glossary.of(source)
    if not glossary:
        raise InputError(f"{origin} has no entries")
    size = len(glossary_to_json(glossary.entries))
    if len(glossary) > MAX_ENTRIES or size > MAX_BYTES:
        raise InputError(
            f"{origin} has {len(glossary):,} entries in {size / (1 << 20):.1f} MiB, and an export "
            f"takes at most {MAX_ENTRIES:,} in {MAX_BYTES >> 20} MiB"
        )
    translators = [each for each in models if each.task == "translation"]
    if not translators:
        raise ConfigError(f"a glossary needs a translation model, not one for {models[0].task}")
    found = iter(for_each(glossary, translators, origin))
    return [next(found) if each.task == "translation" else None for each in models]


def with_glossary(content: bytes, glossary: Glossary) -> bytes:
    """The same `.tflite`, with this glossary in place of any that it had.

    Args:
        content: A file that `tfs2s export` wrote.
        glossary: What `glossaries_for` gave for its model.
    """
    description = metadata.Metadata(content, "the model").description.with_glossary(len(glossary))
    entries = {name: content[place] for name, place in metadata.entry_places(content).items()}
    entries[metadata.DESCRIPTION] = description.to_json().encode()
    entries[metadata.GLOSSARY] = glossary_to_json(glossary.entries)
    model = flatbuffer.unpack(content)
    for entry in model.metadata:
        model.buffers[entry.buffer].data = None
    return flatbuffer.pack(model, entries)
