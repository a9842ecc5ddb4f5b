"""Reading the amounts of a text by value, in digits or in words, and writing them."""

from math import floor
from typing import NamedTuple

from tfs2s.document.rules import COMMON, Rules, pattern

_WINDOW = 40  # the characters that a rule sees on each side of a numeral
_LONGEST_UNIT = 24
_FOLDS = str.maketrans(COMMON["folds"])


class Reading(NamedTuple):
    value: float
    unit: str  # "" if none is written


class Amount(NamedTuple):
    numeral: tuple[int, int]
    phrase: tuple[int, int]  # the numeral with its sign and unit
    value: float  # of the numeral alone
    factor: float  # of its last word, in "3 million"
    readings: list[Reading]
    is_firm: bool  # else it may be no amount at all, like the "one" of "no one"
    has_digits: bool
    is_ordinal: bool


def fold(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_FOLDS)


def read_amounts(text: str, rules: Rules) -> list[Amount]:
    folded = fold(text)
    amounts: list[Amount] = []
    for match in rules.pattern("numeral").finditer(folded):
        amount = _read(folded, *match.span(), "A" <= text[match.start()] <= "Z", rules)
        if not amount.readings:
            continue
        if amounts and rules.has("range", folded[amounts[-1].numeral[1] : match.start()][:9]):
            amounts[-1], amount = _as_range(amounts[-1], amount)
        amounts.append(amount)
    return amounts


def _read(text: str, start: int, end: int, is_capital: bool, rules: Rules) -> Amount:
    numeral = text[start:end]
    value, factor = _evaluate(numeral, rules)
    origin = max(start - _WINDOW, 0)
    shown = numeral[0].upper() + numeral[1:] if is_capital else numeral
    window = f"{text[origin:start]}⟦{shown}⟧{text[end : end + _WINDOW]}"

    first, last, sign = start, end, 1
    if prefix := rules.pattern("unit_prefix").search(window):
        units, first = rules["units"][prefix[1]], origin + prefix.start()
    else:
        units, length = _unit_after(text[end : end + _WINDOW], rules)
        last += length
    if negative := rules.pattern("negative").search(window):
        sign = -1
        first, last = min(first, origin + negative.start()), max(last, origin + negative.end() - 2)

    readings: list[Reading] = []
    is_firm = False
    for context in rules["contexts"]:
        least, most = context["within"]
        if least <= value <= most and pattern(context["when"]).search(window):
            found = [
                Reading(sign * (value * times + plus), each)
                for unit, times, plus in context["readings"]
                for each in (units if unit == "*" else [unit])
            ]
            if context["also"]:
                readings += found
                continue
            readings = found + readings
            is_firm = context["firm"]
            if is_firm is None:
                is_firm = not any(is_optional(each.unit) for each in found)
            break
    has_digits = any("0" <= each <= "9" for each in numeral)
    is_ordinal = rules.has("ordinal", window)
    return Amount(
        (start, end), (first, last), value, factor, readings, is_firm, has_digits, is_ordinal
    )


def is_optional(unit: str) -> bool:
    return not unit or unit in COMMON["optional_units"]


def _unit_after(text: str, rules: Rules) -> tuple[list[str], int]:
    gap = rules.pattern("unit_gap").match(text)
    assert gap
    for end in range(min(gap.end() + _LONGEST_UNIT, len(text)), gap.end(), -1):
        units = rules["units"].get(text[gap.end() : end].replace("-", " "))
        if units and not rules.has("inside_word", text[end - 1 : end + 1]):
            return units, end
    return [""], 0


def _evaluate(numeral: str, rules: Rules) -> tuple[float, float]:
    """Its value, and the scale that it ends in."""
    terms = [0.0]
    place = 0.0  # after a point, what the last decimal was worth
    scale = 1.0  # the piece before, if that was a scale
    previous = None  # the piece before, if that was a number
    pieces = rules.pattern("numeral_piece").findall(numeral)
    for index, piece in enumerate(pieces, 1):
        is_digits = "0" <= piece[-1] <= "9"
        value = rules["values"].get(piece)
        if is_digits:
            value = float(rules.rewrite("plain_digits", piece))
        if piece in rules["scales"]:
            scale, place = rules["scales"][piece], 0
            smaller = 0.0 if previous is None else terms.pop()
            while terms and terms[-1] < scale:
                smaller += terms.pop()
            terms.append(scale * (smaller or 1))
        elif value is None:  # a point, or a word such as "and"
            place = 1 if piece in rules["points"] else 0
        elif place:
            place /= 10 ** (len(piece) if is_digits else 1)
            terms[-1] += value * place
        elif previous is None:
            is_short = rules["drops_last_scale"] and index == len(pieces) and len(piece) == 1
            terms.append(value * scale / 10 if is_short and scale >= 100 else value)
        elif 0 < value < 1 or (previous >= 20 and 0 < value < 10):  # and a half; twenty-one
            terms[-1] += value
        else:  # nineteen eighty, or 一九八八
            terms[-1] = terms[-1] * (100 if value >= 10 else 10) + value
        previous = value
        if value is not None:
            scale = 1
    return float(f"{sum(terms):.15g}"), scale  # or 32.3 billion would be just short of it


def _as_range(low: Amount, high: Amount) -> tuple[Amount, Amount]:
    """In "3 to 5 million dollars", the 3 shares the scale and the unit."""
    if low.factor == 1 and low.value * high.factor < high.value:
        low = low._replace(
            value=low.value * high.factor,
            readings=[each._replace(value=each.value * high.factor) for each in low.readings],
        )
    return _with_units_of(high, low), _with_units_of(low, high)


def _with_units_of(other: Amount, amount: Amount) -> Amount:
    value, unit = amount.readings[0]
    shared = [Reading(value, other.readings[0].unit)]
    return amount if unit else amount._replace(readings=amount.readings + shared)


def write_number(value: float, rules: Rules) -> str:
    """2900万 is 29 million: the digits must change for the value to stay."""
    for scale, word in rules["large"]:
        if value >= scale and value % (scale / 1000) == 0:
            return _digits(value / scale, rules) + word
    return _digits(value, rules)


def write_moment(fields: str, amounts: list[Amount], rules: Rules) -> str | None:
    """A date or time, from one amount for each of its fields: y, M, d, H or m."""
    text = rules["moment_forms"].get("".join(sorted(fields)))
    for field, amount in zip(fields, amounts, strict=True):
        value = int(amount.readings[0].value)
        names = rules["field_names"].get(field)
        if not text or value < 0 or (names and value >= len(names)):
            return None
        text = text.replace(f"{{{field}}}", names[value] if names else str(value))
        if field == "H":
            text = text.replace("{a}", rules["field_names"]["a"][value])
    return text


def _digits(value: float, rules: Rules) -> str:
    whole = floor(value + 5e-7)
    fraction = f"{max(round((value - whole) * 1e6), 0):06}".rstrip("0")
    digits = f"{whole:,}".replace(",", rules["group"]) if whole >= 10_000 else str(whole)
    return digits + rules["point"] + fraction if fraction else digits
