"""Finding the sentences that a glossary translates whole, and taking them out of the text."""

from collections.abc import Sequence

from tfs2s.document.glossary import Glossary, parted
from tfs2s.document.masked import PHRASE, Masked, Span
from tfs2s.document.rules import COMMON, Rules, pattern
from tfs2s.document.scanning import scan
from tfs2s.document.splitting import sentence_cuts

_LONGEST = 2 * COMMON["longest_entry"]  # with room for other spacing


def as_phrase(text: str, glossary: Glossary, *, is_clause: bool = False) -> Masked | None:
    """The mark that stands for this text, if it is an entry."""
    entry = glossary.phrase(text) if len(text) <= _LONGEST else None
    if not entry or (is_clause and not (entry.stop and COMMON.has("whole_clause", entry.body))):
        return None
    # Where the author wrote no stop at all, the one that was typed keeps sentences apart.
    body, stop = (text, "") if entry.stop or parted(entry.translation)[1] else parted(text)
    return Masked(PHRASE + stop, (Span(body, entry.translation),))


def without_phrases(masked: Masked, rules: Rules, glossary: Glossary) -> Masked:
    """The earliest phrase wins, and then the longest."""
    quoted = (stop.end() for stop in scan(COMMON.pattern("quoted_stop"), masked.text))
    sentences = masked.cut(sorted({*sentence_cuts(masked.text, rules), *quoted}))
    pieces, index = [], 0
    while index < len(sentences):
        piece, index = _from_sentence(sentences, index, glossary)
        pieces.append(piece)
    return Masked.joined(pieces)


def _from_sentence(
    sentences: Sequence[Masked], index: int, glossary: Glossary
) -> tuple[Masked, int]:
    """This sentence and any that its phrase goes on into, and the place of the next."""
    text = sentences[index].text
    clauses = (mark.end() for mark in scan(COMMON.pattern("before_clause"), text))
    for start in (0, *clauses):
        if len(text) - start > _LONGEST:
            continue
        before, run = sentences[index].cut([start])
        found, after = None, index + 1
        while len(run.text) <= _LONGEST:
            parts = _bodies(run)
            for lead, body, tail in parts:
                if phrase := as_phrase(body.source, glossary, is_clause=start > 0):
                    found = Masked.joined([before, lead, phrase, tail]), after
                    break
            goes_on = (glossary.goes_on_from(body.source) for _, body, _ in parts)
            if after == len(sentences) or not any(goes_on):
                break
            run, after = Masked.joined([run, sentences[after]]), after + 1
        if found:
            return found
    return sentences[index], index + 1


def _bodies(run: Masked) -> list[list[Masked]]:
    """Each way to part the text from the quotes, tags and emoji around it."""
    matches = (pattern(rule).search(run.text) for rule in COMMON["phrase_bodies"])
    return [run.cut(span) for span in dict.fromkeys(match.span(2) for match in matches if match)]
