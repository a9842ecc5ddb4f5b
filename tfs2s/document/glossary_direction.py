"""Which way round a glossary runs, for each of the models that it is given to."""

from collections.abc import Sequence
from itertools import islice

from tfs2s.document.glossary import Glossary
from tfs2s.document.rules import Rules, language_of
from tfs2s.errors import InputError
from tfs2s.storage.description import Description

Direction = tuple[str, str]

_SAMPLE = 1000  # entries that are enough to tell the scripts


def for_each(
    glossary: Glossary, models: Sequence[Description], origin: str
) -> list[Glossary | None]:
    """The glossary in each model's direction, or None for a model of other languages.

    Args:
        glossary: Its `languages` decide. Without them, its scripts may.
        models: Those that are exported together.
        origin: The glossary's name, for messages.
    """
    directions = [_direction(each.source_language, each.target_language) for each in models]
    own = _direction(*glossary.languages)
    first = directions[0]
    if not all(own) and set(directions) <= {first, first[::-1]}:
        own = _by_script(glossary, first) or own
    if len(set(directions)) == 1 and not (all(own) and all(first)):
        return [glossary] * len(models)
    if not all(own):
        raise InputError(
            f"{origin} does not say which way it runs, and the models run several ways: start it "
            "with a header that names the language of each column, such as English and German"
        )
    if own not in directions and own[::-1] not in directions:
        raise InputError(
            f"{origin} has the languages {' and '.join(own)} in its header, and no model "
            "translates between them"
        )
    back = glossary.reversed() if own[::-1] in directions else None
    return [{own[::-1]: back, own: glossary}.get(direction) for direction in directions]


def _direction(source: str, target: str) -> Direction:
    return language_of(source), language_of(target)


def _by_script(glossary: Glossary, pair: Direction) -> Direction | None:
    """The way round in which far less of the text is in a foreign script, if there is one."""
    sides = [
        " \n".join(side) for side in zip(*islice(glossary.entries.items(), _SAMPLE), strict=True)
    ]

    def foreign(direction: Direction) -> float:
        return sum(
            1 - len(Rules(language).pattern("foreign_run").sub("", text)) / len(text)
            for language, text in zip(direction, sides, strict=True)
        )

    best, other = sorted((pair, pair[::-1]), key=foreign)
    return best if all(pair) and foreign(best) < foreign(other) / 4 else None
