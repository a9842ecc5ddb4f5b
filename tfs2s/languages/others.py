"""Languages of which only the script, CLDR's separators and months, and a few words are known.

Their numbers are compared by value alone, and their outputs are never changed on that account.
"""

from typing import Any

from tfs2s.languages import chinese, numerals, units
from tfs2s.languages.numerals import NAMED, SIGN, context
from tfs2s.languages.patterns import LETTER, either
from tfs2s.languages.scripts import OTHER_SPACED_RANGES, UNSPACED_RANGES
from tfs2s.languages.sentences import clause_ends, phrase_ends, sentence_ends

LATIN = "af ca cs da es et eu fi fr hr hu id it lt lv ms nb nl no pl pt ro sk sl sv sw tr vi"
NOT_LATIN = "ar be bg bn el fa he hi ja ka kk ko mk ru ta th uk ur"
# Frequent words that are neither English words nor parts of well-known names.
COMMON_WORDS = {
    "fr": "le les une est je vous nous pas ne il elle dans avec sur qui que où suis très bonjour"
    " merci beaucoup ça c'est et au ce cette mais sont mon j'ai allez",
    "es": "una está estás que qué por para cómo dónde muy hola gracias yo tengo es pero mucho"
    " buenos días gusta estoy usted también hoy mi tiene",
    "it": "il che è sono una della questo grazie ciao buongiorno molto anche gli sei stai mi piace",
    "pt": "não uma você está que muito obrigado olá eu é são tudo bem isso onde",
    "nl": "het een ik niet zijn jij voor maar goed dank hoe waar",
}

_OTHER_WORD = f"[{OTHER_SPACED_RANGES}{UNSPACED_RANGES}]+"
NOT_LATIN_RUN = f"{_OTHER_WORD}(?:(?:,? |[，、]){_OTHER_WORD}){{0,200}}"
_WIDE, _NARROW = "“”「」《》『』（）【】，、；：。！？", '"' * 6 + "''()[],,;:.!?"


def of(locale: str) -> dict[str, Any]:
    months = numerals.months(locale, "wide")
    rules = numerals.separators(locale)
    numeral = f"{rules['digits']}|(?<![{LETTER}]){either(months)}(?![{LETTER}])"
    rules |= {"numeral": numeral, "values": months}
    if locale == "ja":
        marks = {"punctuation": chinese.PUNCTUATION, "stop_forms": chinese.STOP_FORMS}
        return rules | {"foreign_run": chinese.LATIN_RUN} | marks
    return rules | ({"foreign_run": NOT_LATIN_RUN} if locale in LATIN.split() else {})


# What holds for a language unless its own rules say otherwise.
DEFAULTS: dict[str, Any] = numerals.separators("en") | {
    "plain": "(?!)",
    "foreign_run": "(?!)",
    "word": "[A-Za-zÀ-ÿ']+|[^ -ÿ]",
    "own_words": [],
    "foreign_words": [],
    "acronym": "(?!)",
    "sentence_ends": sentence_ends(titles="mr mrs dr prof st sr sra mme mlle vs e.g i.e"),
    "clause_ends": clause_ends(),
    "phrase_ends": phrase_ends(),
    "punctuation": {wide: 2 * narrow for wide, narrow in zip(_WIDE, _NARROW, strict=True)},
    "stop_forms": [["。", "."], ["！", "!"], ["？", "?"]],
    "clause_start": "(?!)",
    "phrase_trim": "(?!)",
    "inflection": "^",
    "spelled": False,
    "number_hint": "[0-9]",
    "numeral": numerals.separators("en")["digits"],
    "numeral_piece": r"[\s\S]+",
    "values": {},
    "scales": {},
    "points": [],
    "drops_last_scale": False,
    "ordinal": "(?!)",
    "negative": SIGN,
    "range": "^ ?[-–] ?$",
    "unit_prefix": f"(?<![a-z])({either(units.PREFIXES)}) ?-?⟦",
    "unit_gap": "^[ \xa0\u202f]?",
    "units": units.PREFIXES | units.SIGNS,
    "contexts": [context("[0-9]:⟦00⟧"), context("⟦[.0-9]", NAMED), context("", NAMED, firm=False)],
    "moments": [],
    "moment_forms": {},
    "field_names": {},
    "large": [],
    "unit_forms": {},
}
