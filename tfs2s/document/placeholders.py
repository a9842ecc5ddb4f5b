"""Placeholders that are filled in order, such as %s and {}.

They are numbered before a text is translated. If they come out in order the numbers are dropped
again; otherwise they stay, and each argument still finds its place.
"""

from typing import Any

from tfs2s.document.results import Part, text_of
from tfs2s.document.rules import COMMON, pattern
from tfs2s.document.scanning import scan

Style = dict[str, Any]


def number(text: str) -> tuple[str, list[Style]]:
    """The text with numbers, and the styles of placeholder that were given them."""
    styles = []
    for style in COMMON["placeholders"]:
        if text.count(style["sign"]) < 2 or pattern(style["numbered"]).search(text):
            continue
        literals = scan(COMMON.pattern("literal"), text)
        places = [each.start() + 1 for each in literals if pattern(style["plain"]).search(each[0])]
        if len(places) > 1:
            styles.append(style)
            ends = [*places[1:], len(text)]
            text = text[: places[0]] + "".join(
                f"{index}{style['after']}{text[start:end]}"
                for index, (start, end) in enumerate(zip(places, ends, strict=True), style["first"])
            )
    return text, styles


def restore(parts: list[Part], style: Style) -> list[Part]:
    numbered = pattern(style["numbered"])

    def plain(text: str) -> str:
        return numbered.sub(style["sign"], text)

    def is_in_order(text: str) -> bool:
        numbers = [int(each) for each in numbered.findall(text)]
        return numbers == sorted(numbers)

    whole = "".join(map(text_of, parts))
    stay = not is_in_order(whole)
    restored: list[Part] = []
    for part in parts:
        if isinstance(part, str):
            restored.append(part if stay else plain(part))
            continue
        part = part._replace(source=plain(part.source))
        if not stay:  # an alternative in another order could not be mixed with the rest
            kept = tuple(each for each in part.alternatives if is_in_order(each.text))
            part = part._replace(alternatives=kept).rewritten(plain)
        restored.append(part)
    return restored
