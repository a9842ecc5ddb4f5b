"""Made-up numbers, names and symbols, which a translator should copy as they are."""

import string
from random import Random

_EMOJI = [*range(0x1F300, 0x1F650), *range(0x1F680, 0x1F6C6), *range(0x1F910, 0x1F9FF)]
_PICTURES = "❤✅⭐✨☀☕⚡❌✈☺"
# N is a digit from 1, F a digit up to 5, and # any digit.
_NUMBER_FORMS = """
    N N# N# N## N## N### N### 1### 19## 20## N0 N00 N000 N#000 N#### N##### N###### N#########
    #.# N#.# N.## N#.## N##.## #.#### N,### N#,### N##,### N,###,### N,000 N#,000 N00,000 N,#00,000
    N:F# 1#:F# N#% N.#% $N# $N#.## N##-#### N-N##-###-####
""".split()  # noqa: SIM905
# V is a variable's letter, O an operator, and C a currency's sign.
_SYMBOL_FORMS = """
    -N -N# -N.# +N# −N ±N.# -N#% -N°C N#℃ N#°F N#° N#m² Nm³ N#µg N/N# N½ §N# #N#
    CN# CN## CN.## CN,### CN#.## VON VON# NON=N# V²ON N×N
""".split()  # noqa: SIM905
_FILLINGS = {"N": "123456789", "F": "012345", "#": string.digits}
_SYMBOL_FILLINGS = {"N": "123456789", "#": string.digits, "V": "xynab", "O": "+=<>≥≤≠≈×÷"}
_CURRENCIES = "$€£¥₩₹"
_ALPHABETS = (  # consonants, vowels
    ("bcdfghjklmnpqrstvwxz", "aeiouy"),
    ("bcdfghjklmnprstvzçñłšß", "aeiouáéíóúäöüèåø"),
    ("бвгджзклмнпрстфхчш", "аеиоуыя"),
    ("βγδθκλμνπρστφ", "αεηιου"),
)


def invent_number(random: Random) -> str:
    return fill(random.choice(_NUMBER_FORMS), random)


def invent_symbols(random: Random) -> str:
    """A signed number, a price, a measure or a small formula."""
    form = random.choice(_SYMBOL_FORMS)
    sign = random.choice(_CURRENCIES) if form[0] == "C" else form[0] if form[0] == "#" else ""
    rest = form[1:] if sign else form
    return sign + "".join(random.choice(_SYMBOL_FILLINGS.get(mark, mark)) for mark in rest)


def invent_emoji(random: Random) -> str:
    return chr(random.choice(_EMOJI)) if random.random() < 0.85 else random.choice(_PICTURES)


def invent_name(random: Random) -> str:
    """A code, or a word in a Latin, Cyrillic or Greek alphabet."""
    if random.random() < 0.3:
        code = random.choices(string.ascii_uppercase, k=random.randint(1, 3))
        return "".join(code) + fill("#" * random.randint(0, 3), random)
    (alphabet,) = random.choices(_ALPHABETS, (12, 3, 2, 1))
    places = range(random.randint(0, 1), random.randint(4, 7))
    word = "".join(random.choice(alphabet[place % 2]) for place in places)
    return word if alphabet[1][0] != "a" and random.random() < 0.6 else word.capitalize()


def fill(form: str, random: Random) -> str:
    return "".join(random.choice(_FILLINGS.get(mark, mark)) for mark in form)
