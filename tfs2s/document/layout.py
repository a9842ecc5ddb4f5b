"""Taking a line apart into sentences and the layout around them."""

from collections.abc import Iterator

from tfs2s.document.characters import has_letters
from tfs2s.document.glossary import Glossary
from tfs2s.document.masked import CLOSE, FOREIGN, OPEN, PHRASE, SPAN, Masked, Span, partners
from tfs2s.document.phrases import as_phrase
from tfs2s.document.protection import protect
from tfs2s.document.rules import COMMON, Rules, pattern
from tfs2s.document.scanning import scan
from tfs2s.document.splitting import sentence_cuts

_MOST_WRAPPERS = 16


def parse(line: str, rules: Rules, glossary: Glossary | None) -> Iterator[list[Masked] | str]:
    """Yield runs of sentences, and the layout between them, which is to be copied."""
    # An entry may itself hold what passes for layout, as "3. Mai" does.
    if glossary and (phrase := as_phrase(line.strip(), glossary)):
        yield from (line[: len(line) - len(line.lstrip())], [phrase], line[len(line.rstrip()) :])
        return
    done = 0
    for divider in scan(COMMON.pattern("divider"), line):
        if divider[1] is None:
            yield from _cell(line[done : divider.start()], rules, glossary)
            yield divider[0]
            done = divider.end()
    yield from _cell(line[done:], rules, glossary)


def _cell(cell: str, rules: Rules, glossary: Glossary | None) -> Iterator[list[Masked] | str]:
    margin = COMMON.pattern("margin").match(cell)
    assert margin
    body = cell[margin.end() :].rstrip()
    yield margin[0]
    if body:
        masked = protect(body, rules, glossary)
        if has_letters(masked.text) or PHRASE in masked.text:
            yield masked.cut(sentence_cuts(masked.text, rules))
        else:  # to the letter, with its entities and full-width forms
            target = body if masked.source == masked.target else masked.target
            yield [Masked(FOREIGN if FOREIGN in masked.text else SPAN, (Span(body, target),))]
    yield cell[margin.end() + len(body) :]


def unwrap(sentence: Masked) -> list[Masked]:
    """Part a sentence from what surrounds it: models drop quotes, and take any slot for a noun."""
    start, end = 0, len(sentence.text)
    for _ in range(_MOST_WRAPPERS):
        before, after = _wrapper(sentence.text[start:end])
        if not before and not after:
            break
        start, end = start + before, end - after
    return sentence.cut((start, end))


def _wrapper(text: str) -> tuple[int, int]:
    if text[0] == OPEN or text[-1] == CLOSE:
        ends = partners(text)
        if text[0] == OPEN and ends[0] in (-1, len(text) - 1):
            return 1, 0
        if text[-1] == CLOSE and ends[len(text) - 1] < 0:
            return 0, 1
    for rule in COMMON["wrappers"]:
        if match := pattern(rule).search(text):
            return len(match[1]), len(match[3])
    return 0, 0
