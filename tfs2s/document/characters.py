"""Classes of characters that the other modules share."""

from tfs2s.document.rules import COMMON

FULL_WIDTH_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def is_word_part(character: str) -> bool:
    """Whether two such characters side by side would read as one word."""
    return character.isalnum() and (character.isascii() or not COMMON.has("unspaced", character))


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
