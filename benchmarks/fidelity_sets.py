"""Seeded sentences with one amount or one piece of markup, and what a right translation holds.

Nothing here comes from tfs2s or its training recipes: numbers are spelt by CLDR's rules, through
unicode-rbnf, and outputs are judged by patterns of this file's own.
"""

import calendar
import re
from collections.abc import Callable
from decimal import Decimal
from random import Random
from typing import NamedTuple

from unicode_rbnf import RbnfEngine

SPELLERS = {language: RbnfEngine.for_language(language) for language in ("en", "zh")}
HAN_DIGITS = "零一二两三四五六七八九十百千万亿"
ENGLISH_NUMBER = "teen|ty|hundred|thousand|illion"
MINUS = {"en": r"(?:-|minus |negative )#|#.{0,20} below zero", "zh": "(?:-|零下|负)#"}


class Case(NamedTuple):
    kind: str
    language: str  # of the source
    source: str
    required: list[str]  # patterns
    forbidden: str = "(?!)"

    def is_right(self, output: str) -> bool:
        found = all(re.search(each, output, re.IGNORECASE) for each in self.required)
        return found and not re.search(self.forbidden, output, re.IGNORECASE)


def spelt(value: int, language: str) -> str:
    return SPELLERS[language].format_number(value).text.replace("〇", "零")


def scaled(value: int, language: str) -> list[str]:
    scales = {"en": {6: " million", 9: " billion"}, "zh": {4: "万", 6: "百万", 7: "千万", 8: "亿"}}
    return [
        f"{Decimal(value).scaleb(-power).normalize():f}{word}"
        for power, word in scales[language].items()
        if value >= 10**power
    ]


def typed(value: int, language: str, random: Random) -> str:
    """One of the ways in which people write the number."""
    if random.random() < 0.35 and value < 1000:
        counted = SPELLERS[language].format_number(value).text_by_ruleset["spellout-cardinal"]
        return "两" if counted == "二" else counted
    usual = [form for form in scaled(value, language) if not re.search("[百千]", form)]
    return usual[-1] if usual else f"{value:,}" if language == "en" else str(value)


def written(value: int, language: str) -> str:
    """A pattern for every way to write the number, where it is not part of another."""
    forms = [str(value), f"{value:,}", *scaled(value, language)]
    forms = [re.escape(form) for form in forms]
    if language == "zh":
        rules = SPELLERS["zh"].format_number(value).text_by_ruleset
        forms.append(rules["spellout-cardinal"].replace("二", "[二两]").replace("一十", "一?十"))
        return rf"(?<![\d.,{HAN_DIGITS}])(?:{'|'.join(forms)})(?![\d{HAN_DIGITS}](?<!千)|[.,]\d)"
    words = re.sub("[ -]", "[ -](?:and )?", spelt(value, "en"))
    forms.append(re.sub("^one(?=.)", "(?:one|a)", words))
    before = r"(?<![\w.,])(?<!ty[ -])(?<!hundred )(?<!hundred and )"
    return (
        rf"{before}(?:{'|'.join(forms)})(?!\d|[.,]\d|[ -]?\w*(?:{ENGLISH_NUMBER})\b|(?<=ty)-(?!y))"
    )


