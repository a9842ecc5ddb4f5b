"""Turn text in one language into pairs for the model that writes that language.

    python recipes/general_zh/back_translate.py MODEL CORPORA OUT

OUT is what `prepare.py` wrote, and gets `from-en.tsv` or `from-zh.tsv`. Unlike `tfs2s train
--back-translate`, this runs on a GPU that has only JAX, and keeps out every test sentence, which a
translation can hit by chance.
"""

import lzma
import re
import sys
from pathlib import Path

from tables import key, phrase_keys, write

import tfs2s
from tfs2s.corpus import read_pairs
from tfs2s.training.greedy import GreedyTranslator

ROWS = 4096
MOST_CHARACTERS = {"en": 260, "zh": 80}
DIGITS = re.compile(r"[0-9]{3,}")
REPEAT = re.compile(r"(\D{3,12})\1")
HAN = re.compile("[一-鿿]")


def is_sound(english: str, chinese: str, translation: str) -> bool:
    digits = [sorted(DIGITS.findall(side.replace(",", ""))) for side in (english, chinese)]
    han = len(HAN.findall(chinese))
    ratio = (len(chinese) + 2.2 * han + 12) / (len(english) + 12)
    is_whole = han > 0 and 0.6 < ratio < 1.7 and not HAN.search(english)
    return is_whole and digits[0] == digits[1] and not REPEAT.search(translation)


def main(model: Path, corpora: Path, out: Path) -> None:
    bundle = tfs2s.load_model(model)
    language = bundle.model.config.source_language
    with lzma.open(corpora / f"general-zh/text.{language}.xz", "rt", encoding="utf-8") as lines:
        texts = set(map(str.strip, lines))
    if language == "en":
        texts |= {english for english, _ in read_pairs(corpora / "anki-fr/fra-eng.zip")}
    held_out = (path for part in ("dev", "test") for path in corpora.glob(f"tatoeba-zh/{part}.*"))
    unseen = phrase_keys() | {
        key(line) for path in held_out for line in path.open(encoding="utf-8")
    }
    known = {key(side) for pair in read_pairs(out / "everyday.tsv") for side in pair}
    sources = sorted(
        t for t in texts if len(t) <= MOST_CHARACTERS[language] and key(t) not in known
    )

    translate = GreedyTranslator(bundle.model, bundle.vocabulary, bundle.profile, ROWS)
    pairs = []
    for text, translation in zip(sources, translate(sources), strict=True):
        pair = (text, translation) if language == "en" else (translation, text)
        if translation.isprintable() and is_sound(*pair, translation):
            pairs += [pair] * unseen.isdisjoint(map(key, pair))
    write(out / f"from-{language}.tsv", pairs)
    print(f"Kept {len(pairs):,} of {len(sources):,} translations")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
