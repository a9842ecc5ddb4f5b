"""Recognises a language in a column's name or a file's suffix.

The list is short on purpose. In the whole of ISO 639, `src`, `tgt`, `dev` and `tok` are languages.
"""

import re

_LANGUAGES = """
af afr afrikaans, am amh amharic, ar ara arabic, az aze azerbaijani, be bel belarusian,
bg bul bulgarian, bn ben bengali, bs bos bosnian, ca cat catalan, cs ces cze czech, cy cym welsh,
da dan danish, de deu ger german deutsch, el ell gre greek, en eng english 英文 英语,
eo epo esperanto, es spa spanish español, et est estonian, eu eus basque, fa fas pes persian,
fi fin finnish, fr fra fre french français, ga gle irish, gl glg galician, gu guj gujarati,
ha hau hausa, he heb hebrew, hi hin hindi, hr hrv croatian, hu hun hungarian, hy hye armenian,
id ind indonesian, is isl icelandic, it ita italian italiano, ja jpn japanese 日本語,
ka kat georgian, kab kabyle, kk kaz kazakh, km khm khmer, kn kan kannada, ko kor korean 한국어,
la lat latin, lo lao, lt lit lithuanian, lv lav lvs latvian, mk mkd macedonian, ml mal malayalam,
mn mon mongolian, mr mar marathi, ms msa zsm malay, mt mlt maltese, my mya burmese, nb nob,
ne nep nepali, nl nld dut dutch, no nor norwegian, pa pan punjabi, pl pol polish, ps pus pashto,
pt por portuguese português, ro ron romanian, ru rus russian русский, si sin sinhala,
sk slk slovak, sl slv slovenian, so som somali, sq sqi albanian, sr srp serbian, sv swe swedish,
sw swa swh swahili, ta tam tamil, te tel telugu, th tha thai, tl tgl tagalog, tr tur turkish,
ug uig uyghur, uk ukr ukrainian, ur urd urdu, uz uzb uzbek, vi vie vietnamese, xh xho xhosa,
yo yor yoruba, yue cantonese, zh zho chi cmn chinese mandarin 中文 汉语, zu zul zulu
"""
_TAGS = {name: names[0] for names in map(str.split, _LANGUAGES.split(",")) for name in names}
_CODE = re.compile(r"(\w+?)(?:[-_](hans|hant|latn|cyrl|arab|deva))?(?:[-_]([a-z]{2}|\d{3}))?")


def language_tag(name: str) -> str:
    """The BCP 47 tag for `French`, `fra` or `zh_cn`; "" for what is not a known language."""
    match = _CODE.fullmatch(name.strip().casefold())
    if not match or match[1] not in _TAGS:
        return ""
    language, script, region = match.groups("")
    return "-".join(filter(None, (_TAGS[language], script.title(), region.upper())))


def covers(wanted: str, tag: str) -> bool:
    """Whether `tag` is the wanted language or a variety of it: `en` covers `en-GB`."""
    wanted, tag = (language_tag(name) or name for name in (wanted, tag))
    return f"{tag}-".casefold().startswith(f"{wanted}-".casefold())
