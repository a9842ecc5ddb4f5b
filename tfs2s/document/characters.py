"""Classes of characters that the other modules share."""

from tfs2s.vocabulary.special_ids import SLOTS

# Stands for any protected span until a sentence is sent, when each is given a slot of its own.
MARK = SLOTS[0]

STOPS = ".!?…。！？．｡؟।"
OPENERS = "\"'“‘«‹„「『([（【"
CLOSERS = "\"'”’»›」』)]）】"

FULL_WIDTH_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def is_unspaced(character: str) -> bool:
    """Whether it is of a script that puts no spaces between words: Han, kana, Thai or Lao."""
    return (
        "\u2e80" <= character <= "\u9fff"
        or "\u0e00" <= character <= "\u0eff"
        or "\uf900" <= character <= "\ufaff"
        or "\U00020000" <= character <= "\U0003ffff"
    )


def is_word_part(character: str) -> bool:
    """Whether two such characters side by side would read as one word."""
    return character.isalnum() and not is_unspaced(character)


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def primary_language(tag: str) -> str:
    return tag.replace("_", "-").partition("-")[0].lower()
