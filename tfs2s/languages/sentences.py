"""Rules for layout, for where sentences and clauses end, and for setting an output's spaces."""

from typing import Any

from tfs2s.languages.patterns import (
    ANY,
    BLANK,
    CLAUSE_MARKS,
    CLOSE,
    CLOSERS,
    LEAD_IN,
    LETTER,
    LOWER,
    OPEN,
    ORNAMENT,
    PHRASE,
    SLOT,
    SPACE,
    SPAN,
    STOPS,
    UNSPACED,
    UPPER,
    WORD_PART,
    any_case,
)
from tfs2s.languages.scripts import HAN_RANGES, UNSPACED_RANGES
from tfs2s.languages.spans import TAG_END

_BLOCK = "p|div|li|[oud]l|d[dt]|t[dhr]|table|h[1-6]|[bh]r|title|html|head|body|blockquote|option"
_PAIRS = ('""', "“”", "‘’", "«»", "「」", "『』", "（）", "【】", (r"\(", r"\)"), (r"\[", r"\]"))
_HAN = f"[{HAN_RANGES}]"
_THEN_PHRASE = f"[{LEAD_IN}]{{0,8}}{PHRASE}"
_AFTER_WORD = f"(?<![{LETTER}0-9.'’])"


def sentence_ends(
    titles: str = "", before_numbers: str = "", endings: str = "", openers: str = ""
) -> list[list[Any]]:
    """Whether a stop ends its sentence: the first rule that fits its window decides.

    Capitals count only as a hint, since many people type none.

    Args:
        titles: Abbreviations that never end a sentence.
        before_numbers: Those that do not when a number follows.
        endings: Those that do when a capital follows.
        openers: Words that begin a sentence even after an initial.
    """
    dot = rf"⟦[.．]{SPACE}+⟧"
    opener = f"{any_case(openers)}(?![A-Za-z])"
    ending = rf"(?:{_AFTER_WORD}{any_case(endings)}|[0-9 ][AaPp]\.[Mm])"
    initials = rf"{_AFTER_WORD}(?![Ii]⟦)(?:[{LETTER}]\.){{0,4}}[{LETTER}]"
    return [
        [f"⟧(?:[,，、;；]|[{SPAN}{ORNAMENT}{CLOSE} ]*$)", False],
        [f"⟦{PHRASE}|⟧{_THEN_PHRASE}", True],
        [f"⟦ ⟧|⟦[^⟧]*。[^⟧]*⟧(?!{LOWER})", True],
        [f"[{CLOSERS}]{SPACE}*⟧(?:{LOWER}|{UNSPACED})", False],  # "Why?" he asked.
        ["⟦[^⟧]*[。｡！？]", True],
        [rf"⟦[^⟧]*(?:…|\.\.)[^⟧]*{SPACE}⟧[{OPEN}]*{UPPER}", True],
        [r"⟦[^⟧]*(?:…|\.\.)", False],
        [f"[!?]{CLOSE}*⟧[{LETTER}{UNSPACED_RANGES}]|{UNSPACED}⟦[^⟧]*⟧{UNSPACED}", True],
        [r"[a-z]{3}⟦\.⟧[A-Z][a-z]", True],
        [f"[^{BLANK}]⟧", False],
        [f"{_AFTER_WORD}(?:{any_case(titles)}{dot}|{any_case(before_numbers)}{dot}[0-9])", False],
        [f"{ending}{dot}(?:{opener}|{UPPER}(?!{UPPER}))|{initials}{dot}{opener}", True],
        [f"(?:{ending}|{initials}){dot}", False],  # J. Smith, the U.S. Army
    ]


def clause_ends(conjunctions: str = "") -> list[str]:
    """The best kinds of boundary come first. A cut falls at the end of a match."""
    return [
        f"[;；]{SPACE}*|(?<![0-9])[：:]{SPACE}*| [-–—]{{1,3}} +|——?",
        f", +(?={any_case(conjunctions)} )",
        f", +(?![0-9]{{4}}(?![0-9]))|，{SPACE}*|(?<![0-9]),(?! )",
    ]


def phrase_ends(*best: str) -> list[str]:
    return [*best, "、", "(?<![0-9 ]) +(?![0-9 ])", "[^0-9A-Za-z.,:$-]"]


def _wrappers() -> list[str]:
    """Each has three groups: what stands before a sentence, the sentence, and what follows it."""
    found = [
        f"^([{BLANK}{ORNAMENT}]+)({ANY}*)()$",
        f"^()({ANY}*[^{BLANK}])({SPACE}+)$",
        f"^()({ANY}*[{STOPS}][{CLOSERS}{CLOSE}]{{0,4}})((?: ?[{SPAN}{ORNAMENT}]){{1,20}})$",
        f"^()({ANY}*)({ORNAMENT})$",
    ]
    for opener, closer in map(tuple, _PAIRS):
        inside = f"[^{opener}{closer}]*"
        found.append(f"^({opener})({inside})({closer}?)$")
        if closer != "’":  # which may be an apostrophe
            found.append(f"^()({inside})({closer})$")
    return found


