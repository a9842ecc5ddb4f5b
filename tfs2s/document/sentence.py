"""Translating one sentence: whole if that works, and else in parts."""

from collections.abc import Iterable, Sequence
from math import ceil

from tfs2s.document.attempts import Attempts
from tfs2s.document.characters import has_letters
from tfs2s.document.checking import Candidate
from tfs2s.document.layout import unwrap
from tfs2s.document.masked import FOREIGN, PHRASE, SPAN, Masked, Span
from tfs2s.document.results import Alternative, Flag, Part, Sentence, text_of
from tfs2s.document.rounds import Job, together
from tfs2s.document.rules import Rules
from tfs2s.document.splitting import clause_cuts, cuts_at_lone_marks, middle_cut
from tfs2s.document.typography import Typography
from tfs2s.document.wording import Wording
from tfs2s.options import SearchOptions
from tfs2s.storage.description import Description
from tfs2s.vocabulary.special_ids import SLOTS

_BREAKDOWNS = frozenset({Flag.CAPPED, Flag.LOOPED, Flag.UNTRANSLATED})
_NO_FAULTS: frozenset[Flag] = frozenset()
_BEARABLE = frozenset({Flag.COPIED, Flag.SPLIT, Flag.OMITTED})


class SentenceTranslator:
    def __init__(self, description: Description, source: Rules, target: Rules) -> None:
        self._rules = source
        self._wording = Wording(source)
        self._typography = Typography(target)
        self._attempts = Attempts(source, target)
        self._size, self._limit = (
            min(ceil(description.familiar_source_bytes * source[cut]), description.max_source_bytes)
            for cut in ("clause_cut", "word_cut")
        )

    def translate_all(self, sentences: Iterable[Masked], options: SearchOptions) -> Job[list[Part]]:
        """Sentences that follow one another, spaced as the target language spaces them."""
        return self._joined((yield from together(self._wrapped(s, options) for s in sentences)))

    def translate(self, sentence: Masked, options: SearchOptions) -> Job[list[Part]]:
        """A sentence with nothing around it."""
        text = sentence.text
        if PHRASE in text and not has_letters(text):
            return [
                Sentence(sentence.source, self._typography.phrase(sentence), 0.0, (Flag.COPIED,))
            ]
        if self._wording.is_foreign(sentence.source):
            return [Sentence(sentence.source, sentence.source, 0.0, (Flag.FOREIGN,))]
        cuts = cuts_at_lone_marks(text) if sentence.spans else []
        if not cuts and (len(text.encode()) > self._size or len(sentence.spans) > len(SLOTS)):
            cuts = list(clause_cuts(text, self._rules, self._size, self._limit))
        if cuts:
            return (yield from self._in_clauses(sentence.cut(cuts), options))

        # A cap that the caller chose is no accident, and another try would meet it too.
        allowed = frozenset({Flag.CAPPED}) if options.max_length else _NO_FAULTS
        request = Masked(self._wording.unshouted(text), sentence.spans)
        candidates = yield from self._attempts.translate(request, allowed)
        if faults := candidates[0].faults and set(candidates[0].faults) - allowed - _BEARABLE:
            broke_down = not _BREAKDOWNS.isdisjoint(faults)
            if cut := middle_cut(text, self._rules, anywhere=broke_down):
                halves = yield from self._in_clauses(sentence.cut([cut]), options)
                flags = (flag for p in halves if isinstance(p, Sentence) for flag in p.flags)
                if broke_down or _BEARABLE.issuperset(flags):
                    return halves
        return [result(sentence.source, candidates, options.n_best)]

    def _wrapped(self, sentence: Masked, options: SearchOptions) -> Job[list[Part]]:
        sentence = _trimmed(sentence)
        if not has_letters(sentence.text) and PHRASE not in sentence.text:
            flag = Flag.FOREIGN if FOREIGN in sentence.text else Flag.COPIED
            return [Sentence(sentence.source, sentence.target, 0.0, (flag,))]
        before, core, after = unwrap(sentence)
        if core.spans:
            compounds = self._rules.pattern("compound").finditer(core.text)
            core = core.replace([each.span() for each in compounds], self._compound)
        parts = [
            self._typography.wrapping(before, opening=True),
            *(yield from self.translate(core, options)),
            self._typography.wrapping(after, opening=False),
        ]
        return [part for part in parts if part]

    def _compound(self, spans: Masked) -> Masked:
        first, rest = spans.cut([1])
        target = self._typography.wrapping(first, opening=True)
        target += self._typography.wrapping(rest, opening=False) if not first.spans else rest.target
        return Masked(SPAN, (Span(spans.source, target),))

    def _in_clauses(self, clauses: list[Masked], options: SearchOptions) -> Job[list[Part]]:
        clauses = [clause for clause in map(_trimmed, clauses) if clause.text]
        bodies = [
            Masked(self._rules.pattern("clause_ending").sub("", text) or text, spans)
            for text, spans in clauses[:-1]
        ] + clauses[-1:]
        translated = yield from together(self._wrapped(body, options) for body in bodies)
        for index, parts in enumerate(translated):
            places = [place for place, part in enumerate(parts) if isinstance(part, Sentence)]
            written = ending = clauses[index].text[len(bodies[index].text) :]
            for place in places:
                part = parts[place]
                assert isinstance(part, Sentence)
                is_translated = {Flag.COPIED, Flag.FOREIGN}.isdisjoint(part.flags)
                if is_translated and index and place == places[0]:
                    part = part.rewritten(self._typography.continuing)
                if is_translated and index < len(clauses) - 1 and place == places[-1]:
                    part = part.rewritten(self._typography.unfinished)
                    ending = "" if self._rules.has("question", part.text) else ending
                parts[place] = part._replace(flags=tuple(dict.fromkeys((Flag.SPLIT, *part.flags))))
            parts[-1] = _ended(
                parts[-1], written, self._typography.punctuation(ending, opening=False)
            )
        return self._joined(translated)

    def _joined(self, groups: list[list[Part]]) -> list[Part]:
        joined: list[Part] = []
        left = ""
        for parts in groups:
            if space := self._typography.space_between(left, text_of(parts[0])):
                joined.append(space)
            joined += parts
            # A closing tag says nothing of how the words before it end.
            last = text_of(parts[-1])
            is_tag = len(parts) > 1 and self._rules.has("closing_mark", last)
            left = text_of(parts[-2]) if is_tag else last
        return joined


def _ended(part: Part, source: str, text: str) -> Part:
    if isinstance(part, str):
        return part + text
    return part._replace(source=part.source + source).rewritten(lambda output: output + text)


def _trimmed(masked: Masked) -> Masked:
    return masked._replace(text=masked.text.strip())


def result(source: str, candidates: Sequence[Candidate], n_best: int) -> Sentence:
    """The first candidate, with those that have no further faults as its alternatives."""
    best = candidates[0]
    scores: dict[str, float] = {}
    if n_best > 1:
        for other in (best, *sorted(candidates, key=lambda each: -each.score)):
            if set(other.faults) <= {*best.faults, Flag.CAPPED} and other.score <= best.score:
                scores.setdefault(other.text, other.score)
    alternatives = tuple(map(Alternative._make, scores.items()))[:n_best] if scores else ()
    return Sentence(
        source, best.text, best.score, best.faults, alternatives, best.alignment, best.omission
    )
