"""Finding the spans that must reach the output as they are, and taking them out of the text."""

from collections.abc import Callable

from tfs2s.document.characters import FULL_WIDTH_TO_ASCII
from tfs2s.document.glossary import Glossary
from tfs2s.document.masked import CLOSE, FOREIGN, OPEN, ORNAMENT, SPAN, Masked, Span
from tfs2s.document.phrases import without_phrases
from tfs2s.document.rules import COMMON, Rules, pattern
from tfs2s.document.scanning import scan

_DEEPEST_SEARCH = 8  # how many unclosed marks a closing one looks past


def protect(text: str, rules: Rules, glossary: Glossary | None) -> Masked:
    """Take out markup, links and emoji, then glossary entries, then codes and foreign words."""
    masked = _without_literals(text)
    if "&" in masked.text:
        masked = _replace(masked, rules, "entity", _decoded)
    if glossary:
        masked = without_phrases(masked, rules, glossary)
        terms = list(glossary.find(masked.text))
        targets = (target for _, _, target in terms)
        places = (term[:2] for term in terms)
        masked = masked.replace(places, lambda term: _one(SPAN, term, next(targets)))
    if not text.isascii():
        masked = _replace(masked, rules, "full_width", _narrowed)
    masked = _replace(masked, rules, "code", lambda code: _one(SPAN, code))
    return _replace(masked, rules, "foreign_run", lambda words: _one(FOREIGN, words))


def _replace(masked: Masked, rules: Rules, name: str, by: Callable[[Masked], Masked]) -> Masked:
    places = [match.span() for match in scan(rules.pattern(name), masked.text)]
    return masked.replace(places, by) if places else masked


def _one(mark: str, found: Masked, target: str | None = None) -> Masked:
    return Masked(mark, (Span(found.source, target or found.target),))


def _without_literals(text: str) -> Masked:
    gaps, literals, done = [], [], 0
    for match in scan(COMMON.pattern("literal"), text):
        gaps.append(text[done : match.start()])
        literals.append(match[0])
        done = match.end()
    marked = "".join(gap + mark for gap, mark in zip(gaps, _marks(literals), strict=True))
    return Masked(marked + text[done:], tuple(Span(each, each) for each in literals))


def _marks(literals: list[str]) -> list[str]:
    """Each literal's role. A mark that finds no partner, or would cross a pair, is an ornament."""
    marks: list[str] = []
    opened: list[tuple[str, int]] = []
    for literal in literals:
        role, name = _role(literal)
        nearest = [each for each, _ in reversed(opened[-_DEEPEST_SEARCH:])]
        if CLOSE in role and name in nearest:
            depth = len(opened) - 1 - nearest.index(name)
            marks[opened[depth][1]], role = OPEN, CLOSE
            del opened[depth:]
        elif OPEN in role or CLOSE in role:
            if OPEN in role:
                opened.append((name, len(marks)))
            role = ORNAMENT
        marks.append(role)
    return marks


def _role(literal: str) -> tuple[str, str]:
    for rule, role in COMMON["roles"]:
        if match := pattern(rule).search(literal):
            return role, "".join(match.groups("")).lower()
    return SPAN, ""


def _decoded(entity: Masked) -> Masked:
    """The model must see the apostrophe of don&#39;t, but &lt; has to stay as it is."""
    name = entity.text[1:-1]
    if name[0] != "#":
        code = COMMON["entities"].get(name, 0)
    else:
        code = int(name[2:], 16) if name[1] in "xX" else int(name[1:])
    is_readable = code < 0x10000 and COMMON.has("readable", chr(code))
    return Masked(chr(code)) if is_readable else _one(SPAN, entity)


def _narrowed(wide: Masked) -> Masked:
    return Masked(wide.text.translate(FULL_WIDTH_TO_ASCII))
