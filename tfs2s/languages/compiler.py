"""Writes rules.json from this package's modules and CLDR: `python -m tfs2s.languages.compiler`."""

import json
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from tfs2s.languages import chinese, english, german, glossaries, others, sentences, spans, units

FILE = Path(__file__).with_name("rules.json")

# What the command line and the apps say of a sentence. The gravest comes first.
_NOTES = {
    "too_long": "Too long for this model, so left as written.",
    "untranslated": "The model gave nothing, so this is left as written.",
    "foreign": "This is not in the model's source language, so it is left as written.",
    "capped": "This translation may stop short.",
    "numbers": "Check the numbers: an amount, unit, date or time differs from the source.",
    "span_lost": "A link, symbol or mark may be out of place.",
    "looped": "The model repeated itself, and the repeats were removed.",
    "invented": "The model made up a placeholder, which was removed.",
    "omitted": "Part of this may have been left out.",
    "doubtful": "The model is unsure of this.",
}
# What the apps say of a model that has no notes of its own.
_GENERAL_LIMITS = (
    "A small model knows only text like what it learnt from, and can be wrong without warning. "
    "Have a person check anything that matters, such as medical or legal text."
)
_LIMITS = {
    # Multiples of the familiar length above which a sentence is cut at a comma, or between words.
    "clause_cut": 1.0,
    "word_cut": 1.5,
    # An output with marks in it that is shorter than this share of the one without has lost words.
    "least_marked_length": 0.8,
    "omitted_above": 0.5,
    # Confidence falls with length however good an output is, so the bar falls too: for more words
    # or Chinese characters than these, it is raised to the root of how many times more.
    "doubtful_below": 0.2,
    "doubtful_length": 14,
}


def _folds() -> dict[str, str]:
    """Amounts are read with these characters replaced, one for one."""
    folds = dict(zip(ascii_uppercase + "ÄÖÜÉ", ascii_lowercase + "äöüé", strict=True))
    for zero in "０٠۰०০๐":
        folds |= {chr(ord(zero) + digit): str(digit) for digit in range(10)}
    return folds | dict(zip("％＄￥￡－～：", "%$¥£-~:", strict=True)) | chinese.FOLDS


def _languages() -> dict[str, dict[str, Any]]:
    latin = {"foreign_run": others.NOT_LATIN_RUN}
    found = {tag: others.of(tag) for tag in f"{others.LATIN} {others.NOT_LATIN}".split()}
    found |= {"en": latin | english.RULES, "de": latin | german.RULES, "zh": chinese.RULES}
    common = others.COMMON_WORDS | {"en": english.COMMON_WORDS, "de": german.COMMON_WORDS}
    common["zh"] = chinese.COMMON_WORDS
    # Only where a language's own list is long enough to outweigh a name or a borrowed word.
    for tag in ("en", "de"):
        own = set(common[tag].split())
        foreign = set(" ".join(common.values()).split()) - own
        if tag != "en":
            foreign -= {"a", "an", "in", "was", "will", "her", "es", "hello", "mi"}
        found[tag] |= {"own_words": sorted(own), "foreign_words": sorted(foreign)}
    return {
        tag: {name: rule for name, rule in rules.items() if rule != others.DEFAULTS[name]}
        for tag, rules in sorted(found.items())
    }


def compiled() -> str:
    """One rule a line, so that a change is easy to review."""
    common = spans.RULES | sentences.RULES | glossaries.RULES | _LIMITS | others.DEFAULTS
    common |= {
        "code": spans.codes(
            english.SIGN_WORDS + chinese.SIGN_WORDS, english.SCALE_WORDS + chinese.SCALE_WORDS
        ),
        "folds": _folds(),
        "unit_sizes": units.SIZES,
        "optional_units": units.OPTIONAL,
    }
    about = "Written by `python -m tfs2s.languages.compiler`. Includes data from Unicode CLDR."
    rules: dict[str, Any] = {"about": about, "notes": _NOTES, "gravity": list(_NOTES)}
    rules |= {"general_limits": _GENERAL_LIMITS, "common": common}
    return _json(rules | {"spacing": sentences.SPACING, "languages": _languages()}) + "\n"


def _json(value: Any, path: tuple[str, ...] = ()) -> str:
    depth = 3 if path[:1] in (("languages",), ("spacing",)) else 2
    if not isinstance(value, dict) or len(path) >= depth:
        return json.dumps(value, ensure_ascii=False)
    indent = " " * len(path)
    rows = [f'{indent} "{key}": {_json(each, (*path, key))}' for key, each in value.items()]
    return "{\n" + ",\n".join(rows) + f"\n{indent}}}"


if __name__ == "__main__":
    FILE.write_text(compiled(), encoding="utf-8")
