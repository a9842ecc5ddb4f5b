"""Numbers written as words, in English and Chinese."""

import re

LANGUAGES = ("en", "zh")
_MONTHS = "January February March April May June July August September October November December"
MONTHS = _MONTHS.split()

_LONGEST_RUN = 24
_ENGLISH = {
    word: value
    for words, values in (
        ("zero one two three four five six seven eight nine ten eleven twelve", range(13)),
        ("thirteen fourteen fifteen sixteen seventeen eighteen nineteen", range(13, 20)),
        ("twenty thirty forty fifty sixty seventy eighty ninety", range(20, 100, 10)),
        ("first second third fifth eighth ninth twelfth", (1, 2, 3, 5, 8, 9, 12)),
        ("hundred thousand million billion trillion", (100, 10**3, 10**6, 10**9, 10**12)),
    )
    for word, value in zip(words.split(), values, strict=True)
}
_CHINESE = dict(zip("零一二三四五六七八九十", range(11), strict=True))
_CHINESE |= {"〇": 0, "幺": 1, "两": 2, "兩": 2, "俩": 2, "百": 100, "千": 1000}
_CHINESE |= {"万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_IMPLIED = {
    **{month.lower(): (number,) for number, month in enumerate(MONTHS, 1)},
    **{month.lower()[:3]: (number,) for number, month in enumerate(MONTHS, 1)},
    **dict.fromkeys(("half", "半"), (30, 50)),
    **dict.fromkeys(("quarter", "刻"), (15, 25, 45)),
    **dict.fromkeys(("noon", "midnight", "dozen", "午"), (12,)),
    **dict.fromkeys(("twice", "couple", "double", "both", "双"), (2,)),
    **dict.fromkeys(("a", "an", "once", "per", "every", "each"), (1,)),
    "decade": (10,),
    "century": (100,),
}


def spelled_values(text: str) -> set[int]:
    """Every value that the text's words could stand for. It errs on the side of too many."""
    values: set[int] = set()
    runs: list[list[int]] = [[]]
    for word in re.findall(r"[a-z]+|[^\s-]", text.lower()):
        values.update(_IMPLIED.get(word, ()))
        cardinal = re.sub("(?:ieth|ies)$", "y", word).removesuffix("th").removesuffix("s")
        value = _CHINESE.get(word, _ENGLISH.get(word, _ENGLISH.get(cardinal)))
        if value is not None:
            runs[-1].append(value)
        elif word != "and":
            runs.append([])
    for run in (run for run in runs if 0 < len(run) <= _LONGEST_RUN):
        values.update((_value(run), int("".join(map(str, run)))))  # 一九八八 is read digit by digit
        for cut in range(1, len(run)):
            if run[cut] < 100 and run[cut - 1] < 100 and _starts_number(run[cut - 1], run[cut]):
                left, right = _value(run[:cut]), _value(run[cut:])
                values.update((left, right, left * 100 + right))  # six thirty, nineteen eighty
    return values


def _starts_number(previous: int, value: int) -> bool:
    is_tens_and_unit = previous >= 10 and previous % 10 == 0 and value < 10
    return not is_tens_and_unit and value != 10


def _value(run: list[int]) -> int:
    terms: list[int] = []
    for value in run:
        smaller = 0
        while (value == 10 or value >= 100) and terms and terms[-1] < value:
            smaller += terms.pop()
        terms.append(value * (smaller or 1))
    return sum(terms)
