"""Clean the general English-Chinese corpora, and add pairs that teach amounts.

    python recipes/general_zh/prepare.py CORPORA OUT

CORPORA holds general-zh/ and tatoeba-zh/. OUT gets tables of English, tab, Chinese.
"""

import csv
import lzma
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from amounts import Pair, redrawn

PHRASES = Path(__file__).parents[2] / "benchmarks" / "phrases.tsv"
# The corpora of plain, whole sentences, into which other amounts are put.
CARRIERS = "everyday tatoeba travel examples hanzigraph_gpt gpt4_wordbook encyclopedia xpersona"
PAIRS_FOR_EACH_KIND = 3000
GLOSS = re.compile(
    r"[,;()]|\b(?:etc|esp|e\.g|somebody|something|one's|oneself|used|of a|kind of|name of)\b"
    r"|\bsurname\b"
)
STRAY_START = re.compile(r"""^(?:[–—-] |" |[）)]|"\))""")


def as_words(entries: Iterable[Pair]) -> Iterator[Pair]:
    """A lone word translates to a word: never to "to run", nor to an explanation."""
    for english, chinese in entries:
        english = re.sub(r"^to (?:be )?|^an? ", "", english)
        if not GLOSS.search(english) and english.count(" ") < max(min(len(chinese), 4), 2):
            yield english, chinese


def as_sentences(pairs: Iterable[Pair]) -> Iterator[Pair]:
    for english, chinese in pairs:
        chinese = re.sub("(?<=[。？！”])[,，]$", "", chinese)
        quotes = english.count('"'), len(re.findall('["“”「」]', chinese))
        if STRAY_START.match(english) or (english[0] == '"' and quotes[0] != quotes[1]):
            continue
        if chinese[-1] in "。？！" and english[-1] in ".?!":
            english = english[0].upper() + english[1:]
        yield english, chinese


def key(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def write(path: Path, pairs: Iterable[Pair]) -> None:
    path.write_text("".join("\t".join(pair) + "\n" for pair in pairs), encoding="utf-8")


def phrase_keys() -> set[str]:
    """Of the phrases on which the models are measured."""
    with PHRASES.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return {key(row[language]) for row in rows for language in ("en", "zh")}


def main(corpora: Path, out: Path) -> None:
    unseen = phrase_keys()
    out.mkdir(parents=True, exist_ok=True)
    carriers = []
    for path in sorted(corpora.glob("general-zh/*.tsv.xz")):
        with lzma.open(path, "rt", encoding="utf-8", newline="\n") as lines:
            pairs = [tuple(line.rstrip("\n").split("\t")[:2]) for line in lines]
        cleaned = as_words(pairs) if path.name.startswith("words.") else as_sentences(pairs)
        pairs = [pair for pair in cleaned if unseen.isdisjoint(map(key, pair))]
        write(out / path.stem, pairs)
        carriers += pairs if path.name.partition(".")[0] in CARRIERS.split() else []
    write(out / "amounts.tsv", redrawn(carriers, PAIRS_FOR_EACH_KIND, Random(0)))

    flores = (corpora / "general-zh/flores-dev.tsv").read_text("utf-8").splitlines()
    sides = ((corpora / f"tatoeba-zh/dev.{side}").read_text("utf-8") for side in ("en", "zh"))
    everyday = zip(*(side.splitlines() for side in sides), strict=True)
    write(out / "dev.tsv", [*(tuple(line.split("\t")) for line in flores), *everyday])


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
