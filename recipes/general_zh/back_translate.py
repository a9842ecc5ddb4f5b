"""Turn text in one language into pairs for the model that writes that language.

    python recipes/general_zh/back_translate.py MODEL TEXT COUNT OUT

MODEL reads the language of TEXT. OUT gets up to COUNT rows of English, tab, Chinese.
"""

import argparse
import lzma
import random
import re
from pathlib import Path

import numpy as np

import tfs2s

# Whole sentences of a newspaper's length, which the real pairs have too few of.
SENTENCE = {"en": re.compile(r"[A-Z].{60,190}\."), "zh": re.compile(r"[^A-Za-z]{6}.{14,54}。")}
DIGITS = re.compile(r"[0-9]{3,}")
REPEAT = re.compile(r"(\D{3,})\1")
LEAST_SURE_SHARE = 0.2


def is_sound(text: str, translation: str) -> bool:
    digits = [DIGITS.findall(side.replace(",", "")) for side in (text, translation)]
    return sorted(digits[0]) == sorted(digits[1]) and not REPEAT.search(translation)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("text", type=Path, help="one sentence a line, compressed with xz")
    parser.add_argument("count", type=int)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()

    translator = tfs2s.load(arguments.model)
    language = translator.description.source_language
    with lzma.open(arguments.text, "rt", encoding="utf-8") as lines:
        texts = list(filter(SENTENCE[language].fullmatch, map(str.strip, lines)))
    random.Random(0).shuffle(texts)
    texts = texts[: arguments.count]
    best = [found[0] for found in translator.engine.decode(texts, translator.options())]
    least_score = np.quantile([each.score for each in best], LEAST_SURE_SHARE)
    with arguments.out.open("w", encoding="utf-8") as out:
        for text, found in zip(texts, best, strict=True):
            if not found.status and found.score >= least_score and is_sound(text, found.target):
                pair = (text, found.target) if language == "en" else (found.target, text)
                print(*pair, sep="\t", file=out)


if __name__ == "__main__":
    main()
