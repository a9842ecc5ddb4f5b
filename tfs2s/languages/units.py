"""The currencies and measures that amounts are checked in, and their names in CLDR."""

from babel.numbers import get_currency_name, get_currency_symbol
from babel.units import format_unit

CURRENCIES = "USD CNY EUR GBP JPY KRW INR HKD TWD AUD CAD SGD NZD CHF RUB THB VND MXN BRL".split()  # noqa: SIM905

# Each unit's dimension and size, so that 3 jin agrees with 1.5 kg. Most keys are CLDR's.
_SIZES: dict[str, dict[str, float]] = {
    "length": {
        **{"millimeter": 0.001, "centimeter": 0.01, "meter": 1, "kilometer": 1000},
        **{"inch": 0.0254, "foot": 0.3048, "yard": 0.9144, "mile": 1609.344, "nautical-mile": 1852},
    },
    "mass": {
        **{"milligram": 0.001, "gram": 1, "kilogram": 1000, "tonne": 1e6, "jin": 500},
        **{"ounce": 28.349523125, "pound": 453.59237},
    },
    "volume": {"milliliter": 0.001, "liter": 1, "cubic-meter": 1000, "gallon": 3.785411784},
    "area": {
        **{"square-meter": 1, "hectare": 1e4, "square-kilometer": 1e6, "mu": 1e4 / 15},
        **{"square-foot": 0.09290304, "acre": 4046.8564224, "square-mile": 2589988.110336},
    },
    "duration": {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800},
    "calendar": {"month": 1, "year": 12, "decade": 120, "century": 1200},
}
SIZES = {
    unit: [dimension, size] for dimension, units in _SIZES.items() for unit, size in units.items()
}
# A translation may fairly add or drop these: "He is 25" is 他25岁.
OPTIONAL = [*_SIZES["duration"], *_SIZES["calendar"], "degree", "oclock", "thing", "other"]

SIGNS = {
    **{"$": ["USD"], "€": ["EUR"], "£": ["GBP"], "¥": ["CNY", "JPY"], "₩": ["KRW"]},
    **{"₹": ["INR"], "₽": ["RUB"], "%": ["percent"], "‰": ["permille"], "°": ["degree"]},
    **dict.fromkeys(("°c", "℃"), ["celsius", "degree"]),  # noqa: RUF024
    **dict.fromkeys(("°f", "℉"), ["fahrenheit"]),  # noqa: RUF024
}
PREFIXES = (
    {code.lower(): [code] for code in CURRENCIES}
    | {get_currency_symbol(code, "en").lower(): [code] for code in CURRENCIES}
    | {"us$": ["USD"], "rmb": ["CNY"]}
    | {sign: SIGNS[sign] for sign in "$€£¥₩₹₽"}
)
_SYMBOLS = {
    **{"km": "kilometer", "cm": "centimeter", "mm": "millimeter", "m": "meter"},
    **{"kg": "kilogram", "mg": "milligram", "g": "gram", "ml": "milliliter", "l": "liter"},
}
_IN_CLDR = [unit for unit in SIZES if unit not in ("jin", "mu")] + ["percent", "fahrenheit"]


def written(locale: str, count: int = 2) -> dict[str, str]:
    """How the language writes an amount of each unit, with # for the number."""
    forms = {
        unit: format_unit(count, unit, "long", locale=locale).replace(str(count), "#")
        for unit in _IN_CLDR
    }
    gap = " " if " " in forms["meter"] else ""
    return forms | {code: f"#{gap}{get_currency_name(code, count, locale)}" for code in CURRENCIES}


def names(locales: list[str], everyday: dict[str, str]) -> dict[str, list[str]]:
    """The units that each name may mean. `everyday` maps units to names parted by commas."""
    found = {symbol: [unit] for symbol, unit in _SYMBOLS.items()} | PREFIXES | SIGNS
    for locale in locales:
        for unit, form in [*written(locale, 1).items(), *written(locale, 2).items()]:
            if form.startswith("#"):
                found[" ".join(form[1:].lower().split()).removeprefix("个")] = [unit]
    for units, words in everyday.items():
        found |= {word: units.split() for word in words.split(", ")}
    return found
