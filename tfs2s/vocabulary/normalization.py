"""How source text is made regular before it is cut into pieces.

Each rule maps one character of the Basic Multilingual Plane to one other, or to nothing. The rules
are stored in the source's SentencePiece model, and the exported graph reads them from there.
"""

import functools
import unicodedata

from tfs2s.languages.scripts import HAN

PLANE = 0x10000
SPACE_MARK = "▁"  # SentencePiece's stand-in for a space

_INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
_PLAIN_FORMS = dict(zip("‘’‚‛′“”„‟″「」『』‐‑", "'''''" + '"""""""""' + "--", strict=True))
# Common variants that OpenCC's character table leaves alone.
_CHINESE_VARIANTS = {"妳": "你", "牠": "它", "著": "着"}


def source_rules(regularize: bool, chinese: bool) -> dict[str, str]:
    """Spacing rules and, with `regularize`, plain forms for quotes, full widths and Han script."""
    characters = [chr(code) for code in range(1, PLANE)]
    rules = {c: " " for c in characters if c.isspace() or unicodedata.category(c) == "Cc"}
    rules[SPACE_MARK] = " "
    del rules[" "]
    if regularize:
        rules |= dict.fromkeys(_INVISIBLE, "") | _PLAIN_FORMS
        rules |= {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    if regularize and chinese:
        rules |= _to_simplified([c for c in characters if HAN.match(c)])
    return rules


def compose(text: str) -> str:
    """Join each letter with the accents after it, as NFC does, by the graph's own rule."""
    if unicodedata.is_normalized("NFC", text):
        return text
    pairs, joined = compositions(), text[:1]
    for character in text[1:]:
        letter = pairs.get(joined[-1] + character)
        joined = joined[:-1] + letter if letter else joined + character
    return joined


@functools.cache
def compositions() -> dict[str, str]:
    """Every two characters that NFC joins into one, Hangul's too."""
    pairs = {}
    for letter in map(chr, range(0xC0, 0xD7A4)):
        parts = unicodedata.normalize("NFD", letter)
        if len(parts) > 1 and unicodedata.normalize("NFC", parts) == letter:
            first = unicodedata.normalize("NFC", parts[:-1])
            if len(first) == 1:
                pairs[first + parts[-1]] = letter
    return pairs


def fold_capitals(text: str) -> str:
    """Lower-case a text whose letters are all capitals; leave any other as it is."""
    capitals, other_letters = letter_classes()
    return text.translate(capitals) if other_letters.isdisjoint(text) else text


@functools.cache
def letter_classes() -> tuple[dict[int, int], frozenset[str]]:
    """The code of each capital with that of its small letter, and all the other letters."""
    letters = {c for c in map(chr, range(PLANE)) if c.isalpha()}
    capitals = {c for c in letters if c.lower() != c and len(c.lower()) == 1}
    return {ord(c): ord(c.lower()) for c in capitals}, frozenset(letters - capitals)


def _to_simplified(characters: list[str]) -> dict[str, str]:
    from opencc import OpenCC

    converted = OpenCC("t2s").convert(" ".join(characters)).split(" ")
    rules = {a: b for a, b in zip(characters, converted, strict=True) if a != b and ord(b) < PLANE}
    rules |= _CHINESE_VARIANTS
    return {a: rules.get(b, b) for a, b in rules.items()}
