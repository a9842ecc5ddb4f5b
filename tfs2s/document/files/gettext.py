"""gettext catalogues. Empty messages are filled and marked fuzzy; translated ones are kept."""

import re
from functools import partial

import polib
from babel import UnknownLocaleError
from babel.messages.plurals import get_plural

from tfs2s.document.files import printf
from tfs2s.document.files.segment import Malformed, Segment, Unsound, line_at

_STRINGS = r'[ \t]*".*(?:\n|\Z)(?:[ \t]*".*(?:\n|\Z))*'
# polib says what the entries hold, but would lay out the whole file anew. This says where they are.
_ENTRY = re.compile(
    rf"(?m)^(?P<flags>#,.*\n)?(?P<head>(?:#\|.*\n)*(?:[ \t]*msgctxt{_STRINGS})?"
    rf"[ \t]*msgid{_STRINGS}(?:[ \t]*msgid_plural{_STRINGS})?)"
    rf"(?P<body>(?:[ \t]*msgstr(?:\[[0-9]+\])?{_STRINGS})+)"
)
_PRINTF = {f"{name}-format" for name in ("c", "objc", "php", "python", "javascript", "java-printf")}


def parse(text: str, target_language: str) -> list[Segment]:
    try:
        catalogue = polib.pofile(text + "\n", encoding="utf-8")
    except OSError as error:
        named = re.search(r"line ([0-9]+)", str(error))
        raise Malformed(int(named[1]) if named else 1, "this is not gettext's syntax") from error
    entries = [entry for entry in catalogue if not entry.obsolete]
    places = list(_ENTRY.finditer(text))
    header = next((p for p in places if re.fullmatch(r'\s*msgid\s*""\s*', p["head"])), None)
    places = [place for place in places if place is not header]
    if len(places) != len(entries):
        pairs = zip(entries, [*places, None], strict=False)
        odd = (e for e, p in pairs if not p or polib.pofile(p[0] + "\n")[0].msgid != e.msgid)
        raise Malformed(max(next(odd, entries[-1]).linenum or 1, 1), "this entry is incomplete")

    is_started = any(map(_is_translated, entries))
    fields = _header_fields(catalogue.metadata, target_language, is_started=is_started)
    if fields is None:
        line = line_at(text, header.start()) if header else 1
        language = catalogue.metadata["Language"]
        raise Malformed(line, f"this holds {language} translations, not {target_language} ones")
    count = re.search(r"nplurals\s*=\s*([1-9])", fields["Plural-Forms"])
    segments = [
        Segment(
            *place.span(),
            [entry.msgid, entry.msgid_plural] if entry.msgid_plural else [entry.msgid],
            partial(_entry, entry, place, int(count[1]) if count else 2),
        )
        for entry, place in zip(entries, places, strict=True)
        if not _is_translated(entry)
    ]
    if fields != catalogue.metadata:
        lines = _field("msgstr", "".join(f"{name}: {value}\n" for name, value in fields.items()))
        written = lines if header else f'msgid ""\n{lines}\n'
        segments.append(
            Segment(*(header.span("body") if header else (0, 0)), [], lambda _: written)
        )
    return sorted(segments, key=lambda segment: segment[:2])


def _is_translated(entry: polib.POEntry) -> bool:
    return bool(entry.msgstr or any(entry.msgstr_plural.values()))


def _header_fields(old: dict[str, str], tag: str, *, is_started: bool) -> dict[str, str] | None:
    """The header for the target language, or None if the catalogue belongs to another."""
    language = tag.replace("-", "_")
    is_target = re.split("[-_@]", old.get("Language", ""))[0] == language.partition("_")[0]
    if is_started and old.get("Language") and language and not is_target:
        return None
    fields = dict(old) | {"Content-Type": "text/plain; charset=UTF-8"}
    if language and not is_target:
        fields["Language"] = language
    has_plurals = re.search(r"nplurals\s*=\s*[1-9]", old.get("Plural-Forms", ""))
    if not (has_plurals and (is_target or is_started)):
        try:
            fields["Plural-Forms"] = get_plural(language or "en").plural_forms
        except UnknownLocaleError, ValueError:
            fields["Plural-Forms"] = get_plural("en").plural_forms
    return fields


def _entry(entry: polib.POEntry, place: re.Match[str], plurals: int, texts: list[str]) -> str:
    is_sound = True
    for index, source in enumerate([entry.msgid, entry.msgid_plural][: len(texts)]):
        if _PRINTF.intersection(entry.flags):
            texts[index] = printf.with_literal_percents(texts[index], source)
        if "python-format" in entry.flags and re.search(r"%[0-9]+\$", texts[index]):
            texts[index], is_sound = printf.in_source_order(texts[index], source), False
    if entry.msgid_plural:
        forms = texts[1:] if plurals == 1 else [texts[0], *[texts[1]] * (plurals - 1)]
        body = "".join(_field(f"msgstr[{index}]", form) for index, form in enumerate(forms))
    else:
        body = _field("msgstr", texts[0])
    flags = place["flags"] or "#,\n"
    if "fuzzy" not in entry.flags:
        flags = f"#, fuzzy{',' * bool(flags[2:].strip())}{flags[2:]}"
    if not is_sound:
        raise Unsound(flags + place["head"] + body)
    return flags + place["head"] + body


def _field(name: str, text: str) -> str:
    lines = re.findall(r"[^\n]*\n|[^\n]+", text)
    quoted = [f'"{polib.escape(line)}"\n' for line in (lines if len(lines) == 1 else ["", *lines])]
    return f"{name} {''.join(quoted)}"
