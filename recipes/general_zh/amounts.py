"""Pairs that teach amounts: real sentences with another number, price, measure, date or time."""

import calendar
import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from random import Random

import cn2an
import inflect

Pair = tuple[str, str]  # English, Chinese

spell = inflect.engine().number_to_words
ordinal = inflect.engine().ordinal

NUMBER_WORDS = "|".join(spell(n) for n in [*range(2, 20), *range(20, 100, 10)])
ENGLISH = (
    rf"(?<![\w$.,:/-])(?:\d[\d,.]*\d|[2-9]|(?:{NUMBER_WORDS})(?:-(?:one|{NUMBER_WORDS}))?)"
    r"(?: (?:hundred|thousand|million|billion))?"
)
NUMERALS = "零一二两三四五六七八九十百千万亿"
CHINESE = rf"(?<![\d{NUMERALS}第.,:期周])(?:\d[\d,.]*[百千万亿]*|[{NUMERALS}]+)"
MONTH = "|".join(calendar.month_name[1:])

CURRENCIES = [
    *[("yuan", "元"), ("yuan", "块"), ("yuan", "块钱"), ("yuan", "元"), ("dollars", "美元")],
    *[("euros", "欧元"), ("pounds", "英镑"), ("yen", "日元"), ("won", "韩元"), ("baht", "泰铢")],
    *[("Hong Kong dollars", "港元"), ("rupees", "卢比"), ("Australian dollars", "澳元")],
]
SIGNS = {"美元": "$", "欧元": "€", "英镑": "£"}
MEASURES = [
    [
        *[("kilometers", "公里"), ("km", "公里"), ("miles", "英里"), ("meters", "米")],
        *[("feet", "英尺"), ("centimeters", "厘米"), ("inches", "英寸"), ("millimeters", "毫米")],
    ],
    [
        *[("kilograms", "公斤"), ("kilos", "公斤"), ("kg", "千克"), ("jin", "斤"), ("grams", "克")],
        *[("pounds", "磅"), ("tons", "吨"), ("milligrams", "毫克"), ("ounces", "盎司")],
        *[("liters", "升"), ("milliliters", "毫升")],
    ],
    [
        *[("seconds", "秒"), ("minutes", "分钟"), ("hours", "小时"), ("hours", "个小时")],
        *[("days", "天"), ("weeks", "周"), ("months", "个月"), ("years", "年")],
    ],
]
PERIODS = {"凌晨": (1, 5), "早上": (6, 9), "上午": (8, 11), "下午": (13, 18), "晚上": (19, 23)}


def in_words(value: int, random: Random) -> Pair:
    english = spell(value, andword=random.choice(("", "and"))).replace(",", "")
    chinese = re.sub("^二(?=$|[千万亿])", "两", cn2an.an2cn(value))
    return english, chinese


def count(random: Random, most: int = 999) -> Pair:
    value = random.randint(2, min(random.choice((12, 99, 99, 999, 9999)), most))
    return in_words(value, random) if random.random() < 0.6 else (str(value), str(value))


def large(random: Random) -> Pair:
    """English counts in thousands and Chinese in ten thousands, so the digits differ."""
    value = random.randint(1, random.choice((9, 99, 99, 999))) * 10 ** random.randint(3, 9)
    if random.random() < 0.2:
        return in_words(value, random)

    def scaled(units: dict[int, str], plain: str) -> str:
        power = max((power for power in units if value >= 10**power), default=0)
        return f"{Decimal(value).scaleb(-power).normalize():f}{units[power]}" if power else plain

    english = scaled({6: " million", 9: " billion"}, f"{value:,}")
    return english, scaled({4: "万", 8: "亿"}, str(value))


def quantity(random: Random) -> Pair:
    return large(random) if random.random() < 0.4 else count(random, 9999)


def price(random: Random) -> Pair:
    (english, chinese), (name, unit) = quantity(random), random.choice(CURRENCIES)
    if unit in SIGNS and english[0].isdigit() and random.random() < 0.7:
        return SIGNS[unit] + english, chinese + unit
    return f"{english} {name}", chinese + unit


def measure(units: list[Pair]) -> Callable[[Random], Pair]:
    def draw(random: Random) -> Pair:
        (english, chinese), (name, unit) = count(random), random.choice(units)
        if english.isdigit() and random.random() < 0.2:
            english = chinese = f"{english}.{random.randint(1, 9)}"
        return f"{english} {name}", chinese + unit

    return draw


def age(random: Random) -> Pair:
    english, chinese = count(random, 120)
    return f"{english} years old", f"{chinese}岁"


def temperature(random: Random) -> Pair:
    english, chinese = count(random, 45)
    name, unit = random.choice([("", "度"), ("", "度"), (" Celsius", "摄氏度")])
    form = random.choice(("{}", "minus {}", "minus {}", "{} below zero"))
    return form.format(f"{english} degrees{name}"), (
        "" if form == "{}" else "零下"
    ) + chinese + unit


def percentage(random: Random) -> Pair:
    english, chinese = count(random, 99)
    if not english.isdigit():
        return f"{english} percent", f"百分之{chinese}"
    return english + random.choice(("%", " percent")), f"{chinese}%"


