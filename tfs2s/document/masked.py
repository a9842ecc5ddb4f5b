"""A text whose spans have been taken out."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from tfs2s.vocabulary.special_ids import SLOTS

# Until a sentence is sent, and each span is given a slot of its own, its mark tells its role.
SPAN = SLOTS[0]  # stands where a word could
OPEN, CLOSE = SLOTS[1], SLOTS[2]  # hold words between them, and always nest
ORNAMENT = SLOTS[3]  # an emoji or a lone tag, which needs no place in a sentence's grammar
FOREIGN = SLOTS[4]  # words in another script
PHRASE = SLOTS[5]  # whole sentences that the glossary translates
MARKS = re.compile(f"[{SLOTS}]")


class Span(NamedTuple):
    source: str
    target: str


class Masked(NamedTuple):
    text: str
    spans: tuple[Span, ...] = ()

    @property
    def source(self) -> str:
        return self.filled(span.source for span in self.spans) if self.spans else self.text

    @property
    def target(self) -> str:
        return self.filled(span.target for span in self.spans) if self.spans else self.text

    def filled(self, fills: Iterable[str]) -> str:
        remaining = iter(fills)
        return MARKS.sub(lambda _: next(remaining), self.text)

    def cut(self, places: Iterable[int]) -> list[Masked]:
        edges = [0, *places, len(self.text)]
        spans = iter(self.spans)
        pieces = (self.text[start:end] for start, end in pairwise(edges))
        return [Masked(piece, tuple(islice(spans, len(MARKS.findall(piece))))) for piece in pieces]

    def replace(
        self,
        places: Iterable[tuple[int, int]],
        replacement: Callable[[Masked], Masked],
    ) -> Masked:
        """Put something else in each place. What was there, marks included, is passed on."""
        pieces = self.cut(edge for place in places for edge in place)
        pieces[1::2] = map(replacement, pieces[1::2])
        return Masked.joined(pieces)

    @staticmethod
    def joined(pieces: Sequence[Masked]) -> Masked:
        spans = tuple(span for piece in pieces for span in piece.spans)
        return Masked("".join(piece.text for piece in pieces), spans)


def partners(text: str) -> dict[int, int]:
    """Where the other end of each paired mark is, or -1 if it lies outside the text."""
    found: dict[int, int] = {}
    opened: list[int] = []
    for match in re.finditer(f"[{OPEN}{CLOSE}]", text):
        place = match.start()
        found[place] = -1
        if match[0] == OPEN:
            opened.append(place)
        elif opened:
            found[place] = opened.pop()
            found[found[place]] = place
    return found