Pair = tuple[str, str]  # English, Chinese
# How each unit is typed, then the patterns of its right translations.
MONEY = [
    (("# yuan", "#元"), ("# (?:yuan|RMB)|[¥￥]#", "#(?:元|块|人民币)")),
    (("# yuan", "#块"), ("# (?:yuan|RMB)|[¥￥]#", "#(?:元|块|人民币)")),
    (("# dollars", "#美元"), (r"# (?:US )?dollars|\$#", r"#美[元金]|\$#")),
    (("# euros", "#欧元"), ("# euros?|€#", "#欧元|€#")),
    (("# yen", "#日元"), ("# (?:Japanese )?yen", "#日元")),
]
SIGNED = [
    (("$#", "#美元"), MONEY[2][1]),
    (("£#", "#英镑"), ("# (?:British )?pounds|£#", "#英镑|£#")),
]
WEIGHTS = [
    (("# kilograms", "#公斤"), ("# ?(?:kilo|kg)", "#(?:公斤|千克)")),
    (("# jin", "#斤"), ("# (?:jin|catt)", "#斤")),
    (("# grams", "#克"), ("# ?g(?:rams?)?\\b", "#克")),
    (("# tons", "#吨"), ("# (?:metric )?ton", "#(?:公)?吨")),
]
LENGTHS = [
    (("# miles", "#英里"), ("#[ -]mile", "#英里")),
    (("# kilometers", "#公里"), ("#[ -]?(?:kilomet|km)", "#(?:公里|千米)")),
    (("# meters", "#米"), ("#[ -]met", "#米")),
]
DURATIONS = [
    (("# minutes", "#分钟"), ("#[ -]minute", "#分")),
    (("# days", "#天"), ("#[ -]day", "#天")),
    (("# hours", "#个小时"), ("#[ -]hour", "#个?小时")),
]
BARE = [(("#", "#"), ("#", "#"))]
# Each kind's sentences, its units, and the powers of ten by which a number up to 999 may grow.
QUANTITIES = {
    "price": (
        [("This coat costs @.", "这件外套卖@。"), ("I paid @ for the ticket.", "我买票花了@。")],
        MONEY + SIGNED,
        [0, 0, 1],
    ),
    "large sum": (
        [("The company earned @.", "公司赚了@。"), ("The bridge cost @.", "这座桥花了@。")],
        MONEY[:1] + MONEY[2:] + SIGNED,
        [4, 5, 6, 7, 8],
    ),
    "count": (
        [
            ("@ people live in this city.", "这个城市住着@人。"),
            ("We sold @ books.", "我们卖了@本书。"),
        ],
        BARE,
        [0, 0, 1, 3, 4],
    ),
    "weight": (
        [("We need @ of rice.", "我们需要@大米。"), ("It weighs @.", "它重@。")],
        WEIGHTS,
        [0],
    ),
    "distance": (
        [("They walked @.", "他们走了@。"), ("The station is @ from here.", "车站离这里@。")],
        LENGTHS,
        [0],
    ),
    "duration": (
        [("We waited for @.", "我们等了@。"), ("The trip takes @.", "路上要@。")],
        DURATIONS,
        [0],
    ),
}
SMALL = {
    "age": ([("My aunt is @ years old.", "我阿姨@岁。")], BARE),
    "percentage": (
        [("Prices rose by @.", "价格上涨了@。"), ("@ of the students passed.", "@的学生通过了。")],
        [
            ((english, chinese), ("#(?:%| per ?cent)", "#%|百分之#"))
            for english, chinese in (("# percent", "百分之#"), ("#%", "#%"))
        ],
    ),
}
HALVES = [  # the hours, how they are typed, and the patterns of that half of the day
    (range(6, 12), ("am", "上午"), (r"a\.? ?m\b|morning", "上午|早")),
    (range(1, 6), ("pm", "下午"), (r"p\.? ?m\b|afternoon", "下午")),
    (range(7, 12), ("p.m.", "晚上"), (r"p\.? ?m\b|evening|night", "晚|下午|夜")),
]


def _sides(random: Random) -> tuple[str, str, int]:
    side = random.randrange(2)
    return ("en", "zh")[side], ("zh", "en")[side], side


def _sentence(frame: str, filling: str) -> str:
    text = frame.replace("@", filling).replace("..", ".")
    return text[0].upper() + text[1:]


