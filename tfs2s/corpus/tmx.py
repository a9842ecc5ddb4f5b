"""Reads TMX translation memories, one unit at a time."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple
from xml.etree import ElementTree

from tfs2s.corpus.columns import choose_columns
from tfs2s.corpus.files import TextFile
from tfs2s.corpus.language_tags import covers, language_tag
from tfs2s.corpus.source import CorpusSource, Reading
from tfs2s.errors import InputError

_SAMPLE_UNITS = 1000
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_FORMATTING = {"bpt", "ept", "it", "ph", "ut"}  # these hold the original document's markup


class Unit(NamedTuple):
    source_language: str
    texts: dict[str, str]  # by language


def read_tmx(file: TextFile, source: CorpusSource) -> Reading:
    units = _units(file)
    sample = list(islice(units, _SAMPLE_UNITS))
    if not sample:
        return Reading(("", ""), iter(()))
    found = list(dict.fromkeys(tag for unit in sample for tag in unit.texts))
    found.sort(key=lambda tag: not covers(sample[0].source_language, tag))
    tags = [found[place] for place in choose_columns(found, source.columns, file)]
    return Reading(
        (tags[0], tags[1]),
        ([unit.texts.get(tag, "") for tag in tags] for unit in chain(sample, units)),
    )


def _units(file: TextFile) -> Iterator[Unit]:
    source_language = ""
    with file.open() as stream:  # as bytes: XML states its own encoding
        events = ElementTree.iterparse(stream, ("start", "end"))
        try:
            _, parent = next(events)
            for event, element in events:
                kind = (event, _local_name(element))
                if kind == ("start", "header"):
                    source_language = element.get("srclang", "")
                elif kind == ("start", "body"):
                    parent = element
                elif kind == ("end", "tu"):
                    yield Unit(source_language, dict(_variants(element)))
                    parent.clear()  # or the whole tree stays in memory
        except (ElementTree.ParseError, ValueError, LookupError) as error:
            raise InputError(f"{file} is not valid TMX: {error}") from error


def _variants(unit: ElementTree.Element) -> Iterator[tuple[str, str]]:
    for variant in unit:
        code = variant.get(_XML_LANG) or variant.get("lang", "")
        for segment in variant:
            if _local_name(segment) == "seg":
                yield language_tag(code) or code, _text(segment)


def _text(element: ElementTree.Element) -> str:
    return (element.text or "") + "".join(
        ("" if _local_name(child) in _FORMATTING else _text(child)) + (child.tail or "")
        for child in element
    )


def _local_name(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]
