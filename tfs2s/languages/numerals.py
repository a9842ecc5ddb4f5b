"""What the languages' rules for amounts are built from.

A numeral's *context* gives its readings. The first context whose pattern fits the numeral's window,
and whose range holds its value, decides; those marked `also` add their readings and pass it on.
"""

import re
from typing import Any

from babel import Locale
from babel.numbers import get_decimal_symbol, get_group_symbol

from tfs2s.languages.patterns import either

Context = dict[str, Any]
Reading = tuple[str, float, float]  # a unit, then what the value is multiplied by and added to
NAMED = "*"  # as a unit: whichever is written beside the numeral
MINUTES = ":[0-5][0-9](?![0-9])"
SIGN = "(?<![a-z0-9%°℃年月日号点时元岁天万⟧-])[-−][$€£¥]?⟦"  # else it is a hyphen, as in a range


def context(
    when: str,
    *readings: Reading | str,
    firm: bool | None = True,
    within: tuple[float, float] = (-1e99, 1e99),
    also: bool = False,
) -> Context:
    """A `firm` numeral must be on both sides; with None, only if its unit cannot be left out."""
    full = [(each, 1, 0) if isinstance(each, str) else each for each in readings]
    return {"when": when, "readings": full, "firm": firm, "within": within, "also": also}


def clock(am: str, pm: str, night: str, *, also: bool = False) -> list[Context]:
    """Hours in windows that name their half of the day, as hours from 0 to 23."""
    return [
        context(night, "hour24", within=(1, 5), also=also),
        context(f"{pm}|{night}", ("hour24", 1, 12), within=(1, 11), also=also),
        context(am, "hour24", within=(0, 11), also=also),
        context(f"{am}|{night}", ("hour24", 0, 0), within=(12, 12), also=also),
        context(pm, "hour24", within=(12, 23), also=also),
    ]


DIGITAL_CLOCK = [
    context("[0-9]:⟦00⟧"),
    context("[0-9]:⟦[0-5][0-9]⟧", "minute"),
    context(f"⟧{MINUTES}", "hour24", within=(13, 23)),
    context(f"⟧{MINUTES}", "hour24", "oclock", within=(0, 0)),
    context(f"⟦0[0-9]⟧{MINUTES}", "hour24", "oclock"),
    context(f"⟧{MINUTES}", "oclock", within=(1, 12)),
    context("⟧/[0-9]|[0-9]/⟦", "month_name", within=(1, 12), also=True),
]


def decades(when: str) -> list[Context]:
    """The 1980s are also the 80s."""
    centuries = range(1400, 2100, 100)
    return [context(when, ("other", 1, -c), within=(c, c + 90), also=True) for c in centuries]


def months(locale: str, *widths: str) -> dict[str, int]:
    return {
        name.lower().rstrip("."): number
        for use in Locale.parse(locale).months.values()
        for width in widths
        for number, name in use[width].items()
        if not any(map(str.isdigit, name))
    }


def moment_forms(locale: str, hour: str, minute: str, halves: list[str]) -> dict[str, Any]:
    """How dates and times are written. `halves` names the part of the day of each hour."""
    cldr = Locale.parse(locale)
    forms = {"H": hour, "Hm": minute}
    for fields, skeleton in {"Mdy": "yMMMd", "Md": "MMMd", "My": "yMMM"}.items():
        form = cldr.datetime_skeletons[skeleton].pattern
        forms[fields] = re.sub("M+月|([yMd])\\1*", lambda field: f"{{{field[0][0]}}}", form)
    names = cldr.months["format"]["abbreviated" if "月" in form else "wide"]
    return {
        "moment_forms": forms,
        "field_names": {
            "M": ["", *(names[month] for month in range(1, 13))],
            "H": [str(each % 12 or 12) if any(halves) else str(each) for each in range(24)],
            "m": [f"{each:02}" for each in range(60)],
            "a": halves,
        },
    }


def separators(locale: str) -> dict[str, Any]:
    """How digits are grouped, read and written."""
    point = get_decimal_symbol(locale, numbering_system="latn")
    group = get_group_symbol(locale, numbering_system="latn")
    mark = "[ \xa0\u202f]" if group.isspace() else either([group])
    if point == ".":
        digits = rf"[0-9]{{1,3}}(?:(?:,[0-9]{{2}}){{0,6}}(?:{mark}[0-9]{{3}}){{1,6}})(?![0-9])"
        digits = rf"(?:{digits}|[0-9]{{1,30}})(?:\.[0-9]{{1,30}})?|(?<![0-9a-z.])\.[0-9]{{1,30}}"
        plain = [[mark, ""]]
    else:  # a dot that does not group is still a decimal point
        digits = rf"[0-9]{{1,3}}(?:{mark}[0-9]{{3}}){{1,6}}(?![0-9])(?:,[0-9]{{1,30}})?"
        digits += "|[0-9]{1,30}(?:[.,][0-9]{1,30})?"
        plain = [[f"{mark}(?=[0-9]{{3}}(?![0-9]))", ""], [",", "."]]
    return {"digits": f"(?:{digits})", "plain_digits": plain, "point": point, "group": group}


def counted(words: str, first: int = 0, step: int = 1) -> dict[str, float]:
    return {word: first + step * index for index, word in enumerate(words.split())}
