"""The numbers in a source, and how the target language may write each."""

import re
from typing import NamedTuple

from tfs2s.document.numerals import MONTHS

DIGITS = r"[0-9]++(?:[.,:/-][0-9]++)*+"
SIGN = r"(?<![A-Za-z0-9%年月日号点时元岁天万])[-+−]"  # else it is a hyphen, as in a range
_PREFIX = rf"(?:{SIGN})?[$€£¥￥₩₹]?"
_NUMBER = rf"{_PREFIX}{DIGITS}(?:[%‰]|°[CF]?|[℃℉])?"
_AMOUNT = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,12})(?:\.[0-9]{1,6})?"
_ORDINAL = r"(?i:st|nd|rd|th)\b"
_MONTH = "|".join(rf"{name}|{name[:3]}\.?" for name in MONTHS) + r"|Sept\.?"

_POWERS = {"trillion": 12, "billion": 9, "million": 6, "thousand": 3, "hundred": 2}
_ENGLISH_SCALE = rf"[\s-]?(?ai:(?:ten[ -])?(?:{'|'.join(_POWERS)})s?)\b"
_POWERS |= {"ten": 1, "亿": 8, "億": 8, "万": 4, "萬": 4, "千": 3, "百": 2}
_CHINESE_SCALE = r"\s?[多余]?(?:[百千]?[万萬]?[亿億]|[百千]?[万萬]|千(?![克米瓦卡])|百(?![分年]))"
SCALE = f"{_ENGLISH_SCALE}|{_CHINESE_SCALE}"
_UNITS = {
    "en": {" trillion": 12, " billion": 9, " million": 6},
    "zh": {"万亿": 12, "亿": 8, "万": 4, "百万": 6, "千": 3},
}
_SUFFIXES = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}
_MICRO = 6  # amounts are whole numbers of millionths, so that the arithmetic is exact

# What the target writes with other digits or words. Any other number is copied as it is.
_CONVERTED = {
    ("zh", "en"): (
        rf"(?P<prefix>{_PREFIX})(?:(?P<amount>(?:{_AMOUNT}{_CHINESE_SCALE}){{1,3}}"
        r"(?:(?<=[万萬千])[0-9]{1,4}+)?)"
        rf"|(?P<low>{_AMOUNT})(?=[-~～到至](?P<high>{_AMOUNT})(?P<scale>{_CHINESE_SCALE})))"
        r"|(?:(?P<year>[0-9]{4})\s?年\s?)?(?P<month>1[0-2]|0?[1-9])\s?月份?"
        r"(?:\s?(?P<day>[0-3]?[0-9])\s?[日号號])?"
        r"|(?P<hour>[0-2]?[0-9])[点點](?P<minute>半|[0-5][0-9](?![0-9])分?|[0-9]分)"
        r"|(?P<decade>(?:1[0-9]|20)?[0-9]0)年代"
        rf"|百分之(?P<percent>{_AMOUNT})|(?P<discount>[1-9](?:\.?[1-9])?)折"
    ),
    ("en", "zh"): (
        rf"(?P<prefix>{_PREFIX})(?:(?P<amount>{_AMOUNT}(?:{_ENGLISH_SCALE}){{1,2}})"
        rf"|(?P<low>{_AMOUNT})"
        rf"(?=(?:[-–]| to | or | and )\$?(?P<high>{_AMOUNT})(?P<scale>{_ENGLISH_SCALE})))"
        rf"|(?:\b[Tt]he )?(?P<day_first>[0-3]?[0-9])(?:{_ORDINAL}(?: of)?)? "
        rf"(?P<month_last>{_MONTH})(?![A-Za-z])(?:(?:,| in)? (?P<year_last>[12][0-9]{{3}})\b)?"
        rf"|\b(?!may [0-9]++ [a-z])(?P<month>(?ai:{_MONTH}))\s(?P<day>[0-3]?[0-9])"
        rf"(?:{_ORDINAL}|\b(?![.,:/-][0-9]))"
        r"(?:,?\s(?P<year>[12][0-9]{3})\b)?"
        r"|(?P<clock>[01]?[0-9](?::[0-5][0-9])?) ?(?P<half>[apAP])(?:[mM]\b|\.[mM]\b(?:\.(?!$))?)"
        r"|(?<=he )(?P<decade>(?:1[0-9]|20)?[0-9]0)'?s\b"
        rf"|(?P<percent>{_AMOUNT})\s(?i:per ?cent)\b|(?P<ordinal>[0-9]++){_ORDINAL}"
    ),
}


