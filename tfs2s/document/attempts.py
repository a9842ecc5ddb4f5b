"""Getting a sound output for one sentence that fits the model."""

from itertools import chain

from tfs2s.document.amount_check import AmountCheck
from tfs2s.document.characters import has_letters
from tfs2s.document.checking import Candidate, Judge, hide, tidy
from tfs2s.document.masked import CLOSE, MARKS, OPEN, SPAN, Masked
from tfs2s.document.pairs import Pair, Pairs
from tfs2s.document.results import Flag
from tfs2s.document.rounds import Job
from tfs2s.document.rules import Rules
from tfs2s.document.typography import Typography
from tfs2s.hypotheses import Alignment
from tfs2s.vocabulary.special_ids import SLOTS


class Attempts:
    def __init__(self, source: Rules, target: Rules) -> None:
        self._target = target
        self._amounts = AmountCheck(source, target)
        self._typography = Typography(target)
        self._judge = Judge(self._amounts, self._typography)

    def translate(self, sentence: Masked, allowed: frozenset[Flag]) -> Job[list[Candidate]]:
        """The candidates, best first, with their spans in. `allowed` faults need no retry."""
        if not sentence.spans:
            return self._search(sentence.text, SLOTS, allowed)
        return self._with_spans(sentence, allowed)

    def _search(self, request: str, free: str, allowed: frozenset[Flag]) -> Job[list[Candidate]]:
        (hypotheses,) = yield [(request, False)]
        candidates = [self._judge(request, each) for each in hypotheses]
        if allowed.issuperset(candidates[0].faults):
            return candidates

        retries: dict[str, dict[str, str]] = {request: {}}
        for conversions in self._amounts.conversions(request, list(candidates[0].lost)):
            retries.setdefault(*hide(request, conversions, free))
        answers = yield [(text, True) for text in retries]
        for hidden, hypotheses in zip(retries.values(), answers, strict=True):
            candidates += [self._judge(request, each, hidden) for each in hypotheses]
        # The sort is stable, so among equals the model's own rendering of an amount comes first.
        return sorted(candidates, key=_rank)

    def _with_spans(self, sentence: Masked, allowed: frozenset[Flag]) -> Job[list[Candidate]]:
        pairs = Pairs(sentence.text, self._target)
        marked = sentence.filled(SLOTS)
        request = self._target.rewrite("word_after_slot", pairs.removed(marked))
        candidates = yield from self._search(request, SLOTS[len(sentence.spans) :], allowed)
        if pairs.all:
            candidates = yield from self._with_pairs(candidates, pairs, marked)
        return [self._filled(each, sentence, pairs) for each in candidates]

    def _with_pairs(
        self, candidates: list[Candidate], pairs: Pairs, marked: str
    ) -> Job[list[Candidate]]:
        held = [pairs.held(pair, marked) for pair in pairs.all]
        asked = list(dict.fromkeys([marked, *filter(has_letters, held)]))
        answers = dict(zip(asked, (yield [(text, True) for text in asked]), strict=True))
        # The model's own placing of the marks is the second witness to what each pair holds.
        judged = (self._judge(marked, each) for each in answers[marked])
        witnesses = [
            w for w in judged if not w.faults and pairs.are_sound(w.text, candidates[0].text)
        ]
        phrases = []
        for pair, text in zip(pairs.all, held, strict=True):
            alone = [tidy(each).text for each in answers.get(text, [])] or [text]
            phrases.append(
                [*chain(*map(pairs.forms, alone)), *(pairs.held(pair, w.text) for w in witnesses)]
            )

        placed = []
        for candidate in candidates:
            for pair, forms in zip(pairs.all, phrases, strict=True):
                if wrapped := pairs.wrap(pair, candidate.text, forms):
                    candidate = candidate._replace(text=wrapped)
                    continue
                if witnesses:
                    candidate = witnesses[0]
                    break
                guess = self._guess(pairs, pair, candidate.text, MARKS.sub("", forms[0]))
                candidate = candidate.with_fault(Flag.SPAN_LOST, guess)
            placed.append(candidate)
        return placed

    def _guess(self, pairs: Pairs, pair: Pair, output: str, phrase: str) -> str:
        """Around a part of the phrase, or else with the phrase added: a link needs a label."""
        if text := pairs.wrap(pair, output, pairs.fragments(phrase)):
            return text
        added = pair.opener + phrase + pair.closer
        if pair.parent:
            return output.replace(pair.parent, pair.parent + added)
        return self._typography.append(output, [added])

    def _filled(self, candidate: Candidate, sentence: Masked, pairs: Pairs) -> Candidate:
        spans = dict(zip(SLOTS, sentence.spans, strict=False))
        roles = {pair.opener: OPEN for pair in pairs.all} | {p.closer: CLOSE for p in pairs.all}
        output = Masked(
            MARKS.sub(lambda slot: roles.get(slot[0], SPAN), candidate.text),
            tuple(spans[slot] for slot in MARKS.findall(candidate.text)),
        )
        alignment = candidate.alignment
        if alignment:
            sources = {ord(slot): span.source for slot, span in spans.items()}
            targets = {ord(slot): span.target for slot, span in spans.items()}
            alignment = Alignment(
                [piece.translate(sources) for piece in alignment.source],
                [piece.translate(targets) for piece in alignment.target],
                alignment.weights,
            )
        return candidate._replace(text=self._typography.fill(output), alignment=alignment)


def _rank(candidate: Candidate) -> tuple[bool, int, bool]:
    is_omitted = Flag.OMITTED in candidate.faults
    return Flag.UNTRANSLATED in candidate.faults, len(candidate.faults) - is_omitted, is_omitted