RULES: dict[str, Any] = {
    # Tabs and bars divide the cells of a table, and some controls and escapes break a line.
    # What the group matches is passed over: a path, code or a comment.
    "divider": (
        r"((?:[A-Z]:|\.\.?|\\)\\(?<![^ ]\.\\)[^ \t]*|`[^`]{1,300}`|<!--[\s\S]{0,2000}?-->)"
        r"|[\t\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]+|(?<![^ ])\|(?![^ ])"
        rf"|</?(?:{_BLOCK}){TAG_END}|\\[nrt]"
    ),
    "margin": (
        rf"^{SPACE}*(?:(?:[-*+–—] |#{{1,6}} |[>•◦▪▫‣·●○■□◆★☆①-⑳]|\[[ xX]\] |// "
        r"|[0-9]{1,3}(?:\.[0-9]{1,3}){0,4}(?:[.)] |[、）]|[.．)](?=[^\x00-\x7f０-９]))"
        r"|[一二三四五六七八九十]{1,3}、|(?:[a-zA-Z]|[ivx]{2,4})(?:\) |[、）])"
        r"|(?:[a-z]|[ivx]{2,4})\. "
        rf"|[(（](?:[0-9]{{1,3}}|[a-z一二三四五六七八九十]|[ivx]{{2,4}})[)）]){SPACE}*){{0,8}}"
    ),
    # In chat, Chinese sentences are often parted by nothing but a space.
    "stop": (
        f"[{STOPS}{PHRASE}][{STOPS}]*[{CLOSERS}{CLOSE}]*(?:[{ORNAMENT}]{{1,8}}(?= ))?{SPACE}*"
        f"|(?<={_HAN}{{4}}) (?={_HAN}{{4}}|{PHRASE})|[{CLAUSE_MARKS}] ?(?={_THEN_PHRASE})"
    ),
    # 【A heading】 stands alone, unless the sentence goes on from it.
    "heading": "^【[^【】]{1,20}】 ?(?=[^，。、,.是的和与])",
    "wrappers": _wrappers(),
    "clause_ending": "[,;:，；：、]{1,3}$",
    "unspaced": UNSPACED,
    "inside_word": f"^{WORD_PART}{WORD_PART}$",
    "word_or_character": f"{WORD_PART}+|{UNSPACED}",
    "content": f"[0-9{SLOT}]",
    "final_stop": "[.!?。！？ ]{0,9}$",
    "clause_stop": "(?<=[^.。,，])[.。,，]{1,3}$",
    "question": "[?？]$",
    # A word or phrase three times running, or a single character four times. Numbers may repeat.
    "loops": [
        [f"([{LETTER}{UNSPACED_RANGES}][^0-9]{{1,39}}?)(?:[ ,，、]{{0,2}}\\1){{2,}}", "$1"],
        [f"([{LETTER}{UNSPACED_RANGES}])\\1{{3,}}", "$1"],
    ],
    "control": r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+",
    # A word that follows a slot closely would lose its boundary, and be read as another.
    "word_after_slot": [[f"([{SLOT}])(?=[{LETTER}]{{3}})", "$1 "]],
    "closing_mark": r"(?:>|\*|_|~|\]\([^ ]*\))$",
}

_LINK_THEN_WORD = rf"(?:://|www\.|\.[a-z]+/)[^ ]*⟧[0-9{LETTER}{UNSPACED_RANGES}]"
_SPACES_OUTSIDE = [[f"({OPEN}+) +", " $1"], [f" +({CLOSE}+)", "$1 "], ["  +", " "], ["^ | $", ""]]
_ANY_PART = f"0-9{LETTER}{UNSPACED_RANGES}"
# For two texts that meet at ⟧: whether they need a space, and whether they must lose theirs.
SPACING: dict[str, Any] = {
    "spaced": {
        "apart": f"[{_ANY_PART}\\}}%]⟧[{_ANY_PART}\\{{\\$@(]|{_LINK_THEN_WORD}",
        "together": "(?!)",
        "between_sentences": f"[^{BLANK}]⟧[^{BLANK}]",
        "around_marks": [
            [f"(?<=[0-9{LETTER},.;:!?{CLOSE}])({OPEN})", " $1"],
            [f"({CLOSE})(?={WORD_PART})", "$1 "],
            *_SPACES_OUTSIDE,
            [f"({CLOSE}) (?=[,.;:!?])", "$1"],
        ],
    },
    "unspaced": {
        "apart": f"[0-9{LETTER}\\}}%]⟧[0-9{LETTER}\\{{\\$@(]|{_LINK_THEN_WORD}",
        "together": f"{UNSPACED} *⟧ *{UNSPACED}",
        "between_sentences": f"[!-~]⟧[^{BLANK}]",
        "around_marks": [
            *_SPACES_OUTSIDE,
            [f"(?<={UNSPACED}) (?=[{OPEN}{CLOSE}])|(?<=[{OPEN}{CLOSE}]) (?=[^!-~])", ""],
        ],
    },
}
