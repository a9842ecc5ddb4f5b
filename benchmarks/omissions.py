"""How often a dropped negation, list item or clause is flagged, and how often a sound output is.

    python benchmarks/omissions.py MODEL DEV.tsv

DEV.tsv has English, tab, Chinese. A sound output is one of the model's own whose chrF against the
reference is in the better half. The cuts are made by rules that share no code with training.
"""

import re
import sys
from pathlib import Path

import keras
import numpy as np
from sacrebleu import sentence_chrf

import tfs2s
from tfs2s.graph.omissions import omissions

CUTS = {
    "en": {
        "negation": r"(?<=\bcan)(?:'t|not)\b|(?<!wo)n't\b| (?:not|never)\b",
        "list item": r"(?<=\w), \w+(?: \w+)?(?=,| and | or )|(?<=\ws) (?:and|or) \w+s(?=[,.])",
        "clause": r", (?:and|but|so|because|which) [^,.]{12,}(?=\.$)",
    },
    "zh": {
        "negation": r"不(?![同过错仅断少久管论])|没|(?<![特区分类告性级识])别(?=[^人的。，])",
        "list item": r"、\w{1,4}(?=[、和或等])|(?<=\w\w)[和或]\w{2,3}(?=[。，])",
        "clause": r"，[^，。]{6,}(?=。$)",
    },
}


def sound_outputs(name, table):
    translator = tfs2s.load(name)
    language = translator.description.target_language
    rows = [line.split("\t") for line in table.read_text("utf-8").splitlines()]
    pairs = [row if language == "zh" else row[::-1] for row in rows]
    found = translator.engine.decode([source for source, _ in pairs], translator.options())
    scores = [sentence_chrf(f[0].target, [p[1]]).score for f, p in zip(found, pairs, strict=True)]
    rated = zip(pairs, found, scores, strict=True)
    return language, [(p[0], f[0].target) for p, f, score in rated if score >= np.median(scores)]


def flagged(model, pairs):
    sides = zip(*pairs, strict=True)
    source, target = (
        keras.utils.pad_sequences(encode(side), padding="post")
        for encode, side in zip(
            (model.vocabulary.source_ids, model.vocabulary.target_ids), sides, strict=True
        )
    )
    return np.mean(omissions(model, source, target[:, None]) > 0.5)


def report(model, language, pairs):
    print(f"| sound outputs | {flagged(model, pairs):.0%} of {len(pairs)} |")
    for kind, pattern in CUTS[language].items():
        cut = [(source, re.sub(pattern, "", target, count=1)) for source, target in pairs]
        changed = [after for before, after in zip(pairs, cut, strict=True) if after != before]
        print(f"| {kind} removed | {flagged(model, changed):.0%} of {len(changed)} |")


if __name__ == "__main__":
    report(tfs2s.load_model(sys.argv[1]).model, *sound_outputs(sys.argv[1], Path(sys.argv[2])))
