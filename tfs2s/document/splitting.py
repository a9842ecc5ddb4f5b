"""Where sentences and clauses end. Both functions return pieces that add up to their text."""

import re
from collections.abc import Iterator

from tfs2s.document.characters import CLOSERS, MARK, STOPS, is_unspaced, is_word_part
from tfs2s.vocabulary.special_ids import SLOTS

_END = rf"(?P<stop>[{STOPS}]++)(?P<close>[{re.escape(CLOSERS)}*_]*+)(?P<marks>{MARK}*+)\s*+"
# In chat, Chinese sentences are often parted by nothing but a space.
_SPACE_AS_STOP = r"(?<=[\u4e00-\u9fff]{4}[ \u3000])(?=[\u4e00-\u9fff]{4})"
_TITLE = (
    r"mr|mrs|ms|dr|prof|st|mt|rev|gen|col|capt|lt|sgt|sen|gov|hon|messrs|mme|mlle|hr|fr|sra"
    r"|vs|cf|e\.g|i\.e|approx|ca|bzw|z\.b|vgl"
)
_BEFORE_NUMBERS = (
    r"nos?|nr|figs?|pp?|vol|ch|sec|art|eq|tel|ext|rm|apt"
    r"|jan|feb|mar|apr|ju[nl]|aug|sept?|oct|nov|dec"
)
_MAY_END_SENTENCES = (
    r"etc|inc|ltd|co|corp|jr|sr|al|ave|blvd|rd|dept|univ|ft|lbs?|oz|min|hrs|usw|ph\.d|\d*[ap]\.m"
)
_OPENING_WORDS = (
    r"(?i:I|you|he|she|it|we|they|the|this|that|there|these|those|my|our|his|her|their|what|who"
    r"|where|when|why|how|but|then|please|do|don|let)\b"
)

# The best kinds of boundary come first. A cut falls at the end of a match.
_CLAUSE_ENDS = (
    r"[;；]\s*|(?<![0-9])[:：]\s*|\s[-–—]+\s+|——?",
    r",\s+(?=(?i:and|but|or|so|yet|because|while|which|although|then)\s)",
    r",\s+(?![0-9]{4}\b)|，\s*|(?<![0-9]),",
)
_PHRASE_ENDS = (
    r"\s(?=(?i:and|but|or|because|while|which|who|that|when|where|if|although|until)\s)"
    r"|(?=但是|可是|所以|因为|因為|然后|然後|而且|并且|如果)|、",
    r"\s(?=(?i:in|on|at|with|for|from|to|as|by)\s)",
    r"(?<![0-9\s])\s+(?![0-9\s])",
    r"(?<![0-9A-Za-z.,:$-])",
)


def split_sentences(text: str) -> list[str]:
    """Capitals count only as a hint, since many people type none."""
    pieces = []
    start = 0
    last = len(text.rstrip(MARK + " "))  # an emoji or link at the very end stays with its sentence
    for end in re.finditer(_END, text):
        if end.end() < last and _ends_sentence(text, start, end):
            cut = end.end()
            if end["marks"] and not text[cut - 1].isspace():
                cut = end.start("marks")  # the span is the first word of the next sentence
            pieces.append(text[start:cut])
            start = cut
    pieces.append(text[start:])
    if text.isascii():
        return pieces
    return [part for piece in pieces for part in re.split(_SPACE_AS_STOP, piece)]


def _ends_sentence(text: str, start: int, end: re.Match[str]) -> bool:
    stop, following = end["stop"], text[end.end()]
    spaced = end.end() > end.end("marks")
    if following in ",，、;；":
        return False
    if end["close"] and (following.islower() or (is_unspaced(following) and "。" not in stop)):
        return False  # "Why?" he asked.
    if stop[-1] in "。｡！？":
        return True
    before = text[max(start, end.start() - 20) : end.start()]
    if stop[-1] == "…" or stop.endswith(".."):
        return spaced and following.isupper()
    if not spaced:
        if stop[-1] in "!?":
            return following.isalpha()
        return (is_unspaced(before[-1:]) and is_unspaced(following)) or bool(
            re.search(r"[a-z]{3}$", before) and re.match("[A-Z][a-z]", text[end.end() :][:2])
        )
    return stop not in ".．" or _is_full_stop(before, text[end.end() : end.end() + 8])


def _is_full_stop(before: str, after: str) -> bool:
    """Whether a dot and a space between these two is more than the end of an abbreviation."""
    word = re.split(r"[^\w.'’]", before)[-1].lower()
    if re.fullmatch(_TITLE, word) or (after[0].isdigit() and re.fullmatch(_BEFORE_NUMBERS, word)):
        return False
    opens = bool(re.match(_OPENING_WORDS, after))
    if re.fullmatch(_MAY_END_SENTENCES, word):
        return opens or after.split()[0].istitle()
    if word != "i" and re.fullmatch(r"(?:[^\W\d]\.)*[^\W\d]", word) and not is_unspaced(word):
        return opens  # J. Smith, the U.S. Army
    return True


def split_clauses(text: str, size: int, limit: int) -> Iterator[str]:
    """Cut at punctuation into pieces of up to `size` bytes, and elsewhere to keep within `limit`.

    No piece has more marks than there are slots.
    """
    start = 0
    while start < len(text):
        # Each step looks at a bounded window, so that the whole takes linear time.
        window = _head(text[start : start + limit], limit)
        is_last = start + len(window) == len(text)
        fitting = len(_head(window, size))
        if is_last and fitting == len(window):
            cut = fitting
        else:
            aim = min(fitting, (len(text) - start) // 2)
            cut = _boundary(window, _CLAUSE_ENDS, aim, fitting)
            cut = cut or _boundary(window, _CLAUSE_ENDS, aim, len(window))
            if not cut and not is_last:
                cut = _boundary(window, _PHRASE_ENDS, aim, fitting)
        cut = cut or len(window)
        yield text[start : start + cut]
        start += cut


def halve(text: str, *, anywhere: bool) -> list[str]:
    """Cut in two at a clause's end or, if allowed, between words; else return the text whole."""
    kinds = _CLAUSE_ENDS + _PHRASE_ENDS if anywhere else _CLAUSE_ENDS
    cut = _boundary(text, kinds, len(text) // 2, len(text))
    return [text[:cut], text[cut:]] if cut else [text]


def _head(text: str, size: int) -> str:
    """The longest start of the text that has at most `size` bytes and a slot for every mark."""
    head = text.encode()[:size].decode(errors="ignore") or text[:1]
    return MARK.join(head.split(MARK)[: len(SLOTS) + 1])


def _boundary(text: str, kinds: tuple[str, ...], aim: int, last: int) -> int:
    """The cut of the best kind that is nearest to `aim` and leaves no scrap, or 0."""
    margin = max(aim // 3, 1)
    last = min(last, len(text) - margin)
    for kind in kinds:
        cuts = [
            cut
            for match in re.finditer(kind, text)
            if margin <= (cut := match.end()) <= last
            and not (is_word_part(text[cut - 1]) and is_word_part(text[cut]))
        ]
        if cuts:
            return min(cuts, key=lambda cut: abs(cut - aim))
    return 0
