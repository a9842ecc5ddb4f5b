"""Judging the model's outputs for one request."""

from collections.abc import Sequence
from typing import NamedTuple

from tfs2s.document.amount_check import AmountCheck, Conversion
from tfs2s.document.amounts import Amount
from tfs2s.document.characters import has_letters
from tfs2s.document.loops import is_looping, without_loops
from tfs2s.document.masked import MARKS
from tfs2s.document.results import Flag
from tfs2s.document.rules import COMMON
from tfs2s.document.typography import Typography
from tfs2s.hypotheses import Alignment, Hypothesis, Status

LOWEST_SCORE = -1e9  # JSON has no infinity


class Candidate(NamedTuple):
    """An output, mended as far as it can be, with the faults that it had."""

    text: str
    score: float
    faults: tuple[Flag, ...]
    alignment: Alignment | None = None
    omission: float = 0.0
    lost: Sequence[Amount] = ()

    def with_fault(self, fault: Flag, text: str) -> Candidate:
        return self._replace(text=text, faults=tuple(dict.fromkeys((*self.faults, fault))))


def tidy(hypothesis: Hypothesis) -> Candidate:
    """The output on one line, with a finite score."""
    text, score, status, alignment, omission = hypothesis
    if not text.isprintable():
        text = COMMON.pattern("control").sub(" ", text)
    faults = (Flag.CAPPED,) if status == Status.OUTPUT_CAPPED else ()
    score = score if score > LOWEST_SCORE else LOWEST_SCORE
    return Candidate(text.strip(" "), score, faults, alignment, omission)


def hide(request: str, conversions: list[Conversion], free: str) -> tuple[str, dict[str, str]]:
    """The request with slots in these places, and what each slot is to be filled with."""
    text, done, hidden = "", 0, {}
    for slot, (start, end, target) in zip(free, conversions, strict=False):
        if start >= done:
            text, done, hidden[slot] = text + request[done:start] + slot, end, target
    return text + request[done:], hidden


class Judge:
    def __init__(self, amounts: AmountCheck, typography: Typography) -> None:
        self._amounts = amounts
        self._typography = typography

    def __call__(
        self, request: str, hypothesis: Hypothesis, hidden: dict[str, str] | None = None
    ) -> Candidate:
        """The candidate holds each slot of the request exactly once, and no other."""
        output = tidy(hypothesis)
        # Filled before the check, since a 万 after a slot changes the number.
        for slot, amount in (hidden or {}).items():
            before, found, after = output.text.partition(slot)
            if found:
                attach = self._typography.attach
                output = output._replace(text=attach(attach(before, amount), after))
        if is_looping(output.text, request):
            output = output.with_fault(Flag.LOOPED, without_loops(output.text))
        if not (has_letters(output.text) or COMMON.has("content", output.text)):
            return Candidate(request, output.score, (Flag.UNTRANSLATED,))
        if not (request.isprintable() and output.text.isprintable()):
            output = self._with_slots(output, MARKS.findall(request))
        if not output.text:
            return Candidate(request, output.score, (Flag.UNTRANSLATED,))
        lost, invented = self._amounts.compare(request, output.text)
        if lost or invented:
            output = output.with_fault(Flag.NUMBERS, output.text)._replace(lost=lost)
        if output.omission > COMMON["omitted_above"]:
            output = output.with_fault(Flag.OMITTED, output.text)
        return output

    def _with_slots(self, output: Candidate, slots: list[str]) -> Candidate:
        """A slot that was made up most likely stands where a lost one belongs."""
        given = MARKS.findall(output.text)
        lost = [slot for slot in slots if slot not in given]
        if not lost and len(given) == len(slots):
            return output
        fault = Flag.SPAN_LOST if lost else Flag.INVENTED
        text, *gaps = MARKS.split(output.text)
        for index, (slot, gap) in enumerate(zip(given, gaps, strict=True)):
            if slot not in slots or slot in given[:index]:
                slot = lost.pop(0) if lost else ""
            text += slot + gap
        words = " ".join(word for word in text.split(" ") if word)
        return output.with_fault(fault, self._typography.append(words, lost))
