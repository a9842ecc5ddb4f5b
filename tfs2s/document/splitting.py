"""Where sentences and clauses end."""

from collections.abc import Iterator

from tfs2s.document.masked import MARKS, OPEN, partners
from tfs2s.document.rules import Rules, pattern
from tfs2s.document.scanning import scan
from tfs2s.vocabulary.special_ids import SLOTS

_BEFORE, _AFTER = 24, 12  # the characters that a rule sees on each side of a stop


def sentence_cuts(text: str, rules: Rules) -> list[int]:
    heading = rules.pattern("heading").match(text)
    cuts = [heading.end()] if heading else []
    for stop in scan(rules.pattern("stop"), text, cuts[0] if cuts else 0):
        start, end = stop.span()
        if end < len(text):
            before = text[max(cuts[-1] if cuts else 0, start - _BEFORE) : start]
            window = f"{before}⟦{text[start:end][-_BEFORE:]}⟧{text[end : end + _AFTER]}"
            verdicts = (cut for rule, cut in rules["sentence_ends"] if pattern(rule).search(window))
            if next(verdicts, True):
                cuts.append(end)
    return cuts


def cuts_at_lone_marks(text: str) -> list[int]:
    """A pair that reaches beyond this text stays in order only if it is kept from the model."""
    lone = (place for place, partner in partners(text).items() if partner < 0)
    cuts = {place if text[place] == OPEN else place + 1 for place in lone}
    return sorted(cuts - {0, len(text)})


def clause_cuts(text: str, rules: Rules, size: int, limit: int) -> Iterator[int]:
    """Cut at punctuation into pieces of up to `size` bytes, and elsewhere to keep within `limit`.

    No piece has more marks than there are slots.
    """
    start = 0
    while True:
        # Each step looks at a bounded window, so that the whole takes linear time.
        window = _head(text[start : start + limit], limit)
        is_last = start + len(window) == len(text)
        fitting = len(_head(window, size))
        if is_last and fitting == len(window):
            return
        aim = min(fitting, (len(text) - start) // 2)
        cut = _boundary(window, rules, rules["clause_ends"], aim, fitting)
        cut = cut or _boundary(window, rules, rules["clause_ends"], aim, len(window))
        if not cut and is_last:
            return
        cut = cut or _boundary(window, rules, rules["phrase_ends"], aim, fitting)
        start += cut or len(window)
        yield start


def middle_cut(text: str, rules: Rules, *, anywhere: bool) -> int:
    """At a clause's end or, if allowed, between words; or 0."""
    kinds = rules["clause_ends"] + (rules["phrase_ends"] if anywhere else [])
    return _boundary(text, rules, kinds, len(text) // 2, len(text))


def _head(text: str, size: int) -> str:
    """The longest start of the text that has at most `size` bytes and a slot for every mark."""
    head = text.encode()[:size].decode(errors="ignore") or text[:1]
    marks = [mark.start() for mark in MARKS.finditer(head)]
    return head[: marks[len(SLOTS)]] if len(marks) > len(SLOTS) else head


def _boundary(text: str, rules: Rules, kinds: list[str], aim: int, last: int) -> int:
    """The best kind of cut that is nearest to `aim`, parts no pair and leaves no scrap, or 0."""
    margin = max(aim // 3, 1)
    last = min(last, len(text) - margin)
    pairs = partners(text).items()
    for kind in kinds:
        cuts = [
            cut
            for match in pattern(kind).finditer(text)
            if margin <= (cut := match.end()) <= last
            and not rules.has("inside_word", text[cut - 1 : cut + 1])
            and not any(start < cut <= end for start, end in pairs)
        ]
        if cuts:
            return min(cuts, key=lambda cut: abs(cut - aim))
    return 0
