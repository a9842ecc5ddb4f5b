"""English."""

from typing import Any

from tfs2s.languages import numerals, units
from tfs2s.languages.numerals import MINUTES, NAMED, SIGN, context, counted
from tfs2s.languages.patterns import END, START, any_case, either
from tfs2s.languages.sentences import clause_ends, phrase_ends, sentence_ends

COMMON_WORDS = (
    "the a an and of to in is are was were be it i you he she we they this that for with on at"
    " not my your his her have has had do does did what where how from by say said says means"
    " word hello thanks please will can"
)
SCALE_WORDS = [" thousand", " million", " billion", " trillion"]
SIGN_WORDS = ["minus ", "Minus ", "negative "]

_ONES = counted("zero one two three four five six seven eight nine")
_TEENS = counted("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen", 10)
_TEENS["nineteen"] = 19
_TENS = counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_FIRSTS = counted("first second third fourth fifth sixth seventh eighth ninth", 1)
_ORDINALS = {f"{word}th".replace("veth", "fth"): value for word, value in _TEENS.items()}
_ORDINALS |= {f"{word[:-1]}ieth": value for word, value in _TENS.items()}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_SCALES["trillion"] = 1e12
_MONTHS = numerals.months("en", "wide", "abbreviated") | {"sept": 9}
_FULL_MONTHS = numerals.months("en", "wide")
# Words that may stand for a number in the other language, but need not.
_IMPLIED: dict[str, float] = {
    **dict.fromkeys(("a", "an", "once", "per", "every", "each", "single"), 1),
    **dict.fromkeys(("twice", "both", "couple", "pair", "double", "doubled", "twins"), 2),
    **{"triple": 3, "tripled": 3, "quarters": 4, "tens": 10, "oh": 0},
    **{"half": 0.5, "half a": 0.5, "half an": 0.5, "quarter": 0.25, "fortnight": 2},
    **{"decade": 10, "decades": 10, "century": 100, "centuries": 100, "noon": 12, "midnight": 12},
    **{f"{word[:-1]}ies": value for word, value in _TENS.items()},
    **{f"{word}s": value for word, value in (_SCALES | _FIRSTS | _ORDINALS).items() if value > 2},
    **{f"{word}th": value for word, value in _SCALES.items()},
}

_SEPARATORS = numerals.separators("en")
_DIGITS = _SEPARATORS["digits"]
_ONE, _TEN, _SCALE = either(_ONES), either(_TENS), either(_SCALES)
_BELOW_100 = f"(?:{_TEN}(?:[ -](?:{_ONE}|{either(_FIRSTS)}){END})?|{either(_TEENS | _ONES)}){END}"
_SCALED = f"(?:[ -]?{_SCALE}{END})"
_SMALL = f"{_BELOW_100}(?: point(?: {_ONE}{END}){{1,6}}| and a half)?"
_NUMERAL = (
    rf"{_DIGITS}{_SCALED}{{0,2}}|{START}(?:"
    f"(?:(?:seven|eigh|nine)teen|twenty) (?=oh |{_TEN}|{either(_TEENS)})(?:oh )?{_BELOW_100}"
    f"|(?:{_SMALL}[ -]|half a )?{_SCALE}{END}{_SCALED}?"
    f"(?:(?: and)?[ -]{_BELOW_100}{_SCALED}{{1,2}}){{0,8}}(?:(?: and)?[ -]{_BELOW_100})?|{_SMALL}"
    f"|{either(_FIRSTS | _ORDINALS | _MONTHS | _IMPLIED)}{END})"
)
_VALUES = _ONES | _TEENS | _TENS | _FIRSTS | _ORDINALS | _MONTHS | _IMPLIED | {"and a half": 0.5}

_HOUR = f"⟧(?:{MINUTES}|[ -]{_BELOW_100}| o['’]clock)? ?"
_WHEN = "(?:in the|this|tomorrow|yesterday|every|that|(?:on )?[a-z]+day)"
_AM, _PM = rf"a(?:\. ?)?m{END}", rf"p(?:\. ?)?m{END}"
_HALF = rf"(?:{_AM}|{_PM})(?:(?<=\.m)\.(?= ))?"
_MONTH = f"{START}{either(_MONTHS)}{END}"
_DAY = "(?<![0-9])[0-3]?[0-9](?:st|nd|rd|th)?(?![0-9a-z])"
_YEAR = ",? [12][0-9]{3}(?![0-9])"
_A_NUMBER = "⟦(?!(?:[Aa]n?|per|every|each|half|quarter)⟧)[^⟧]*"


def _anywhere(words: str) -> str:
    return f"^(?=.*{_A_NUMBER}⟧).*{START}(?:{words})"