def clock(random: Random) -> Pair:
    period, hours = random.choice(list(PERIODS.items()))
    hour, minute = random.randint(*hours), random.choice((0, 0, 0, 30, 30, 15, 45, 10, 20))
    half = random.choice(("a.m.", "am", "AM") if hour < 12 else ("p.m.", "pm", "PM"))
    hour = hour % 12
    digits = f"{hour}:{minute:02}" if minute else str(hour)
    number = in_words(hour, random)[1] if random.random() < 0.3 else hour
    spoken = f"{number}点" + {0: "", 30: "半"}.get(minute, f"{minute}分")
    return f"{digits} {half}", period + (digits if minute and random.random() < 0.5 else spoken)


def day(random: Random) -> Pair:
    month, number = random.randint(1, 12), random.randint(1, 28)
    name, chinese = calendar.month_name[month], f"{month}月{number}{random.choice('日日日号')}"
    english = random.choice([f"{name} {number}"] * 3 + [f"{name} {ordinal(number)}"])
    return english, chinese


def date(random: Random) -> Pair:
    (english, chinese), year = day(random), random.randint(1700, 2035)
    return f"{english}, {year}", f"{year}年{chinese}"


def either(words: Sequence[str]) -> str:
    return f"(?:{'|'.join(sorted(set(words), key=len, reverse=True))})"


def with_units(units: list[Pair]) -> Pair:
    names, marks = zip(*units, strict=True)
    return rf"{ENGLISH} {either(names)}\b", CHINESE + either(marks)


# What to find on each side, and how to draw another. The first kind that fits a pair is its kind.
KINDS: list[tuple[str, str, Callable[[Random], Pair]]] = [
    (rf"(?:{MONTH}) \d\d?, \d{{4}}", r"\d{4}年\d\d?月\d\d?[日号]", date),
    (rf"(?:{MONTH}) \d\d?(?:st|nd|rd|th)?\b(?!, \d)", r"(?<![年\d])\d\d?月\d\d?[日号]", day),
    (
        rf"(?:\d\d?:\d\d|{ENGLISH}) ?(?:o'clock|[apAP][mM]\b|[ap]\.m\.(?= [a-z]))(?! in the)"
        r"|(?<=at )\d\d?:\d\d(?! ?[apAP])",
        rf"(?:{either(list(PERIODS))})?(?:\d\d?:\d\d|{CHINESE}点[钟整半]?)(?![\d{NUMERALS}])",
        clock,
    ),
    (
        rf"\$\d[\d,.]*(?<![,.])(?: [mb]illion)?|{with_units(CURRENCIES[:6])[0]}",
        with_units(CURRENCIES)[1],
        price,
    ),
    (rf"{ENGLISH} years old", f"{CHINESE}岁", age),
    (rf"(?<!minus ){ENGLISH} degrees(?: Celsius)?(?! [bF])", f"{CHINESE}(?:摄氏)?度", temperature),
    (rf"{ENGLISH}(?:%| percent)", rf"百分之{CHINESE}|{CHINESE}%", percentage),
    *((*with_units(units), measure(units)) for units in MEASURES),
    (
        rf"{ENGLISH}(?= (?:[a-z]+ )?(?:[a-z]+s|people|children)\b)",
        f"{CHINESE}(?=[个名人位只本辆家件])",
        quantity,
    ),
]
ANY_AMOUNT = re.compile(rf"\d[\d,.:]*|\b(?:{NUMBER_WORDS})(?:-\w+)?\b")
PAST = re.compile(r"(?:The|He|She|They|We|A) (?:[a-z]+ ){0,2}[a-z]+ed .*\.")


def redrawn(pairs: Sequence[Pair], each_kind: int, random: Random) -> Iterator[Pair]:
    """About `each_kind` new pairs of every kind, from as many real sentences as hold one."""
    carriers: list[list[tuple[list[str], list[str]]]] = [[] for _ in KINDS]
    for english, chinese in pairs:
        if len(english) > 130 or not 1 <= len(ANY_AMOUNT.findall(english)) <= 2:
            continue
        for found, (in_english, in_chinese, _) in zip(carriers, KINDS, strict=True):
            around = re.split(in_english, english), re.split(in_chinese, chinese)
            if len(around[0]) == len(around[1]) == 2 and not ANY_AMOUNT.search("".join(around[0])):
                found.append(around)
                break
    for found, (_, _, draw) in zip(carriers, KINDS, strict=True):
        wanted = min(each_kind * (2 if draw in (price, quantity) else 1), 25 * len(found))
        for english, chinese in random.choices(found, k=wanted) if found else ():
            amount = draw(random)
            sentence = amount[0].join(english).replace("m..", "m.")
            yield sentence[0].upper() + sentence[1:], amount[1].join(chinese)
        yield from (draw(random) for _ in range(each_kind // 3))  # alone, as on a label

    events = [pair for pair in pairs if len(pair[0]) < 90 and PAST.fullmatch(pair[0])]
    for english, chinese in random.sample(events, min(2 * each_kind, len(events))):
        draw = random.choice((date, day, clock))
        when, word = draw(random), "At" if draw is clock else "On"
        yield f"{word} {when[0]}, {english[0].lower()}{english[1:]}", f"{when[1]}，{chinese}"
