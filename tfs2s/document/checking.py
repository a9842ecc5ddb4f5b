"""Judging the model's outputs for one sentence, and putting its spans back."""

import re
from functools import reduce
from typing import NamedTuple

from tfs2s.document.loops import is_looping, without_loops
from tfs2s.document.numbers import NumberCheck
from tfs2s.document.results import Flag
from tfs2s.document.spans import Masked, Span
from tfs2s.document.typography import Typography
from tfs2s.hypotheses import Alignment, Hypothesis, Status
from tfs2s.vocabulary.special_ids import SLOTS

LOWEST_SCORE = -1e9  # JSON has no infinity
_SLOT = f"[{SLOTS}]"


class Candidate(NamedTuple):
    """An output, mended as far as it can be, with the faults that it had."""

    text: str
    score: float
    faults: tuple[Flag, ...]
    alignment: Alignment | None


def tidy(hypothesis: Hypothesis) -> Candidate:
    """The output on one line, with a finite score."""
    text, score, status, alignment, _ = hypothesis
    if not text.isprintable():
        text = re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", text)
    faults = (Flag.CAPPED,) if status == Status.OUTPUT_CAPPED else ()
    return Candidate(
        text.strip(), score if score > LOWEST_SCORE else LOWEST_SCORE, faults, alignment
    )


class Attempt:
    """A sentence as the model is to see it, and what must come back."""

    def __init__(self, masked: Masked, check: NumberCheck, typography: Typography) -> None:
        self._masked = masked
        self._check = check
        self._typography = typography
        self._slots = dict(zip(SLOTS, masked.spans, strict=False))
        self.request = masked.filled(SLOTS)
        self._numbers = check.notation.find(self.request)
        self._hidden: dict[str, Span] = {}

    def hide_numbers(self) -> str | None:
        """The request with slots for its numbers too, if it has any and there are enough slots."""
        free = SLOTS[len(self._slots) :]
        if not 0 < len(self._numbers) <= len(free):
            return None
        text = self.request
        for slot, (start, end, forms) in reversed(list(zip(free, self._numbers, strict=False))):
            self._hidden[slot] = Span(text[start:end], forms[0])
            text = text[:start] + slot + text[end:]
        return text

    def judge(self, hypothesis: Hypothesis) -> Candidate:
        text, score, faults, alignment = tidy(hypothesis)
        if self._hidden:  # filled before the check, since a 万 after a slot changes the number
            text = self._typography.fill(text, _targets(self._hidden))
        if is_looping(text, self.request):
            text, faults = without_loops(text), (*faults, Flag.LOOPED)
        if not any(map(str.isalnum, text)) and not any(slot in text for slot in self._slots):
            return Candidate(self._masked.target, score, (Flag.UNTRANSLATED,), None)
        lost, invented = self._check.compare(self.request, self._numbers, text)
        if self._slots or not text.isprintable():
            lost += [slot for slot in self._slots if slot not in text]
            invented = sorted(invented + self._surplus_slots(text))
        if lost or invented:
            text = self._mend(text, lost, invented) or self.request
            faults += (Flag.SPAN_LOST if lost else Flag.INVENTED,)
        if self._slots:
            text = self._typography.fill(text, _targets(self._slots))
        if alignment:
            alignment = _with_spans(alignment, self._slots | self._hidden)
        return Candidate(text, score, faults, alignment)

    def _surplus_slots(self, text: str) -> list[tuple[int, int]]:
        return [
            match.span()
            for match in re.finditer(_SLOT, text)
            if match[0] not in self._slots or text.index(match[0]) < match.start()
        ]

    def _mend(self, text: str, lost: list[str], invented: list[tuple[int, int]]) -> str:
        """What was made up most likely stands where something lost belongs."""
        pieces, done = [], 0
        for index, (start, end) in enumerate(invented):
            pieces += [text[done:start], *lost[index : index + 1]]
            done = end
        text = reduce(self._typography.attach, [*pieces, text[done:]])
        return self._typography.append(" ".join(text.split()), lost[len(invented) :])


def _targets(slots: dict[str, Span]) -> dict[str, str]:
    return {slot: span.target for slot, span in slots.items()}


def _with_spans(alignment: Alignment, slots: dict[str, Span]) -> Alignment:
    sources = {ord(slot): span.source for slot, span in slots.items()}
    targets = {ord(slot): span.target for slot, span in slots.items()}
    return Alignment(
        [piece.translate(sources) for piece in alignment.source],
        [piece.translate(targets) for piece in alignment.target],
        alignment.weights,
    )
