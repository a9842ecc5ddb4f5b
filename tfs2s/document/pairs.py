"""Putting paired marks back around the words that they held.

A sentence is translated without them, so that its words stay whole. What a pair held is translated
too, and looked for in the sentence's translation. Here every mark is a slot of its own.
"""

from collections.abc import Iterable
from typing import NamedTuple

from tfs2s.document.amounts import fold
from tfs2s.document.masked import MARKS, partners
from tfs2s.document.rules import Rules
from tfs2s.vocabulary.special_ids import SLOTS

_MOST_WORDS = 16


class Pair(NamedTuple):
    opener: str
    closer: str
    parent: str  # the opener of the pair that holds this one, or ""


class Pairs:
    """The pairs of one sentence, each before those that it holds."""

    def __init__(self, text: str, target: Rules) -> None:
        self._target = target
        slots = dict(zip((mark.start() for mark in MARKS.finditer(text)), SLOTS, strict=False))
        places = [(start, end) for start, end in partners(text).items() if start < end]
        self.all = [
            Pair(slots[start], slots[end], max(holders, default=""))
            for start, end in places
            for holders in [[slots[a] for a, b in places if a < start < b]]
        ]
        self.marks = "".join(pair.opener + pair.closer for pair in self.all)

    def removed(self, text: str) -> str:
        return "".join(character for character in text if character not in self.marks)

    def held(self, pair: Pair, text: str) -> str:
        return self.removed(text[text.find(pair.opener) : text.find(pair.closer)]).strip(" ")

    def are_sound(self, output: str, unmarked: str) -> bool:
        """Whether the model kept its words, and each pair around some, nested as in the source."""
        is_whole = len(self.removed(output)) >= self._target["least_marked_length"] * len(unmarked)
        return is_whole and all(
            self.held(pair, output)
            and self._holder(output, output.find(pair.opener)) == pair.parent
            and self._holder(output, output.find(pair.closer)) == pair.opener
            for pair in self.all
        )

    def wrap(self, pair: Pair, output: str, phrases: Iterable[str]) -> str | None:
        """Put the pair around the first phrase that has exactly one possible place."""
        for phrase in phrases:
            if len(places := self._places(pair, output, phrase)) == 1:
                ((start, end),) = places
                return output[:start] + pair.opener + output[start:end] + pair.closer + output[end:]
        return None

    def forms(self, translation: str) -> list[str]:
        """A phrase that was translated alone, as it might stand in a sentence."""
        bare = self._target.pattern("final_stop").sub("", translation)
        return [bare, self._target.pattern("phrase_trim").sub("", bare)]

    def fragments(self, translation: str) -> list[str]:
        """The runs of words in it, the longest first."""
        words = list(self._target.pattern("word_or_character").finditer(translation))[:_MOST_WORDS]
        runs = [translation[a.start() : b.end()] for i, a in enumerate(words) for b in words[i:]]
        return sorted(runs, key=len, reverse=True)

    def _places(self, pair: Pair, output: str, phrase: str) -> list[tuple[int, int]]:
        text, phrase = fold(output), fold(phrase)
        places, start = [], -1
        while phrase and (start := text.find(phrase, start + 1)) >= 0:
            end = start + len(phrase)
            if ending := self._target.pattern("inflection").match(text[end:]):
                end += ending.end()
            edges = (text[max(edge - 1, 0) : edge + 1] for edge in (start, end))
            is_whole = not any(self._target.has("inside_word", edge) for edge in edges)
            if is_whole and self._holder(output, start) == pair.parent:
                places.append((start, end))
        return places

    def _holder(self, text: str, place: int) -> str:
        """The opener of the innermost pair that is open at this place."""
        holders = (
            p.opener for p in self.all if 0 <= text.find(p.opener) < place <= text.find(p.closer)
        )
        return max(holders, key=text.find, default="")
