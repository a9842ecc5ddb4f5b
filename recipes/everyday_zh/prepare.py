"""Clean the English-Chinese corpora that the shipped models train on, and add synthetic pairs.

    python recipes/everyday_zh/prepare.py CORPORA OUT [ZH_EN EN_ZH]

CORPORA holds tatoeba-zh/, extra-zh/ and anki-fr/. OUT gets tables of English, tab, Chinese. Given
two models, it also gets their translations of further text, and ZH_EN's rewordings.
"""

import random
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from opencc import OpenCC

import tfs2s
from tfs2s.corpus import CorpusSource, read_pairs

Pair = tuple[str, str]  # English, Chinese

HELD_OUT_TRAVEL = 500
HAN = "\u4e00-\u9fff"
NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")
WORD = re.compile(r"\w+")
QUESTION = re.compile(
    r"(?:wh(?:at|en|ere|ich|o|y)|how|is|are|am|does|did|do (?:i|you|we)|can|will|should)\b"
)
MONTH = re.compile(r"(?<!\d)(?:1[0-2]|[1-9]) ?月")
FULL_WIDTH_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
CHINESE_MARKS = dict(zip(",.?!;:", "，。？！；：", strict=True))
UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
TEENS = f"{UNITS} sixteen seventeen eighteen nineteen".split()
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
NUMERALS = "一二三四五六七八九"

to_simplified, from_taiwan = OpenCC("t2s").convert, OpenCC("tw2s").convert


def clean_chinese(text: str) -> str:
    if to_simplified(text) != text:
        text = from_taiwan(text)  # it also knows when 著 is 着
    text = text.translate(FULL_WIDTH_DIGITS).replace("妳", "你").replace("甚么", "什么")
    text = text.replace("「", "“").replace("」", "”").replace("牠", "它").replace("幺", "么")
    text = re.sub(r'"([^"]*)"', r"“\1”", text)
    text = re.sub(rf"(?<=[{HAN}”]) ?([,?!;:]|\.(?!\.)) ?", lambda m: CHINESE_MARKS[m[1]], text)
    text = re.sub(rf"(?<=[{HAN}]) (?=[{HAN}])", "，", text)
    return re.sub(rf" (?=[{HAN}，。？！])|(?<=[{HAN}，。？！]) ", "", text)


def clean_english(text: str) -> str:
    text = text.translate(str.maketrans("‘’“”", "''\"\""))
    text = re.sub(r" (?=[,.?!;:](?: |$)|n't\b|'(?:s|m|d|ll|re|ve)\b)", "", text)
    text = re.sub(r"(?<=\w) - (?=\w)", "-", re.sub(r"\bi\b", "I", text))
    return re.sub(r"(?:^|(?<=\w\w[.?!] ))[a-z]", lambda m: m[0].upper(), text)


def clean(pairs: Iterable[Pair]) -> Iterator[Pair]:
    for english, chinese in pairs:
        english, chinese = clean_english(english), clean_chinese(chinese)
        if chinese[-1].isalnum() and english[-1] in ".?!":
            chinese += CHINESE_MARKS[english[-1]]
        if english.endswith("?") and chinese.endswith("。"):
            chinese = chinese[:-1] + "？"
        yield english, chinese


def split_sentences(pairs: Iterable[Pair]) -> Iterator[Pair]:
    """Dialogue turns as single sentences, where the two sides plainly run in step."""
    for english, chinese in pairs:
        left, right = re.split(r"(?<=[.?!]) ", english), re.findall(r"[^。？！]+[。？！]*", chinese)
        parts = list(zip(left, right, strict=False))
        in_step = len(left) == len(right) and all(1.2 < len(e) / len(c) < 6 for e, c in parts)
        yield from parts if in_step else [(english, chinese)]


def as_sentences(requests: Iterable[Pair], english: Iterable[str]) -> Iterator[Pair]:
    """Punctuate spoken requests. Those with names go, as their translations swap in local ones."""
    common = {word for sentence in english for word in WORD.findall(sentence)} | {"i"}
    for request, chinese in requests:
        words = WORD.findall(request)
        if len(words) > 2 and common.issuperset(words) and not re.search("[a-z]", chinese):
            yield request + ("?" if QUESTION.match(request) else "."), chinese


