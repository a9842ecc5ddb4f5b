"""Turn text in one language into pairs for the model that writes that language.

    python recipes/general_zh/back_translate.py MODEL CORPORA KIND COUNT OUT

KIND is `prose`, in the language that MODEL reads, or `talk`, which is Anki's English. OUT gets up
to COUNT rows of English, tab, Chinese. Unlike `tfs2s train --back-translate`, this also keeps out
every test sentence, which a translation can hit by chance.
"""

import argparse
import lzma
import random
import re
from pathlib import Path

import numpy as np
from prepare import key, phrase_keys

import tfs2s
from tfs2s.corpus import read_pairs

# Whole sentences of a newspaper's length, which the real pairs have too few of.
SENTENCE = {"en": re.compile(r"[A-Z].{60,190}\."), "zh": re.compile(r"[^A-Za-z]{6}.{14,54}。")}
DIGITS = re.compile(r"[0-9]{3,}")
REPEAT = re.compile(r"(\D{3,})\1")
LEAST_SURE_SHARE = {"en": 0.1, "zh": 0.2}


def is_sound(text: str, translation: str) -> bool:
    digits = [DIGITS.findall(side.replace(",", "")) for side in (text, translation)]
    return sorted(digits[0]) == sorted(digits[1]) and not REPEAT.search(translation)


def prose(corpora: Path, language: str) -> list[str]:
    with lzma.open(corpora / f"general-zh/text.{language}.xz", "rt", encoding="utf-8") as lines:
        return list(filter(SENTENCE[language].fullmatch, map(str.strip, lines)))


def talk(corpora: Path) -> list[str]:
    """Those that no real pair has already."""
    tables = (corpora / f"general-zh/{name}.tsv.xz" for name in ("everyday", "tatoeba"))
    known = {key(english) for table in tables for english, _ in read_pairs(table)}
    texts = {english for english, _ in read_pairs(corpora / "anki-fr/fra-eng.zip")}
    return sorted(text for text in texts if key(text) not in known)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("corpora", type=Path)
    parser.add_argument("kind", choices=("prose", "talk"))
    parser.add_argument("count", type=int)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()

    translator, corpora = tfs2s.load(arguments.model), arguments.corpora
    language = translator.description.source_language
    held_out = (path for part in ("dev", "test") for path in corpora.glob(f"tatoeba-zh/{part}.*"))
    unseen = phrase_keys() | {
        key(line) for path in held_out for line in path.open(encoding="utf-8")
    }
    texts = prose(corpora, language) if arguments.kind == "prose" else talk(corpora)
    random.Random(0).shuffle(texts)
    texts = texts[: arguments.count]
    best = [found[0] for found in translator.engine.decode(texts, translator.options())]
    least_score = np.quantile([each.score for each in best], LEAST_SURE_SHARE[language])
    with arguments.out.open("w", encoding="utf-8") as out:
        for text, found in zip(texts, best, strict=True):
            pair = (text, found.target) if language == "en" else (found.target, text)
            is_sure = not found.status and found.score >= least_score
            if is_sure and is_sound(text, found.target) and unseen.isdisjoint(map(key, pair)):
                print(*pair, sep="\t", file=out)


if __name__ == "__main__":
    main()