class Number(NamedTuple):
    """A place in the source, and the ways in which the target may write it, the best first."""

    start: int
    end: int
    forms: tuple[str, ...]


class Notation:
    def __init__(self, source_language: str, target_language: str) -> None:
        self._target = target_language
        converted = _CONVERTED.get((source_language, target_language))
        self.converts = converted is not None
        self._pattern = f"{converted}|{_NUMBER}" if converted else _NUMBER

    def find(self, source: str) -> list[Number]:
        if not re.search("[0-9]", source):
            return []
        matches = re.finditer(self._pattern, source)
        return [Number(*match.span(), tuple(self._forms(match))) for match in matches]

    def _forms(self, match: re.Match[str]) -> list[str]:
        found = match.groupdict()
        if amount := found.get("amount"):
            return self._amounts(found["prefix"], _sum(amount))
        if (low := found.get("low")) and millionths(low) < millionths(found["high"]):
            return self._amounts(found["prefix"], millionths(low, found["scale"]))  # 3 to 5 million
        if month := found.get("month"):
            dates = _chinese_dates if self._target == "zh" else _english_dates
            return dates(found["year"], month, found["day"])
        if month := found.get("month_last"):
            return _chinese_dates(found["year_last"], month, found["day_first"])
        if decade := found.get("decade"):
            return [f"{decade}年代"] if self._target == "zh" else [f"{decade}s", f"19{decade}s"]
        if clock := found.get("clock"):
            return [_chinese_time(clock, found["half"].lower() == "p"), clock]
        if hour := found.get("hour"):
            minute = 30 if found["minute"] == "半" else int(found["minute"].rstrip("分"))
            return [f"{hour}:{minute:02}"]
        if percent := found.get("percent"):
            return [f"{percent}%", f"{percent} percent", f"百分之{percent}"]
        if discount := found.get("discount"):  # 8折 is 80% of the price
            return [f"{100 - int(discount.replace('.', '').ljust(2, '0'))}% off"]
        if ordinal := found.get("ordinal"):
            is_day = re.search(r"(?i)\b(?:on|by|for|until) the $", match.string[: match.start()])
            return [f"{ordinal}号" if is_day else f"第{ordinal}", ordinal]
        return [match[0]]

    def _amounts(self, prefix: str, value: int) -> list[str]:
        """2900万 is 29 million: the digits must change for the value to stay."""
        named = [
            _decimal(value, power) + unit
            for unit, power in _UNITS[self._target].items()
            if value >= 10 ** (power + _MICRO)
        ]
        return [prefix + form for form in (*named, _decimal(value, 0, ","), _decimal(value, 0))]


def millionths(amount: str, scale: str = "") -> int:
    whole, _, fraction = amount.replace(",", "").partition(".")
    power = sum(_POWERS[word] for word in re.findall("|".join(_POWERS), scale.lower()))
    return int(whole + fraction.ljust(_MICRO, "0")[:_MICRO]) * 10**power


def _sum(amount: str) -> int:
    """The value of 1亿2000万, or of 3万5, where a last digit takes the next unit down."""
    terms = re.findall(rf"({_AMOUNT})([^0-9]*)", amount)
    total = 0
    for index, (digits, scale) in enumerate(terms):
        if not scale and len(digits) == 1:
            total += millionths(digits, terms[index - 1][1]) // 10
        else:
            total += millionths(digits, scale)
    return total


def _decimal(value: int, power: int, separator: str = "") -> str:
    whole, fraction = divmod(value, 10 ** (power + _MICRO))
    return f"{whole:{separator}}.{fraction:0{power + _MICRO}}".rstrip("0").rstrip(".")


def _chinese_dates(year: str | None, month: str, day: str | None) -> list[str]:
    number = [name[:3] for name in MONTHS].index(month[:3].title()) + 1
    return [f"{year + '年' if year else ''}{number}月{day}{end}" for end in "日号"]


def _chinese_time(clock: str, is_pm: bool) -> str:
    hour = int(clock.partition(":")[0]) % 12
    period = ("凌晨", "上午", "下午", "晚上")[2 * is_pm + (hour >= 6)]
    return period + clock + ("" if ":" in clock else "点")


def _english_dates(year: str | None, month: str, day: str | None) -> list[str]:
    name = MONTHS[int(month) - 1]
    dates, joints = [name], [" ", ", ", " of "]
    if day:
        day = str(int(day))
        nth = day + _SUFFIXES.get(int(day), "th")
        dates, joints = [f"{name} {day}", f"{name} {nth}", f"{nth} of {name}"], [", ", " "]
    return [date + joint + year for date in dates for joint in joints] if year else dates
