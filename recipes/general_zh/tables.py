"""The tables of English, tab, Chinese that these scripts share, and the sentences kept out."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path

Pair = tuple[str, str]  # English, Chinese

PHRASES = Path(__file__).parents[2] / "benchmarks" / "phrases.tsv"


def key(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def write(path: Path, pairs: Iterable[Pair]) -> None:
    path.write_text("".join("\t".join(pair) + "\n" for pair in pairs), encoding="utf-8")


def phrase_keys() -> set[str]:
    """Of the phrases on which the models are measured."""
    with PHRASES.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return {key(row[language]) for row in rows for language in ("en", "zh")}