def quantity(random: Random) -> Case:
    source, target, side = _sides(random)
    kind = random.choice([*QUANTITIES, *SMALL])
    frames, units, powers = QUANTITIES.get(kind) or (*SMALL[kind], [0])
    most = 99 if kind in SMALL else random.choice((20, 99, 999))
    value = random.randint(2, most) * 10 ** random.choice(powers)
    forms, patterns = random.choice(units)
    number = typed(value, source, random)
    if re.search("^[$£]|%", forms[side]) and not number[0].isdigit():
        number = str(value)
    text = _sentence(random.choice(frames)[side], forms[side].replace("#", number))
    right = patterns[1 - side].replace("#", written(value, target))
    return Case(kind, source, text, [right], MINUS[target].replace("#", written(value, target)))


def temperature(random: Random) -> Case:
    source, target, side = _sides(random)
    value, is_cold = random.randint(2, 40), random.random() < 0.7
    frame = random.choice(
        [("It is @ outside.", "外面@。"), ("Tomorrow it will be @.", "明天是@。")]
    )
    sign = random.choice((("minus ", "零下"), ("-", "-")))[side] if is_cold else ""
    number = str(value) if sign == "-" else typed(value, source, random)
    text = _sentence(frame[side], sign + number + (" degrees", "度")[side])
    right = written(value, target).replace(f"(?<![\\d.,{HAN_DIGITS}])", f"(?<![\\d{HAN_DIGITS}])")
    minus = MINUS[target].replace("#", right)
    return Case("temperature", source, text, *(([minus],) if is_cold else ([right], minus)))


def clock(random: Random) -> Case:
    source, target, side = _sides(random)
    hours, names, patterns = random.choice(HALVES)
    hour, is_half = random.choice(hours), random.random() < 0.3
    frame = random.choice([("Meet me at @.", "@来见我。"), ("The train leaves at @.", "火车@开。")])
    time = (f"{hour}{':30' * is_half} {names[0]}", f"{names[1]}{hour}点{'半' * is_half}")[side]
    required = [written(hour, target), patterns[1 - side], *["30|半|三十|half|thirty"] * is_half]
    return Case("time of day", source, _sentence(frame[side], time), required)


def date(random: Random) -> Case:
    source, target, side = _sides(random)
    year, month, day = random.randint(1950, 2030), random.randint(1, 12), random.randint(1, 28)
    name = calendar.month_name[month]
    frame = random.choice(
        [("She was born on @.", "她生于@。"), ("We met on @.", "我们是@见面的。")]
    )
    text = _sentence(frame[side], (f"{name} {day}, {year}", f"{year}年{month}月{day}日")[side])
    english = [rf"{name[:3]}\S* {day}(?!\d)|(?<!\d){day}\S* (?:of )?{name[:3]}", rf"\b{year}\b"]
    chinese = [f"{year}年{written(month, 'zh')}月{written(day, 'zh')}[日号]"]
    return Case("date", source, text, english if target == "en" else chinese)


