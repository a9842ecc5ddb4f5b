"""A Chinese or English model's scores on news, everyday sentences and phrases that people meet.

    python benchmarks/general_quality.py CORPORA MODEL [--dev] [--show]

CORPORA holds general-zh/ and tatoeba-zh/. `phrases.tsv` is model-labelled: it was written for this
check before the general models were trained, and is kept out of their data. A phrase is right when
its output has one form from each group of key words.
"""

import argparse
import csv
from pathlib import Path

import tfs2s

PHRASES = Path(__file__).with_name("phrases.tsv")


def test_sets(corpora, dev):
    """Rows of English and Chinese."""
    flores = corpora / f"general-zh/flores-{'dev' if dev else 'devtest'}.tsv"
    tatoeba = (corpora / f"tatoeba-zh/{'dev' if dev else 'test'}.{side}" for side in ("en", "zh"))
    return {
        "FLORES": [line.split("\t") for line in flores.read_text("utf-8").splitlines()],
        "Tatoeba": list(zip(*(p.read_text("utf-8").splitlines() for p in tatoeba), strict=True)),
    }


def holds(output, key_words):
    """A Latin key word must begin a word, so that "not" is not found in "another"."""
    text = " " + "".join(c if c.isalnum() or c in "':-" else " " for c in output.lower())
    return all(
        any(
            (" " if form[0].isascii() and form != "n't" and text.isascii() else "") + form in text
            for form in group.split(",")
        )
        for group in key_words.lower().split(";")
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("model")
    parser.add_argument("--dev", action="store_true", help="the sets to choose settings on")
    parser.add_argument("--show", action="store_true", help="print the phrases that fail")
    arguments = parser.parse_args()
    translator = tfs2s.load(arguments.model)
    source, target = translator.description.source_language, translator.description.target_language
    for name, rows in test_sets(arguments.corpora, arguments.dev).items():
        sources, references = list(zip(*rows, strict=True))[:: 1 if source == "en" else -1]
        scores = tfs2s.metrics.evaluate(translator.translate(sources), references).scores
        (low, high), bleu, chrf = (
            scores["bleu"].interval,
            scores["bleu"].value,
            scores["chrf"].value,
        )
        print(f"{name}: BLEU {bleu:.1f} [{low:.1f}, {high:.1f}], chrF {chrf:.1f}")
    if arguments.dev:
        return
    with PHRASES.open(encoding="utf-8") as file:
        phrases = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    outputs = zip(phrases, translator.translate([row[source] for row in phrases]), strict=True)
    wrong = [(row, text) for row, text in outputs if not holds(text, row[f"{target} key words"])]
    print(f"Phrases with their key words: {1 - len(wrong) / len(phrases):.1%} of {len(phrases)}")
    for row, text in wrong if arguments.show else ():
        print(f"  {row[source]} → {text}")


if __name__ == "__main__":
    main()
