"""Which numbers a source holds, how the target may write them, and whether an output does."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tfs2s.document.numerals import MONTHS, spelled_values

_DIGITS = r"[0-9]++(?:[.,:/-][0-9]++)*+"
_PREFIX = r"(?:(?<![A-Za-z0-9%])[-+−])?[$€£¥￥₩₹]?"
_NUMBER = rf"{_PREFIX}{_DIGITS}(?:[%‰]|°[CF]?|[℃℉])?"
_AMOUNT = r"(?P<amount>[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,12})(?:\.(?P<fraction>[0-9]{1,6}))?"
_ORDINAL = r"(?i:st|nd|rd|th)\b"
_MONTH = "|".join(f"{name}|{name[:3]}\\.?" for name in MONTHS) + r"|Sept\.?"

_ENGLISH_SCALES = {"trillion": 12, "billion": 9, "million": 6, "thousand": 3, "hundred": 2}
_CHINESE_SCALES = {"亿": 8, "億": 8, "万": 4, "萬": 4, "千": 3, "百": 2}
_ENGLISH_SCALE = rf"\s?(?i:{'|'.join(_ENGLISH_SCALES)})\b"
_CHINESE_SCALE = r"\s?[多余]?(?:[百千]?[万萬]?[亿億]|[百千]?[万萬]|千(?![克米瓦卡])|百(?!分))"

# What is written differently in the target. Everything else is a plain number, copied as it is.
_FROM_CHINESE = (
    rf"(?P<prefix>{_PREFIX}){_AMOUNT}(?P<scale>{_CHINESE_SCALE})"
    r"(?:(?<=[万萬])(?P<thousands>[1-9])(?:千|(?![0-9])))?"
    r"|(?:(?P<year>[0-9]{4})\s?年\s?)?(?P<month>1[0-2]|0?[1-9])\s?月份?"
    r"(?:\s?(?P<day>[0-3]?[0-9])\s?[日号號])?"
    r"|(?P<hour>[0-2]?[0-9])[点點](?P<minute>半|[0-5][0-9](?![0-9])分?|[0-9]分)"
)
_FROM_ENGLISH = (
    rf"(?P<prefix>{_PREFIX}){_AMOUNT}(?P<scale>{_ENGLISH_SCALE})"
    rf"|\b(?P<month>(?i:{_MONTH}))\s(?P<day>[0-3]?[0-9])(?:{_ORDINAL}|\b(?![.,:/-][0-9]))"
    r"(?:,?\s(?P<year>[12][0-9]{3})\b)?"
    rf"|(?P<ordinal>[0-9]++){_ORDINAL}"
)


class Number(NamedTuple):
    """A place in the source, and the ways in which the target may write it, the best first."""

    start: int
    end: int
    forms: tuple[str, ...]


class NumberRules:
    """The rules for one pair of languages."""

    def __init__(self, source_language: str, target_language: str) -> None:
        self._target = target_language
        self._reads_words = source_language in ("en", "zh")
        self._pattern = _NUMBER
        self._scale = "(?!)"
        special = {("zh", "en"): _FROM_CHINESE, ("en", "zh"): _FROM_ENGLISH}
        if pattern := special.get((source_language, target_language)):
            self._pattern = f"{pattern}|{_NUMBER}"
            self._scale = f"{_ENGLISH_SCALE}|{_CHINESE_SCALE}"

    def find(self, source: str) -> list[Number]:
        if not re.search("[0-9]", source):
            return []
        matches = re.finditer(self._pattern, source)
        return [Number(*match.span(), self._forms(match)) for match in matches]

    def renderings(self, source: str) -> Iterator[tuple[int, int, str]]:
        return ((start, end, forms[0]) for start, end, forms in self.find(source))

    def compare(
        self, source: str, numbers: list[Number], output: str
    ) -> tuple[list[str], list[tuple[int, int]]]:
        """Return the numbers that the output lacks, and the places of those that it made up."""
        lost = []
        # The longest go first, or the 8 of one number could claim the 8 of 8:30.
        for number in sorted(numbers, key=lambda number: -len(number.forms[0])):
            if place := self._locate(number, output):
                start, end = place
                output = output[:start] + "_" * (end - start) + output[end:]
            else:
                lost.append(number)
        invented = []
        if (self._reads_words or lost) and re.search("[0-9]", output):
            known = spelled_values(source) | {0}
            for match in re.finditer(rf"{_DIGITS}%?(?P<scale>{self._scale})?", output):
                if not _values(match) <= known or match[0] == "0":
                    invented.append(match.span())
        return [number.forms[0] for number in sorted(lost)], invented

    def _locate(self, number: Number, output: str) -> tuple[int, int] | None:
        continues_left = re.compile(r"(?<=[0-9])|(?<=[0-9][.,])")
        continues_right = re.compile(rf"(?<=[0-9])(?:[.,]?[0-9]|:(?!00)[0-9]|{self._scale})")
        for form in number.forms:
            start = output.find(form)
            while start >= 0:
                end = start + len(form)
                if not (
                    (form[0].isdigit() and continues_left.match(output, start))
                    or continues_right.match(output, end)
                ):
                    return start, end
                start = output.find(form, start + 1)
        return None

    def _forms(self, match: re.Match[str]) -> tuple[str, ...]:
        found = match.groupdict()
        if found.get("scale"):
            return tuple(found["prefix"] + form for form in self._amounts(found))
        if found.get("month"):
            return self._dates(found["year"], found["month"], found["day"])
        if found.get("hour"):
            minute = 30 if found["minute"] == "半" else int(found["minute"].rstrip("分"))
            return (f"{found['hour']}:{minute:02}",)
        return (found.get("ordinal") or match[0],)

    def _amounts(self, found: dict[str, str]) -> list[str]:
        """2900万 is 29 million: the digits must change for the value to stay."""
        fraction = found["fraction"] or found.get("thousands") or ""
        digits = int(found["amount"].replace(",", "") + fraction)
        exponent = _exponent(found["scale"]) - len(fraction)
        units = {" trillion": 12, " billion": 9, " million": 6, " thousand": 3}
        if self._target == "zh":
            units = {"万亿": 12, "亿": 8, "万": 4, "百万": 6, "千": 3}
        named = [
            _decimal(digits, exponent - power) + unit
            for unit, power in units.items()
            if len(str(digits)) + exponent > power
        ]
        plain = [_decimal(digits, exponent, ","), _decimal(digits, exponent)]
        return plain + named if named[:1] and "thousand" in named[0] else named + plain

    def _dates(self, year: str | None, month: str, day: str | None) -> tuple[str, ...]:
        if self._target == "zh":
            number = [name[:3] for name in MONTHS].index(month[:3].title()) + 1
            return tuple(f"{year + '年' if year else ''}{number}月{day}{end}" for end in "日号")
        name = MONTHS[int(month) - 1]
        days = [name]
        if day:
            nth = day.lstrip("0") or day
            suffix = (
                "th" if nth[:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}.get(nth[-1], "th")
            )
            days = [f"{name} {nth}", f"{name} {nth}{suffix}", f"{nth}{suffix} of {name}"]
        joints = (", ", " ") if day else (" ", ", ", " of ")
        return tuple(f"{d}{joint}{year}" for d in days for joint in joints) if year else tuple(days)


def _exponent(scale: str) -> int:
    word = scale.strip().lower()
    return _ENGLISH_SCALES.get(word) or sum(_CHINESE_SCALES.get(sign, 0) for sign in word)


def _decimal(digits: int, exponent: int, separator: str = "") -> str:
    """Write digits × 10^exponent exactly."""
    whole, fraction = divmod(digits * 10 ** max(exponent, 0), 10 ** max(-exponent, 0))
    decimals = str(fraction).zfill(-exponent).rstrip("0")
    return f"{whole:{separator}}" + (f".{decimals}" if decimals else "")


def _values(match: re.Match[str]) -> set[float]:
    """The values in a number of the output: two for 6:30, and one for 1,200 or 3.5万."""
    scale = match["scale"] or ""
    digits = match[0].removesuffix(scale).rstrip("%").replace(",", "")
    parts = re.findall(r"[0-9]+(?:\.[0-9]+)?", digits)
    return {round(float(part) * 10 ** _exponent(scale), 6) for part in parts}
