"""Variants of training pairs that teach a translator to copy, and to bear with sloppy typing."""

import re
import string
from random import Random

from tfs2s.description import SLOTS
from tfs2s.text.normalization import SPACE_MARK
from tfs2s.text.scripts import UNSPACED
from tfs2s.text.vocabulary import Vocabulary

Pair = tuple[str, str]

_NUMBER = re.compile(r"[0-9]+(?:[.,:][0-9]+)*")
_FINAL_STOP = re.compile(r"(?<=\w) ?[.。?？!！]$")
_EMOJI = [*range(0x1F300, 0x1F650), *range(0x1F680, 0x1F6C6), *range(0x1F910, 0x1F9FF)]
_SYMBOLS = "❤✅⭐✨☀☕⚡❌✈☺"
_NUMBER_FORMS = [
    *("N", "N#", "N#", "N#", "N##", "N##", "N###", "N###", "19##", "20##", "N0", "N00", "N000"),
    *("N####", "N#####", "N######", "N#########", "N##-####"),
    *("#.#", "N#.#", "N.##", "N#.##", "N,###", "N#,###", "N,000", "N:F#", "1#:F#", "N#%", "$N#"),
]
_DIGITS = {"N": "123456789", "F": "012345", "#": string.digits}


class Augmenter:
    def __init__(self, vocabulary: Vocabulary, lexicon: dict[int, str]) -> None:
        self._vocabulary = vocabulary
        self._lexicon = lexicon

    def vary(self, pair: Pair, random: Random) -> Pair:
        """Mostly the pair itself; sometimes with other digits or a sloppier source."""
        if random.random() < 0.6:
            pair = _change_shared_numbers(pair, random)
        source, target = pair
        if random.random() < 0.15:
            source = source.lower()
        if random.random() < 0.12 and source[-1] not in "?？" or random.random() < 0.03:
            source = _FINAL_STOP.sub("", source)
        return source, target

    def with_spans(self, pair: Pair, random: Random) -> Pair:
        """The pair with the same made-up spans on both sides, in place of words or at an end."""
        slots = random.sample(SLOTS, len(SLOTS))
        anchors = self._anchors(pair)
        random.shuffle(anchors)
        wanted = random.choice((1, 1, 1, 1, 2, 2, 3, 5))
        changed = pair
        for anchor in anchors[:wanted]:
            changed = _replace_once(changed, anchor, _invent_span(random, slots))
        while changed == pair or (random.random() < 0.1 and slots):
            changed = _attach(changed, _invent_affix(random, slots), random)
        return self.vary(changed, random)

    def _anchors(self, pair: Pair) -> list[Pair]:
        """Words and numbers of the source, each with its likely counterpart in the target."""
        source, target = pair
        pieces = self._vocabulary.source
        words = [
            (pieces.id_to_piece(index).lstrip(SPACE_MARK), self._lexicon[index])
            for index in pieces.encode(source)
            if index in self._lexicon and self._lexicon[index] in target
        ]
        return words + [(number, number) for number in _shared_numbers(pair)]


def _shared_numbers(pair: Pair) -> list[str]:
    in_source = _NUMBER.findall(pair[0])
    return sorted(set(in_source).intersection(_NUMBER.findall(pair[1]))) if in_source else []


def _change_shared_numbers(pair: Pair, random: Random) -> Pair:
    # 1 is left alone, because the words around it are in the singular.
    others = {
        number: random.choice("23456789") + _fill(re.sub("[0-9]", "#", number[1:]), random)
        for number in _shared_numbers(pair)
        if number != "1"
    }
    if not others:
        return pair
    source, target = (_NUMBER.sub(lambda m: others.get(m[0], m[0]), side) for side in pair)
    return source, target


def _replace_once(pair: Pair, old: Pair, span: str) -> Pair:
    """Put `span` in place of `old` if that stands exactly once on each side, as a whole word."""
    sides = []
    for text, word in zip(pair, old, strict=True):
        before, found, after = text.partition(word)
        if not found or word in after or _continues(before[-1:]) or _continues(after[:1]):
            return pair
        sides.append(before + span + after)
    return sides[0], sides[1]


def _continues(character: str) -> bool:
    return character.isalnum() and not UNSPACED.match(character)


def _attach(pair: Pair, span: str, random: Random) -> Pair:
    source, target = pair
    source_gap = random.choice(("", " ")) if UNSPACED.search(source) or span[0] > "~" else " "
    target_gap = "" if UNSPACED.search(target) else " "
    if random.random() < 0.25:
        return span + source_gap + source, span + target_gap + target
    if random.random() < 0.3:
        source = _FINAL_STOP.sub("", source)
    return source + source_gap + span, target + target_gap + span


def _invent_span(random: Random, slots: list[str]) -> str:
    kind = random.random()
    if kind < 0.45:
        return slots.pop()
    if kind < 0.85:
        return _fill(random.choice(_NUMBER_FORMS), random)
    return _invent_name(random) if kind < 0.96 else _invent_emoji(random)


def _invent_affix(random: Random, slots: list[str]) -> str:
    kind = random.random()
    if kind < 0.45:
        return slots.pop()
    return _invent_emoji(random) if kind < 0.75 else _fill(random.choice(_NUMBER_FORMS), random)


def _invent_emoji(random: Random) -> str:
    return chr(random.choice(_EMOJI)) if random.random() < 0.85 else random.choice(_SYMBOLS)


def _invent_name(random: Random) -> str:
    if random.random() < 0.3:
        code = random.choices(string.ascii_uppercase, k=random.randint(1, 3))
        return "".join(code) + _fill("#" * random.randint(0, 3), random)
    letters = [
        random.choice("aeiouy" if index % 2 else "bcdfghjklmnpqrstvwxz")
        for index in range(random.randint(0, 1), random.randint(4, 7))
    ]
    return "".join(letters).capitalize()


def _fill(form: str, random: Random) -> str:
    return "".join(random.choice(_DIGITS.get(mark, mark)) for mark in form)
