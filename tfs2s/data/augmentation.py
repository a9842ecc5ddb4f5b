"""Variants of training pairs that teach a translator to copy, and to bear with sloppy typing."""

import re
import string
from collections.abc import Sequence
from random import Random

from tfs2s.corpus import Pair
from tfs2s.data.lexicon import learn_lexicon
from tfs2s.description import SLOTS
from tfs2s.text.normalization import SPACE_MARK
from tfs2s.text.scripts import UNSPACED
from tfs2s.text.vocabulary import Vocabulary

_NUMBER = re.compile(r"[0-9]+(?:[.,:][0-9]+)*")
_FINAL_STOP = re.compile(r"(?<=\w) ?[.。?？!！]$")
_EMOJI = [*range(0x1F300, 0x1F650), *range(0x1F680, 0x1F6C6), *range(0x1F910, 0x1F9FF)]
_SYMBOLS = "❤✅⭐✨☀☕⚡❌✈☺"
# N is a digit from 1, F a digit up to 5, and # any digit.
_NUMBER_FORMS = """
    N N# N# N## N## N### N### 1### 19## 20## N0 N00 N000 N#000 N#### N##### N###### N#########
    #.# N#.# N.## N#.## N##.## #.#### N,### N#,### N##,### N,###,### N,000 N#,000 N00,000 N,#00,000
    N:F# 1#:F# N#% N.#% $N# $N#.## N##-#### N-N##-###-####
""".split()  # noqa: SIM905
_NUMBERED_SHARE = 0.3  # such pairs are rare, yet only they show the words around a number
_DIGITS = {"N": "123456789", "F": "012345", "#": string.digits}


class Augmenter:
    def __init__(self, sample: Sequence[Pair], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._lexicon = learn_lexicon(sample, vocabulary)
        self._numbered = [pair for pair in sample if _shared_numbers(pair)]

    def vary(self, pair: Pair, random: Random) -> Pair:
        """Mostly the pair itself; sometimes with other digits or a sloppier source."""
        if random.random() < 0.6:
            pair = _change_shared_numbers(pair, random)
        source, target = pair
        if random.random() < 0.15:
            source = source.lower()
        if random.random() < (0.05 if source[-1] in "?？" else 0.15):
            source = _FINAL_STOP.sub("", source)
        return source, target

    def with_spans(self, pair: Pair, random: Random) -> Pair:
        """The pair, or one with numbers, with the same made-up spans on both sides."""
        if random.random() < _NUMBERED_SHARE * min(len(self._numbered) / 100, 1):
            pair = random.choice(self._numbered)
        slots, words = random.sample(SLOTS, len(SLOTS)), self._words(pair)
        changed = pair
        for number in _shared_numbers(pair)[:3]:
            span = slots.pop() if random.random() < 0.3 else _invent_number(random)
            changed = _replace_once(changed, (number, number), span)
        wanted = random.choice((1, 1, 2, 2, 3, 5) if changed == pair else (0, 0, 0, 1))
        for word in random.sample(words, min(wanted, len(words))):
            changed = _replace_once(changed, word, _invent_span(random, slots))
        if random.random() < (0.5 if changed == pair else 0.05):
            changed = _attach(changed, _invent_emoji(random), random)
        return self.vary(changed, random)

    def _words(self, pair: Pair) -> list[Pair]:
        """Words of the source, each with its likely counterpart in the target."""
        source, target = pair
        pieces = self._vocabulary.source
        return [
            (pieces.id_to_piece(index).lstrip(SPACE_MARK), self._lexicon[index])
            for index in pieces.encode(source)
            if index in self._lexicon and self._lexicon[index] in target
        ]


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


def _attach(pair: Pair, emoji: str, random: Random) -> Pair:
    source, target = pair
    source_gap, target_gap = random.choice(("", " ")), "" if UNSPACED.search(target) else " "
    if random.random() < 0.25:
        return emoji + source_gap + source, emoji + target_gap + target
    if random.random() < 0.3:
        source = _FINAL_STOP.sub("", source)
    return source + source_gap + emoji, target + target_gap + emoji


def _invent_span(random: Random, slots: list[str]) -> str:
    kind = random.random()
    if kind < 0.6:
        return slots.pop()
    if kind < 0.8:
        return _invent_number(random)
    return _invent_name(random) if kind < 0.96 else _invent_emoji(random)


def _invent_number(random: Random) -> str:
    return _fill(random.choice(_NUMBER_FORMS), random)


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
