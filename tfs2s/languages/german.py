"""German."""

from typing import Any

from tfs2s.languages import numerals, units
from tfs2s.languages.numerals import MINUTES, NAMED, SIGN, context, counted
from tfs2s.languages.patterns import END, LETTER, START, any_case, either
from tfs2s.languages.sentences import clause_ends, sentence_ends

COMMON_WORDS = (
    "der das und ist ich nicht ein eine einen sie wir mit auf für sind wie wo haben habe ihr mein"
    " meine guten danke bitte auch sehr heute zu dem geht gut"
)

_VALUES = counted("null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf")
_VALUES |= counted("dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn", 13)
_VALUES |= counted("zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig", 20, 10)
_VALUES |= {
    "ein": 1,
    "zwo": 2,
    "erst": 1,
    "dritt": 3,
    "siebt": 7,
    "beid": 2,
    "paar": 2,
    "halb": 0.5,
}
_SMALL_SCALES = {"hundert": 100, "tausend": 1e3}
_LARGE_SCALES = {"million": 1e6, "mio": 1e6, "milliarde": 1e9, "mrd": 1e9, "billion": 1e12}
_LARGE_SCALES["dutzend"] = 12
_MONTHS = numerals.months("de", "wide")
_SEPARATORS = numerals.separators("de")
_DIGITS = _SEPARATORS["digits"]
_PART = either(_VALUES | _SMALL_SCALES)
_ENDING = "(?:(?:s?t)?e[mnrs]?|mal|tel)?"
_HOUR = f"⟧(?:{MINUTES})? uhr"

RULES: dict[str, Any] = _SEPARATORS | {
    "sentence_ends": [
        # An ordinal: am 3. Mai
        [rf"(?<![0-9])[0-9]{{1,2}}⟦\. ⟧{any_case(' '.join(_MONTHS))}", False],
        [
            rf"(?<![{LETTER}]){any_case('am im vom zum zur der die das den dem des beim bis')}"
            r" [0-9]{1,3}⟦\. ⟧",
            False,
        ],
        *sentence_ends(
            titles="dr prof hr fr st bzw z.b d.h u.a vgl ca ggf evtl inkl mio mrd",
            before_numbers="nr s abs tel",
            endings="usw etc str",
            openers="ich du er sie es wir ihr der die das",
        ),
    ],
    "clause_ends": clause_ends("und aber oder denn weil obwohl"),
    "spelled": True,
    "number_hint": "",
    "numeral": (
        f"(?:{_DIGITS}|{START}{_PART}(?:(?:und)?{_PART}){{0,12}}{_ENDING}{END})"
        f"(?: {either(_LARGE_SCALES | _SMALL_SCALES)}(?:e?n)?{END})?|{START}{either(_MONTHS)}{END}"
    ),
    "numeral_piece": (
        f"{_DIGITS}|{either([*_VALUES, *_SMALL_SCALES, *_LARGE_SCALES, *_MONTHS, 'und'])}"
    ),
    "values": _VALUES | _MONTHS,
    "scales": _SMALL_SCALES | _LARGE_SCALES,
    "ordinal": r"te[mnrs]?⟧|⟧\. ",
    "negative": f"{SIGN}|minus ⟦|⟧ grad unter null",
    "range": "^ ?(?:[-–]|bis|oder|und) ?$",
    "units": units.names(
        ["de"],
        {"USD": "dollar", "GBP pound": "pfund", "kilogram": "kilo", "cent": "cent"}
        | {"degree": "grad", "year": "jahren", "month": "monaten", "day": "tagen"}
        | {"meter": "metern", "kilometer": "kilometern", "CNY": "yuan", "JPY": "yen"},
    ),
    "contexts": [
        context("unter ⟦null⟧"),
        context(f"⟦{any_case(' '.join(_MONTHS))}⟧", "month_name"),
        *numerals.DIGITAL_CLOCK[:2],
        *numerals.clock(
            am=f"{_HOUR} (?:morgens|früh|vormittags)",
            pm=f"{_HOUR} (?:abends|nachmittags|mittags)",
            night=f"{_HOUR} nachts",
        ),
        # The 24-hour clock is the rule, so 19 Uhr may be just "seven".
        context(f"{_HOUR}|⟧{MINUTES}", "hour24", ("oclock", 1, -12), within=(13, 23)),
        context(f"{_HOUR}|⟧{MINUTES}", "hour24", "oclock"),
        context("halb ⟦", ("oclock", 1, -1), within=(1, 12)),
        context("⟦[Hh]alb", NAMED, ("minute", 0, 30), firm=False),
        context(f"⟦{any_case('ein erst beid paar null acht')}{_ENDING}⟧", NAMED, firm=False),
        context("", NAMED),
    ],
    **numerals.moment_forms("de", "{H} Uhr", "{H}:{m} Uhr", 24 * [""]),
    "large": [[1e9, " Milliarden"], [1e6, " Millionen"]],
    "unit_forms": units.written("de") | {"percent": "# %"},
}
