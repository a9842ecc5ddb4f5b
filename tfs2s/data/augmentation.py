"""Variants of training pairs that teach a translator to copy, and to bear with sloppy typing."""

import re
from collections.abc import Sequence
from random import Random

from tfs2s.corpus import Pair
from tfs2s.data.inventions import fill, invent_emoji, invent_name, invent_number, invent_symbols
from tfs2s.data.lexicon import learn_lexicon
from tfs2s.languages.scripts import HAN, KANA, UNSPACED
from tfs2s.vocabulary.normalization import SPACE_MARK
from tfs2s.vocabulary.special_ids import SLOTS
from tfs2s.vocabulary.vocabulary import Vocabulary

_NUMBER = re.compile(r"[0-9]+(?:[.,:][0-9]+)*")
_FINAL_STOP = re.compile(r"(?<=\w) ?[.。?？!！]$")
_NUMBERED_SHARE = 0.3  # such pairs are rare, yet only they show the words around a number
_LONGEST_LABEL = 24  # bytes: a sign or a button, which has no stop in either language
# Marks around a word: as most scripts write them, and as Chinese and Japanese do.
_MARKS = (("()", "（）"), ('""', "“”"), ("[]", "[]"), ("[]", "【】"), ("**", "**"), ("__", "__"))


class Augmenter:
    def __init__(self, sample: Sequence[Pair], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._words_by_id = {
            index: (vocabulary.source.id_to_piece(index).lstrip(SPACE_MARK), word)
            for index, word in learn_lexicon(sample, vocabulary).items()
        }
        self._headings = list(self._words_by_id.values())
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
            if pair[0][-1] in ".。" and max(len(side.encode()) for side in pair) <= _LONGEST_LABEL:
                target = _FINAL_STOP.sub("", target)
        return source, target

    def with_spans(self, pair: Pair, random: Random) -> Pair:
        """The pair, or one with numbers, with the same made-up spans or marks on both sides."""
        if random.random() < _NUMBERED_SHARE * min(len(self._numbered) / 100, 1):
            pair = random.choice(self._numbered)
        slots, words = random.sample(SLOTS, len(SLOTS)), self._words(pair)
        kind = random.random()
        if words and kind < 0.18:
            word = random.choice(words)
            return self.vary(_replace_once(pair, word, _marked(word, pair, random, slots)), random)
        if self._headings and kind > 0.97:
            return self.vary(_headed(random.choice(self._headings), pair), random)
        changed = pair
        for number in _shared_numbers(pair)[:3]:
            span = slots.pop() if random.random() < 0.3 else invent_number(random)
            changed = _replace_once(changed, (number, number), (span, span))
        wanted = random.choice((1, 1, 2, 2, 3, 5) if changed == pair else (0, 0, 0, 1))
        for word in random.sample(words, min(wanted, len(words))):
            span = _invent_span(random, slots)
            changed = _replace_once(changed, word, (span, span))
        if random.random() < (0.5 if changed == pair else 0.05):
            changed = _attach(changed, invent_emoji(random), random)
        return self.vary(changed, random)

    def _words(self, pair: Pair) -> list[Pair]:
        """Words of the source, each with its likely counterpart in the target."""
        found = filter(None, map(self._words_by_id.get, self._vocabulary.source.encode(pair[0])))
        return [word for word in found if word[1] in pair[1]]


def _shared_numbers(pair: Pair) -> list[str]:
    in_source = _NUMBER.findall(pair[0])
    return sorted(set(in_source).intersection(_NUMBER.findall(pair[1]))) if in_source else []


def _change_shared_numbers(pair: Pair, random: Random) -> Pair:
    # 1 is left alone, because the words around it are in the singular.
    others = {
        number: random.choice("23456789") + fill(re.sub("[0-9]", "#", number[1:]), random)
        for number in _shared_numbers(pair)
        if number != "1"
    }
    if not others:
        return pair
    source, target = (_NUMBER.sub(lambda m: others.get(m[0], m[0]), side) for side in pair)
    return source, target


def _replace_once(pair: Pair, old: Pair, new: Pair) -> Pair:
    """Put `new` in place of `old` if that stands exactly once on each side, as a whole word."""
    sides = []
    for text, word, span in zip(pair, old, new, strict=True):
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
    kinds = (lambda _: slots.pop(), invent_number, invent_symbols, invent_name, invent_emoji)
    return random.choices(kinds, (50, 15, 14, 18, 3))[0](random)


def _marked(word: Pair, pair: Pair, random: Random, slots: list[str]) -> Pair:
    """Each side's word between a pair of marks, or of slots."""
    if random.random() < 0.4:
        marks = [[slots.pop(), slots.pop()]] * 2
    else:
        forms = random.choice(_MARKS)
        times = random.randint(1, 2) if forms[0] in ("**", "__") else 1
        marks = [[times * mark for mark in forms[_is_wide(side)]] for side in pair]
    return marks[0][0] + word[0] + marks[0][1], marks[1][0] + word[1] + marks[1][1]


def _headed(word: Pair, pair: Pair) -> Pair:
    """The pair after a heading, as in `Note: ...`."""
    source, target = (
        heading.capitalize() + ("：" if _is_wide(side) else ": ") + side
        for heading, side in zip(word, pair, strict=True)
    )
    return source, target


def _is_wide(text: str) -> bool:
    return bool(HAN.search(text) or KANA.search(text))
