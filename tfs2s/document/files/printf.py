"""Translations of strings that a program will format with %."""

import re

_DIRECTIVE = re.compile(
    r"%(?:[0-9]+\$|\([^()]*\))?[-+#0,]*(?:[0-9]+|\*)?(?:\.(?:[0-9]+|\*))?(?:hh?|ll?|[Lqjzt])?[A-Za-z@%]"
)


def has_directives(text: str) -> bool:
    return _DIRECTIVE.search(text) is not None


def with_literal_percents(translation: str, source: str) -> str:
    """The % that the model wrote for "percent" must not begin a directive."""
    known = {_unnumbered(each) for each in _DIRECTIVE.findall(source)}

    def escaped(match: re.Match[str]) -> str:
        return match[0] if _unnumbered(match[0]) in known else "%%" + match[0][1:].lstrip("%")

    return re.sub(f"{_DIRECTIVE.pattern}|%", escaped, translation)


def in_source_order(translation: str, source: str) -> str:
    """For languages without positional directives, such as Python: it runs, but may mislead."""
    wanted = (each for each in _DIRECTIVE.findall(source) if each != "%%")
    return _DIRECTIVE.sub(lambda m: m[0] if m[0] == "%%" else next(wanted, m[0]), translation)


def _unnumbered(directive: str) -> str:
    return re.sub(r"[0-9]+\$", "", directive)
