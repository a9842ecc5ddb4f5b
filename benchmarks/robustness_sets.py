"""Seeded test sets for robustness.py. They share no code with the training's augmentation."""

import gettext
import re
import zipfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

from opencc import OpenCC

NAME = {"en": "Tom", "zh": "汤姆"}
NUMBER = re.compile(r"[0-9]+(?:[.,:][0-9]+)*")
# The digits of these rightly change in translation, so finding them again proves nothing.
CONVERTED = re.compile(
    r"[0-9]\s?(?:hundred|thousand|[mb]illion|trillion|[多余]?[百千万亿]|月|点[半0-9])"
)


class Case(NamedTuple):
    source: str
    spans: list[str]


def read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").rstrip("\n").split("\n")


def read_pairs(path: Path) -> list[dict[str, str]]:
    """English and Chinese from a table of pairs, or from the gettext catalogues under a folder."""
    if path.is_dir():
        rows = []
        for catalogue in sorted(path.glob("**/zh_Hans/**/*.mo")):
            with catalogue.open("rb") as stream:
                rows += gettext.GNUTranslations(stream)._catalog.items()  # type: ignore[attr-defined]
    else:
        rows = [line.split("\t")[:2] for line in read_lines(path)]
    return [
        {"en": english, "zh": chinese}
        for english, chinese in dict(rows).items()
        if isinstance(english, str)
        and english.count(" ") >= 2
        and english.isprintable()
        # Copied placeholders would earn chrF for even the worst translation.
        and not re.search("[%{<`]", english)
    ]


def read_anki(path: Path) -> list[str]:
    with zipfile.ZipFile(path) as archive:
        name = next(name for name in archive.namelist() if not name.startswith("_"))
        lines = archive.read(name).decode("utf-8").splitlines()
    return sorted({line.split("\t")[0] for line in lines})


def sloppy_forms(language: str, random: Random) -> dict[str, Callable[[str], str]]:
    def full_width(text: str) -> str:
        return re.sub("[!-~]", lambda match: chr(ord(match[0]) + 0xFEE0), text)

    def curly(text: str) -> str:
        return re.sub(r'"([^"]*)"', r"“\1”", text).replace("'", "’")

    def odd_spaces(text: str) -> str:
        return re.sub("(?<=，)| ", lambda _: random.choice(["  ", "\u00a0", " \u00a0"]), text) + " "

    forms: dict[str, Callable[[str], str]] = {
        "no final stop": lambda text: text.rstrip(".。"),
        "full-width forms": full_width,
        "doubled and non-breaking spaces": odd_spaces,
    }
    if language == "zh":
        return forms | {
            "traditional script": OpenCC("s2t").convert,
            "traditional script, Taiwan": OpenCC("s2tw").convert,
            "ASCII punctuation": lambda text: text.translate(str.maketrans("，。？！", ",.?!")),
        }
    return forms | {
        "lower case": str.lower,
        "lower case and no final stop": lambda text: text.lower().rstrip("."),
        "ALL CAPS": str.upper,
        "curly quotes": curly,
    }


def natural_numbers(sentences: list[str]) -> list[Case]:
    return [
        Case(sentence, numbers)
        for sentence in sentences
        if (numbers := NUMBER.findall(sentence)) and not CONVERTED.search(sentence)
    ]


def inserted_numbers(sentences: list[str], language: str, random: Random) -> list[Case]:
    """A count in the sentence becomes a random number; without one, a phrase brings a number."""
    count = {
        "en": r"\b(?:two|three|four|five|six|seven|eight|nine|ten|twenty|many|several)\b(?= [a-z])",
        "zh": r"(?<![第期周这那哪一二三四五六七八九十百千])"
        r"[两三四五六七八九十几]+(?=[个年天本岁次只辆张分小])",
    }[language]
    phrases = {
        "en": ("In {year}, ", "At {time}, ", "After {small} days, ", "For {price} dollars, "),
        "zh": ("{year}年，", "在{time}，", "{small}天以后，", "为了{price}美元，"),
    }[language]
    cases = []
    for sentence in sentences:
        numbers = {
            "year": str(random.randint(1800, 2099)),
            "time": f"{random.randint(1, 23)}:{random.randint(1, 59):02}",
            "small": str(random.randint(2, 999)),
            "price": random.choice(
                [f"{random.uniform(1, 500):.2f}", f"{random.randint(1000, 999_999):,}"]
            ),
        }
        source, found = re.subn(count, numbers["small"], sentence, count=1)
        if not found:
            keeps_capital = re.match(r"I\b|Tom|Mary", sentence)
            rest = sentence if keeps_capital else sentence[0].lower() + sentence[1:]
            source = random.choice(phrases).format(**numbers) + rest
        cases += natural_numbers([source])
    return cases


def inserted_spans(sentences: list[str], language: str, random: Random) -> list[Case]:
    """One to three spans each: for a name or pronoun, in an added phrase, or at either end."""

    def word() -> str:
        return "".join(random.choices("abcdefghijklmnopqrstuvwxyz", k=random.randint(3, 8)))

    person = {"en": r"\b(?:Tom|Mary|him|He|She)\b(?!')", "zh": "汤姆|玛丽|[他她](?!们)"}[language]
    phrase = {"en": "According to {}, ", "zh": "根据 {} ，"}[language]
    cases = []
    for sentence in sentences:
        spans = []
        name = random.choice(
            [f"{{{word()}}}", "%s", "%1$s", f"@{word()}", f"{word()}@{word()}.org"]
        )
        sentence, found = re.subn(person, name, sentence, count=1)
        spans += [name] * found
        link = f"https://{word()}.com/{word()}?id={random.randint(1, 9999)}"
        emoji = random.choice(["😀", "🎉🎉", "👍🏽", "❤️", "👨‍👩‍👧", "🇨🇳"])
        additions = [
            (link, phrase.format(link) + "\0"),
            (link, f"\0 {link}"),
            (emoji, f"\0{emoji}"),
            (emoji, f"{emoji} \0"),
        ]
        for span, frame in dict(random.sample(additions, 2 - random.randint(0, 1))).items():
            sentence = frame.replace("\0", sentence)
            spans.append(span)
        cases.append(Case(sentence, spans))
    return cases


def survives(case: Case, output: str) -> bool:
    """Whether each span is there as often as in the source, and not as part of another number."""
    found = NUMBER.findall(output)
    return all(
        (found if NUMBER.fullmatch(span) else output).count(span) >= case.spans.count(span)
        for span in case.spans
    )
