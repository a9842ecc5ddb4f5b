"""Rules for matching a glossary's entries to what people type."""

from typing import Any

from tfs2s.languages.patterns import (
    ANY,
    BLANK,
    CLAUSE_MARKS,
    CLOSE,
    CLOSERS,
    LEAD_IN,
    LETTER,
    ORNAMENT,
    SPACE,
    SPAN,
    STOPS,
    UNSPACED,
    UPPER,
    WORD_PART,
)

_NO_WORD_PART = f"([^0-9{LETTER} ])"
_LEAD_OUT = f"{BLANK}{CLOSERS}{CLOSE}{ORNAMENT}"
_FULL_WIDTH = {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}

RULES: dict[str, Any] = {
    "longest_entry": 1000,
    # One character for one, so that a match in folded text has the same place in the original.
    "entry_folds": _FULL_WIDTH
    | dict(zip("‘’“”\u00a0\u202f\u3000İ。｡、", "''\"\"   I..,", strict=True)),
    # What makes no difference to a phrase in lower case. A SavedModel runs these too, in RE2,
    # which cannot look around.
    "phrase_key": [
        [f"[{BLANK}¿¡]+", " "],
        ["^ | $", ""],
        [f"{_NO_WORD_PART} ", "$1"],
        [f" {_NO_WORD_PART}", "$1"],
        ["ß", "ss"],
        ["ς", "σ"],
        [r"%[0-9]{1,9}\$", "%"],  # the numbers that placeholders are given on the way
        [r"\{[0-9]{1,9}([!:\}])", "{$1"],
    ],
    "phrase_stop": f"(?:{SPACE}?[{STOPS}]){{1,9}}$",
    # Each match starts where an entry's first sentences may end: at a stop, or after its quote.
    "inner_stop": f"[{STOPS}]+|(?<=[{STOPS}][{CLOSERS}]){ANY}",
    # A phrase may end here though its sentence goes on, as in: "Help!" he said.
    "quoted_stop": f"[{STOPS}][{CLOSERS}]{{1,4}}{SPACE}*",
    "asking": "[?？؟]",
    "abbreviation": f"^{UPPER}+$",  # stays a term, so that US leaves "Us." alone
    # Each has two groups: what stands before a possible phrase, and the phrase.
    "phrase_bodies": [
        f"^({SPACE}*)({ANY}*[^{BLANK}])",
        f"^([{LEAD_IN}]*)({ANY}*[^{_LEAD_OUT}])",
        f"^([{LEAD_IN}]*)({ANY}*[{STOPS}])[{_LEAD_OUT}{SPAN}]+$",
    ],
    # A phrase may also end a sentence, if it is a clause: "Please." is not that of "Tea, please."
    "before_clause": f"[{CLAUSE_MARKS}]{SPACE}*",
    "whole_clause": f"{WORD_PART} {WORD_PART}|{UNSPACED}{{4}}",
}
