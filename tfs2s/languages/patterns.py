r"""Parts of patterns, in the dialect that Python, JavaScript, Java and ICU read alike.

That rules out \b, \w, \d, \p, flags, named groups, possessive repeats, and lookbehinds of varying
width. Every repeat is bounded or entered only at the start of a run, so that matching is linear.

Some rules see a *window*: a little text on each side of a match, which stands between ⟦ and ⟧.
"""

import re
from collections.abc import Iterable

from tfs2s.languages.scripts import LATIN_RANGES, OTHER_SPACED_RANGES, UNSPACED_RANGES

# What stands in a text for a span that was taken out: see tfs2s.document.masked.
SPAN, OPEN, CLOSE, ORNAMENT, FOREIGN, PHRASE = "\ue000\ue001\ue002\ue003\ue004\ue005"
SLOT = "\ue000-\ue007"

BLANK = r"\x00-\x20\x7f-\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
SPACE = f"[{BLANK}]"
ANY = r"[\s\S]"
STOPS = ".!?…。！？．｡؟।"
CLOSERS = "\"'”’»›」』)\\]）】"
CLAUSE_MARKS = ",;:，；："
LEAD_IN = f"{BLANK}\"'“‘„«‹「『(\\[（【{OPEN}{ORNAMENT}"  # what may stand before a sentence
LETTER = LATIN_RANGES + OTHER_SPACED_RANGES  # of the scripts that have spaces
WORD_PART = f"[0-9{LETTER}]"
UNSPACED = f"[{UNSPACED_RANGES}]"
UPPER, LOWER = "[A-ZÀ-ÖØ-ÞΑ-ΩЀ-Я]", "[a-zß-öø-ÿα-ωа-џ]"
# The edges of a word in lower case.
START, END = "(?<![a-zß-ÿ])", "(?![a-zß-ÿ])"


def either(words: Iterable[str] | str) -> str:
    """Any of these words, the longest first. A string is split at its spaces."""
    unique = set(words.split() if isinstance(words, str) else words)
    ordered = sorted(unique, key=lambda word: (-len(word), word))
    escaped = (re.sub(r"[.$^*+?()\[\]{}|\\]", r"\\\g<0>", word) for word in ordered)
    return f"(?:{'|'.join(escaped)})" if ordered else "(?!)"


def any_case(words: str) -> str:
    return re.sub("[a-zä-ü]", lambda letter: f"[{letter[0].upper()}{letter[0]}]", either(words))