def spelled_numbers() -> Iterator[tuple[str, re.Pattern[str], re.Pattern[str]]]:
    """Each number from 2 to 99, with the patterns that spell it in English and in Chinese."""
    others = NUMERALS + "两十百千万亿零几"
    for value in range(2, 100):
        tens, units = divmod(value, 10)
        english = TEENS[value - 1] if value < 20 else TENS[tens - 2]
        english += f"[- ]{TEENS[units - 1]}" if tens > 1 and units else ""
        chinese = (NUMERALS[tens - 1] if tens > 1 else "") + ("十" if tens else "")
        chinese += NUMERALS[units - 1] if units else ""
        yield (
            str(value),
            re.compile(rf"(?i)(?<!-)\b{english}\b(?!-| hundred| thousand| million)"),
            re.compile(
                rf"(?<![{others}第期周]){'[二两]' if value == 2 else chinese}(?![{others}])"
            ),
        )


SPELLED = list(spelled_numbers())
ANY_SPELLED = re.compile(rf"(?i)\d|\b(?:{'|'.join(TEENS[1:] + TENS)})\b")


def in_digits(pair: Pair) -> Pair:
    """The pair with digits on both sides, for each number that either side spells out."""
    english, chinese = pair
    for digits, in_english, in_chinese in SPELLED if ANY_SPELLED.search(english) else ():
        changed = in_english.sub(digits, english), in_chinese.sub(digits, chinese)
        if all(NUMBER.findall(side).count(digits) == 1 for side in changed):
            english, chinese = changed
    return english, chinese


def numbers(text: str) -> list[str]:
    return sorted(NUMBER.findall(MONTH.sub("", text)))


def faithful_to_numbers(pairs: Iterable[Pair]) -> Iterator[Pair]:
    """Keep only pairs with the same digits on both sides: others teach a model to change them."""
    for pair in pairs:
        for english, chinese in dict.fromkeys([pair, in_digits(pair)]):
            if numbers(english) == numbers(chinese):
                yield english, chinese


def rewordings(zh_en: tfs2s.Translator, chinese: list[str]) -> Iterable[Pair]:
    """Up to five English sources for each sentence."""
    results = zh_en.results(chinese, n_best=5)
    return dict.fromkeys((each.text, r.source) for r in results for each in r.alternatives)


def key(sentence: str) -> str:
    return re.sub(r"\W", "", to_simplified(sentence).lower())


def write(path: Path, rows: Iterable[Pair]) -> None:
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")


def main(corpora: Path, out: Path, teachers: list[str]) -> None:
    def tatoeba(part: str) -> list[Pair]:
        files = (str(corpora / f"tatoeba-zh/{part}.{language}") for language in ("en", "zh"))
        return list(read_pairs(CorpusSource(tuple(files))))

    turns = list(clean(read_pairs(corpora / "extra-zh/travel.tsv")))
    random.Random(1).shuffle(turns)
    held_out, travel = turns[:HELD_OUT_TRAVEL], split_sentences(turns[HELD_OUT_TRAVEL:])
    everyday = list(clean(tatoeba("train") + list(read_pairs(corpora / "extra-zh/tatoeba.tsv"))))
    unseen = {key(side) for pair in tatoeba("dev") + tatoeba("test") + held_out for side in pair}

    anki = {key(english): english for english, _ in read_pairs(corpora / "anki-fr/fra-eng.zip")}
    requests = clean(as_sentences(read_pairs(corpora / "extra-zh/assistant.tsv"), anki.values()))

    out.mkdir(parents=True, exist_ok=True)
    write(out / "travel-test.tsv", held_out)
    write(out / "dev.tsv", tatoeba("dev"))
    for name, pairs in {"everyday": everyday, "travel": travel, "requests": requests}.items():
        kept = (pair for pair in faithful_to_numbers(pairs) if unseen.isdisjoint(map(key, pair)))
        write(out / f"{name}.tsv", kept)
    if not teachers:
        return

    zh_en, en_zh = map(tfs2s.load, teachers)
    # Sentences with digits stay out, because the robustness benchmark measures on them.
    known = unseen | {key(english) for english, _ in everyday}
    english = [text for k, text in anki.items() if k not in known and not NUMBER.search(text)]
    chinese = [text for _, text in read_pairs(out / "everyday.tsv")]
    synthetic = {
        "from-english": zip(english, en_zh.translate(english), strict=True),
        "from-chinese": zip(zh_en.translate(chinese), chinese, strict=True),
        "reworded": rewordings(zh_en, chinese),
    }
    for name, pairs in synthetic.items():
        sound = (pair for pair in pairs if numbers(pair[0]) == numbers(pair[1]))
        write(out / f"{name}.tsv", (pair for pair in sound if unseen.isdisjoint(map(key, pair))))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