_CONTEXTS = [
    context("below ⟦zero⟧|⟦[Oo]h⟧"),
    context(
        f"{START}(?:in|of|since|until|by|on) ⟦{any_case('may march')}⟧"
        rf"|⟦{any_case('may march')}⟧ [0-9]{{1,4}}(?:st|nd|rd|th|[,.]|$)|[a-z0-9] ⟦Ma(?:y|rch)⟧",
        "month_name",
    ),
    context("⟦(?:may|march|mar)⟧(?! [0-9]+ (?:at|in|to|and) )"),  # verbs
    context(f"⟦{any_case(' '.join(_FULL_MONTHS.keys() - {'may', 'march'}))}⟧", "month_name"),
    context(f"⟦{any_case(' '.join(_MONTHS))}⟧", "month_name", firm=False),
    context("⟦[Nn]oon⟧", "hour24", "oclock", firm=False),
    context("⟦[Mm]idnight⟧", ("hour24", 0, 0), "oclock", firm=False),
    context("⟦[Hh]alf⟧ past", ("minute", 0, 30)),
    context("⟦[Hh]alf", NAMED, ("percent", 0, 50), ("other", 0, 2), firm=False, within=(0, 1)),
    context(
        "⟦[Qq]uarter⟧",
        *[("minute", 0, 15), ("minute", 0, 45), ("percent", 0, 25), ("other", 0, 4)],
        "other",
        firm=False,
    ),
    *numerals.DIGITAL_CLOCK[:2],
    context(f"{START}(?:quarter|five|ten|twenty|minutes) to ⟦", ("oclock", 1, -1), also=True),
    context(f"⟧(?: minutes)? to {_BELOW_100}", ("minute", -1, 60), within=(5, 25), also=True),
    context(f"{START}{_BELOW_100} ⟦[^⟧]*⟧ ?(?:{_AM}|{_PM}|in the)", "minute", within=(10, 59)),
    *numerals.clock(
        am=f"{_A_NUMBER}{_HOUR}(?:{_AM}|{_WHEN} morning)",
        pm=f"{_A_NUMBER}{_HOUR}(?:{_PM}|{_WHEN} (?:afternoon|evening)|noon)",
        night=f"{_A_NUMBER}{_HOUR}(?:(?:at|last|{_WHEN}) night|tonight|midnight)",
    ),
    *numerals.clock(
        am=_anywhere(r"morning|a\.m|(?<=[0-9] )am|(?<=[0-9])am|breakfast|wake|woke|g[eo]ts? up"),
        pm=_anywhere(f"afternoon|evening|{_PM}|noon|dinner|supper|lunch"),
        night=_anywhere("night|tonight|midnight|bed"),
        also=True,
    ),
    *numerals.DIGITAL_CLOCK[2:],
    context("⟧ o['’]clock", "oclock"),
    *numerals.decades("0⟧['’]?s(?![a-z])"),
    context("⟧ [a-z]+ and a half", (NAMED, 1, 0.5), firm=False),
    context("⟦[^⟧]*[0-9]", NAMED),
    context("⟦(?:[Aa]n?|[Oo]ne)⟧(?! (?:ton|foot|yard)[ .,])", NAMED, firm=None),
    context(f"⟦{any_case(' '.join(_IMPLIED) + ' one first second zero')}⟧", NAMED, firm=False),
    context(f"(?:few|several|many) ⟦|⟦{_SCALE}⟧ (?:times|thanks)|dozen⟧", NAMED, firm=False),
    context("", NAMED),
]

_EVERYDAY_UNITS = {
    "USD": "dollar, dollars, buck, bucks, u.s. dollars, american dollars",
    "CNY": "yuan, renminbi, kuai",
    "GBP pound": "pound, pounds",
    "GBP": "quid, pounds sterling",
    "JPY": "yen",
    "KRW": "korean won",
    "KRW other": "won",
    "INR": "rupee, rupees",
    "RUB": "ruble, rubles, rouble, roubles",
    "THB": "baht",
    "CHF": "franc, francs",
    "MXN": "peso, pesos",
    "cent": "cent, cents",
    "percent": "per cent, percentage point, percentage points",
    "kilogram": "kilo, kilos",
    "pound": "lb, lbs",
    "ounce": "oz",
    "foot": "ft",
    "mile": "mi, mph",
    "square-mile": "sq mi",
    "square-foot": "sq ft",
    "square-kilometer": "sq km",
    "kilometer": "kph",
    "tonne": "ton, tons",
    "jin": "jin, catty, catties",
    "mu": "mu",
    "minute": "min, mins",
    "day": "night, nights",
    "degree": "degree, degrees",
    "celsius degree": "degrees celsius, degree celsius, degrees centigrade, degrees c, celsius",
    "fahrenheit": "degrees f, fahrenheit",
}

