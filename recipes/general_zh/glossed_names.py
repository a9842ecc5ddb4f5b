"""Pairs in which the Chinese gives a name's own spelling in brackets, and the English has it once.

    python recipes/general_zh/glossed_names.py OUT

Chinese news writes 约翰·格兰特 (John Grant). OUT holds what the other two scripts wrote.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from amounts import Pair
from prepare import write

NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]+){0,2}|^[A-Z][a-z]+ [A-Z][a-z]+")
BRACKETS = (" ({}) ", "（{}）", "({})")


def rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text("utf-8").split("\n")[:-1]]


def glossed(pairs: list[list[str]], titles: dict[str, str], random: Random) -> Iterator[Pair]:
    """A name that both sides have is mostly swapped for another, so that no name is learned."""
    names = [each for each in titles if re.fullmatch(r"[A-Z][a-z]+( [A-Z][a-z]+)?", each)]
    for english, chinese in pairs:
        if "(" in english or "（" in chinese or "(" in chinese:
            continue
        for name in NAME.findall(english):
            written = titles.get(name, name) if titles.get(name, name) in chinese else name
            if english.count(name) == chinese.count(written) == 1:
                new = name if name in titles and random.random() < 0.3 else random.choice(names)
                gloss = titles[new] + random.choice(BRACKETS).format(new)
                yield english.replace(name, new), chinese.replace(written, gloss)
                break


def main(out: Path) -> None:
    titles = {en: zh for en, zh in rows(out / "titles.tsv") if re.fullmatch("[一-鿿·]+", zh)}
    pairs = [
        row
        for name in ("encyclopedia", "xquad", "from-en-prose")
        for row in rows(out / f"{name}.tsv")
    ]
    write(out / "glossed-names.tsv", glossed(pairs, titles, Random(0)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