# A phrase in each language, then the patterns of its right translations.
PEOPLE = [
    (("teacher", "老师"), ("teacher", "老师|教师")),
    (("friend", "朋友"), ("friend", "朋友")),
    (("doctor", "医生"), ("doctor", "医生|大夫")),
    (("neighbor", "邻居"), ("neighbou?r", "邻居")),
    (("best friend", "最好的朋友"), ("best friend", "最好的朋友")),
    (("new boss", "新老板"), ("new boss", "新的?(?:老板|上司)")),
]
THINGS = [
    (("cats", "猫"), ("cats?", "猫")),
    (("coffee", "咖啡"), ("coffee", "咖啡")),
    (("music", "音乐"), ("music", "音乐")),
    (("apples", "苹果"), ("apples?", "苹果")),
    (("this book", "这本书"), ("this book", "这本书")),
    (("green tea", "绿茶"), ("green tea", "绿茶")),
    (("Chinese food", "中国菜"), ("Chinese (?:food|cuisine|dishes)", "中国(?:菜|食物|美食)|中餐")),
]
PLACES = [
    (("hospital", "医院"), ("hospital", "医院")),
    (("airport", "机场"), ("airport", "机场")),
    (("library", "图书馆"), ("library", "图书馆")),
    (("train station", "火车站"), ("(?:train |railway |railroad )?station", "火车站")),
]
FRAMES = [
    (("She is my @.", "她是我的@。"), [PEOPLE]),
    (("I saw your @ yesterday.", "我昨天看见了你的@。"), [PEOPLE]),
    (("I really like @.", "我很喜欢@。"), [THINGS]),
    (("Where is the @?", "@在哪里？"), [PLACES]),
    (("We are going to the @ tomorrow.", "我们明天去@。"), [PLACES]),
    (("My @ does not like @.", "我的@不喜欢@。"), [PEOPLE, THINGS]),
    (("His @ works at the @.", "他的@在@工作。"), [PEOPLE, PLACES]),
]
MARKS = [
    *[("<b>", "</b>"), ("<em>", "</em>"), ('<a href="/x?a=1&amp;b=2">', "</a>"), ("**", "**")],
    *[("*", "*"), ("[", "](https://example.org/a_(b))"), ("<b><i>", "</i></b>"), ("~~", "~~")],
]
KEPT = [
    (
        ("Please write to @ today.", "请今天写信给@。"),
        ["josé@example.com", "o'brien@example.co.uk", "{name}", "%(user)s", "@li_wei"],
    ),
    (
        ("You can find it at @.", "你可以在 @ 找到它。"),
        ["example.ru", "booking.com", "https://example.org/wiki/北京", "https://example.org/f_(x)"],
    ),
    (("We know that @.", "我们知道@。"), ["x ≥ 5", "2+2=4", "3×4=12", "E=mc²", "a ≠ b"]),
    (
        ("He wrote @ on the wall.", "他在墙上写了@。"),
        ["привет", "καλημέρα", "20℃", "50 m²", "⭐⭐⭐"],
    ),
]
AROUND = [
    ("1) ", ""),
    ("a. ", ""),
    ("<!-- a note. -->", ""),
    ("<p>", "</p>"),
    ("", r"\n"),
    ("> ", " 😀"),
]


def marked(random: Random) -> Case:
    source, _, side = _sides(random)
    frames, lists = random.choice(FRAMES)
    text, required = frames[side], []
    for words, (opener, closer) in zip(lists, random.sample(MARKS, 2), strict=False):
        phrases, patterns = random.choice(words)
        text = text.replace("@", opener + phrases[side] + closer, 1)
        held = f"(?:the |an? )?(?:{patterns[1 - side]})s?"
        required.append(re.escape(opener) + held + re.escape(closer))
    return Case("paired marks", source, text, required)


def kept(random: Random) -> Case:
    source, _, side = _sides(random)
    frames, spans = random.choice(KEPT)
    span, (before, after) = random.choice(spans), random.choice([("", "")] * 3 + AROUND)
    required = [f"^{re.escape(before)}", rf"(?<![a-z]){re.escape(span)}(?![a-z])"]
    text = before + frames[side].replace("@", span) + after
    return Case(
        "spans and layout", source, text, [*required, f"{re.escape(after)}$"], "[\ue000-\ue007]"
    )


def entity(random: Random) -> Case:
    phrases, patterns = random.choice(THINGS)
    apostrophe = random.choice(("&#39;", "&#x27;", "&apos;", "&rsquo;"))
    text = f"{random.choice(('I', 'We', 'They'))} don{apostrophe}t like {phrases[0]}."
    return Case("entities", "en", text, ["不|讨厌", patterns[1]], "&")


def draw(makers: dict[Callable[[Random], Case], int], count: int, seed: int) -> list[Case]:
    random, cases = Random(seed), dict[str, Case]()
    while len(cases) < count:
        (maker,) = random.choices(list(makers), list(makers.values()))
        case = maker(random)
        cases[case.source] = case
    return list(cases.values())


def sets(count: int, seed: int) -> dict[str, list[Case]]:
    return {
        "amounts": draw({quantity: 7, temperature: 1, clock: 1, date: 1}, count, seed),
        "markup": draw({marked: 13, kept: 6, entity: 1}, count, seed),
    }
