"""Recognises a language by its code or its name, as Unicode's CLDR has them."""

import functools
import re

# The languages in which a name is understood, so that `Anglais` and `英语` are English too.
_NAMING_LOCALES = "fr de es pt it nl sv pl cs ru uk tr ar hi id vi ja ko zh zh_Hant"
_NAMES_BEYOND_CLDR = {"英文": "en", "日文": "ja", "汉语": "zh", "mandarin": "zh", "farsi": "fa"}
# ISO 639 gives these to a language or to none, but in a corpus they never mean one.
_NOT_LANGUAGES = frozenset({"src", "tgt", "trg", "tok", "und", "mul", "mis", "zxx"})
_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?")
_LONGEST_NAME = 40


def language_tag(name: str) -> str:
    """The BCP 47 tag for `French`, `fra` or `zh_cn`; "" for what is not a known language."""
    return coded_language(name) or named_language(name)


def coded_language(code: str) -> str:
    """Only for the few hundred languages that CLDR can name: nearly any three letters are one."""
    tag = stated_language(code)
    language, *subtags = tag.split("-")
    if not tag or language not in _locale()["languages"]:
        return ""
    return tag if all(_is_subtag(subtag) for subtag in subtags) else ""


def stated_language(code: str) -> str:
    """The tag for a code that is known to be meant as a language's, however rare."""
    match = _CODE.fullmatch(code.strip().casefold())
    if not match or match[1] in _NOT_LANGUAGES:
        return ""
    language, script, region = match.groups("")
    if len(language) == 3:
        language = _global("language_aliases").get(language, language).partition("_")[0]
    return "-".join(filter(None, (language, script.title(), region.upper())))


def named_language(name: str) -> str:
    name = " ".join(name.replace("_", " ").casefold().split())
    if not 1 < len(name) <= _LONGEST_NAME or not name[-1].isalpha():
        return ""
    found = (_codes_by_name(locale).get(name) for locale in ("en", *_NAMING_LOCALES.split()))
    return stated_language(_NAMES_BEYOND_CLDR.get(name) or next(filter(None, found), ""))


def covers(wanted: str, tag: str) -> bool:
    """Whether `tag` is the wanted language or a variety of it: `en` covers `en-GB`."""
    wanted, tag = (language_tag(name) or stated_language(name) or name for name in (wanted, tag))
    return f"{tag}-".casefold().startswith(f"{wanted}-".casefold())


@functools.lru_cache(1024)
def written_language(tag: str) -> str:
    """Language and script: the same for `en-US` and `en-GB`, but not for `zh-CN` and `zh-TW`."""
    language, *subtags = tag.split("-")
    likely = _global("likely_subtags")
    full = likely.get(tag.replace("-", "_")) or likely.get(language, "")
    scripts = [each for each in (*subtags, *full.split("_")) if len(each) == 4]
    return "-".join([language, *scripts[:1]])


def language_name(tag: str) -> str:
    """In English; "" if CLDR has none."""
    names = _locale()["languages"]
    return names.get(tag.replace("-", "_")) or names.get(tag.partition("-")[0], "")


def _is_subtag(subtag: str) -> bool:
    return subtag in _locale()["scripts" if len(subtag) == 4 else "territories"]


@functools.cache
def _codes_by_name(locale: str) -> dict[str, str]:
    return {name.casefold(): code for code, name in _locale(locale)["languages"].items()}


def _locale(name: str = "en") -> dict[str, dict[str, str]]:
    from babel import localedata

    return localedata.load(name)


def _global(key: str) -> dict[str, str]:
    from babel.core import get_global

    return get_global(key)  # type: ignore[arg-type, return-value]
