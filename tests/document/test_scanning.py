import random

import pytest

from tfs2s.document.rules import Rules
from tfs2s.document.scanning import scan

PIECES = [
    "word ",
    "Stop. ",
    "好。",
    "<b>",
    "\t",
    "A100 ",
    "https://a.example/",
    "{x}",
    "&amp;",
    "`",
]


@pytest.mark.parametrize("name", ["divider", "literal", "entity", "code", "stop", "foreign_run"])
def test_windows_find_what_one_search_finds(name):
    draw, pattern = random.Random(0), Rules("zh").pattern(name)
    pieces = [*PIECES, "<!--" + "a " * 990 + "-->", "." * 5000, "好" * 9000, "a" * 5000]
    text = "".join(draw.choices(pieces, [40] * len(PIECES) + [1] * 4, k=2000))
    spans = [match.span() for match in scan(pattern, text)]
    assert spans and spans == [match.span() for match in pattern.finditer(text)]
