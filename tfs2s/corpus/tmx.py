"""Reads TMX translation memories, one unit at a time."""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple

from tfs2s.corpus.columns import Column, Undecided, choose_columns
from tfs2s.corpus.files import TextFile
from tfs2s.corpus.language_tags import covers, language_tag, stated_language, written_language
from tfs2s.corpus.source import CorpusSource, Reading
from tfs2s.corpus.tmx_text import segment_text, sub_flows
from tfs2s.errors import InputError

_SAMPLE_UNITS = 1000
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_ANY_LANGUAGE = "*all*"


class Variant(NamedTuple):
    tag: str
    text: str
    sub_flows: list[str]


class Unit(NamedTuple):
    source_language: str
    variants: list[Variant]


def read_tmx(file: TextFile, source: CorpusSource) -> Reading:
    units = _units(file)
    sample = list(islice(units, _SAMPLE_UNITS))
    if not sample:
        return Reading(("", ""), iter(()))
    found = _languages(sample, source.columns)
    if source.columns:
        places = choose_columns([Column(tag) for tag in found], source.columns, file)
    elif len(found) == 2:
        places = [0, 1]
    else:
        raise Undecided(f"{file} has {', '.join(found)}", "choose two with --columns SOURCE,TARGET")
    tags = [found[place] for place in places]
    # Another variety may stand in, unless the user or the memory itself tells them apart.
    written = Counter(map(written_language, found))
    is_loose = [written[written_language(tag)] == 1 for tag in tags]
    return Reading(
        (tags[0], tags[1]),
        (row for unit in chain(sample, units) for row in _rows(unit, tags, is_loose)),
        "A TMX translation memory",
        found,
        places,
    )


def _languages(units: Sequence[Unit], wanted: Sequence[str]) -> list[str]:
    """The source's first. Varieties are one language if no unit tells them apart."""
    tags = list(dict.fromkeys(variant.tag for unit in units for variant in unit.variants))
    stated = Counter(unit.source_language for unit in units if unit.source_language)
    first = max(stated, key=stated.__getitem__, default="")
    tags.sort(key=lambda tag: (tag != first, written_language(tag) != written_language(first)))
    groups: dict[str, list[str]] = {}
    for tag in tags:
        groups.setdefault(written_language(tag), []).append(tag)

    found = []
    for varieties in groups.values():
        meet = any(len({v.tag for v in unit.variants} & {*varieties}) > 1 for unit in units)
        asked = any(
            0 < sum(covers(name, tag) for tag in varieties) < len(varieties) for name in wanted
        )
        if len(varieties) == 1 or len(groups) == 1 or asked or (meet and varieties[0] != first):
            found += varieties
        else:
            found.append(varieties[0] if meet else _common_tag(varieties))
    return found


def _common_tag(varieties: Sequence[str]) -> str:
    written = written_language(varieties[0])
    language = written.partition("-")[0]
    return language if written_language(language) == written else written


def _rows(unit: Unit, tags: Sequence[str], is_loose: Sequence[bool]) -> Iterator[list[str]]:
    """A row for each variant of the source, with each variant of the target as a reference."""
    sources, *sides = (
        [variant for variant in unit.variants if variant.tag == tag]
        or [v for v in unit.variants if loose and written_language(v.tag) == written_language(tag)]
        or [Variant(tag, "", [])]
        for tag, loose in zip(tags, is_loose, strict=True)
    )
    targets = [variant for side in sides for variant in side]
    for source in sources:
        yield [source.text, *(target.text for target in targets)]
    ours, theirs = sources[0].sub_flows, targets[0].sub_flows
    if len(ours) != len(theirs):  # nothing says which belongs to which
        theirs = [""] * len(ours) + theirs
    yield from map(list, zip_longest(ours, theirs, fillvalue=""))


def _units(file: TextFile) -> Iterator[Unit]:
    from lxml import etree

    default = ""
    with file.open() as stream:  # as bytes: XML states its own encoding
        elements = etree.iterparse(
            stream,
            tag=("{*}header", "{*}tu"),
            resolve_entities="internal",
            remove_comments=True,
            remove_pis=True,
        )
        try:
            for _, element in elements:
                if element.tag.endswith("header"):
                    default = element.get("srclang", "")
                    continue
                language = _tag(element.get("srclang", default))
                yield Unit(language, list(_variants(element)))
                element.clear()
                while element.getprevious() is not None:  # or the whole tree stays in memory
                    del element.getparent()[0]
        except etree.XMLSyntaxError as error:
            raise InputError(f"{file} is not valid TMX: {error.msg}") from error


def _variants(unit: Any) -> Iterator[Variant]:
    for segment in unit.iter("{*}seg"):
        variant = segment.getparent()
        tag = _tag(variant.get(_XML_LANG) or variant.get("lang", ""))
        if (text := segment_text(segment)).strip() or len(segment):
            yield Variant(tag, text, sub_flows(segment))


@functools.lru_cache(1024)
def _tag(code: str) -> str:
    return "" if code == _ANY_LANGUAGE else stated_language(code) or language_tag(code) or code