RULES: dict[str, Any] = _SEPARATORS | {
    "plain": "^[A-Za-z]{1,39}(?:(?:,? |['’-])[A-Za-z]{1,39}){0,99}[.?!]?$",
    "sentence_ends": sentence_ends(
        titles="mr mrs ms dr prof st mt rev gen col capt lt sgt sen gov hon messrs mme mlle fr"
        " vs cf e.g i.e approx ca",
        before_numbers="no nos fig figs p pp vol ch sec art eq tel ext rm apt "
        + " ".join(_MONTHS.keys() - _FULL_MONTHS.keys()),
        endings="etc inc ltd co corp jr sr al ave blvd rd dept univ ft lb lbs oz min hrs ph.d",
        openers="i you he she it we they the this that there these those my our his her their"
        " what who where when why how but then please do don let",
    ),
    "clause_ends": clause_ends("and but or so yet because while which although then"),
    "phrase_ends": phrase_ends(
        f" (?={any_case('and but or because while which who that when where if although until')} )",
        f" (?={any_case('in on at with for from to as by')} )",
    ),
    # In ALL CAPS these would be folded into other words, or into none.
    "acronym": "(?<![A-Za-z])(?:(?<=THE )(?:US|WHO|IT)|^US(?= [A-Z])|"
    + either("U.S. USA UK EU UN UAE NATO NASA FBI CIA BBC CEO DNA AIDS HIV GDP TV ID ATM USB PDF")
    + ")(?![A-Za-z])",
    # Words that are capitalised only because they begin a sentence.
    "clause_start": "^"
    + either(
        "The A An And But Or So Because If When While Then Although He She It We You They There"
        " This That These Those My Your His Her Our Their In On At For With To As What Do Please"
    )
    + END,
    "phrase_trim": "^(?:[Tt]he|[Aa]n?|[Tt]o|[Ii]t['’]s) ",
    "inflection": f"^(?:e?s|e?d|ing|ly)?{END}",
    "spelled": True,
    "number_hint": f"[0-9]|{START}"
    + either(
        {*_ONES, *_TEENS, *_TENS, *_SCALES, *_FULL_MONTHS, *_FIRSTS, *_ORDINALS, "half"}
        - {"zero", "first", "second"}
    ),
    "numeral": _NUMERAL,
    "numeral_piece": f"{_DIGITS}|{either([*_VALUES, *_SCALES, 'point', 'and'])}",
    "values": _VALUES,
    "scales": _SCALES,
    "ordinal": f"(?:th|irst|econd|hird)⟧|⟧(?:st|nd|rd|th){END}",
    "points": ["point"],
    "negative": f"{SIGN}|"
    + "".join(f"(?<!{word} )" for word in ["[0-9]", *_ONES, "ten"])
    + f"{START}(?:minus|negative) [$€£¥]?⟦|⟧[^0-9⟦]{{0,20}} below (?:zero|freezing)",
    "range": "^ ?(?:[-–~]|to|or|and) ?[$€£¥]?$",
    "unit_gap": "^(?:[ \xa0-]?(?:more|extra|additional|whole|full)(?= ))?[ \xa0-]?",
    "units": units.names(["en", "en_GB"], _EVERYDAY_UNITS),
    "contexts": _CONTEXTS,
    # Dates and times that can go through a slot whole, with the fields that their numerals fill.
    "moments": [
        [f"{_MONTH} {_DAY}{_YEAR}", "Mdy"],
        [f"(?:the )?{_DAY}(?: of)? {_MONTH}{_YEAR}", "dMy"],
        [f"{_MONTH} {_DAY}", "Md"],
        [f"(?:the )?{_DAY}(?: of)? {_MONTH}", "dM"],
        [f"{_MONTH}{_YEAR}", "My"],
        [f"(?<![0-9:])[0-9]{{1,2}}{MINUTES} ?{_HALF}", "Hm"],
        [f"(?:(?<![0-9:])[0-9]{{1,2}}(?::00)?|{START}{_BELOW_100}) ?{_HALF}", "H"],
    ],
    **numerals.moment_forms("en", "{H} {a}", "{H}:{m} {a}", 12 * ["am"] + 12 * ["pm"]),
    "large": [[1e12, " trillion"], [1e9, " billion"], [1e6, " million"]],
    "unit_forms": units.written("en")
    | {"USD": "$#", "EUR": "€#", "GBP": "£#", "CNY": "# yuan", "JPY": "# yen", "jin": "# jin"}
    | {"percent": "#%", "mu": "# mu", "degree": "# degrees", "tonne": "# tons"},
}
