"""Translating one sentence, with as many tries as it needs."""

from collections.abc import Sequence
from math import ceil

from tfs2s.document.characters import has_letters, primary_language
from tfs2s.document.checking import Attempt, Candidate
from tfs2s.document.numbers import NumberCheck
from tfs2s.document.results import Alternative, Flag, Part, Sentence
from tfs2s.document.rounds import Job, together
from tfs2s.document.spans import Masked
from tfs2s.document.splitting import halve, split_clauses
from tfs2s.document.typography import Typography
from tfs2s.options import SearchOptions
from tfs2s.storage.description import Description
from tfs2s.vocabulary.special_ids import SLOTS

# The multiples of the familiar length above which a sentence is cut at a comma, or between words.
# Chinese clauses stand alone so well that cutting early drops less content and costs nothing.
_CLAUSE_CUT, _CHINESE_CLAUSE_CUT, _WORD_CUT = 1.0, 0.4, 1.5
_BREAKDOWNS = frozenset({Flag.CAPPED, Flag.LOOPED, Flag.UNTRANSLATED})


class SentenceTranslator:
    def __init__(self, description: Description, typography: Typography) -> None:
        self._typography = typography
        languages = [
            primary_language(tag)
            for tag in (description.source_language, description.target_language)
        ]
        self._check = NumberCheck(*languages)
        clause_cut = _CHINESE_CLAUSE_CUT if "zh" in languages else _CLAUSE_CUT
        self._size, self._limit = (
            min(ceil(description.familiar_source_bytes * cut), description.max_source_bytes)
            for cut in (clause_cut, _WORD_CUT)
        )

    def translate(self, sentence: Masked, options: SearchOptions) -> Job[list[Part]]:
        if len(sentence.text.encode()) > self._size or len(sentence.spans) > len(SLOTS):
            clauses = list(split_clauses(sentence.text, self._size, self._limit))
            if len(clauses) > 1:
                return self._in_clauses(sentence.divide(clauses), options)
        return self._whole(sentence, options)

    def _whole(self, sentence: Masked, options: SearchOptions) -> Job[list[Part]]:
        if not has_letters(sentence.text):
            return [Sentence(sentence.source, sentence.target, 0.0, (Flag.COPIED,))]
        attempt = Attempt(sentence, self._check, self._typography)
        (hypotheses,) = yield [attempt.request]
        candidates = [attempt.judge(hypothesis) for hypothesis in hypotheses]
        # A cap that the caller chose is no accident, and another try would meet it too.
        allowed = {Flag.CAPPED} if options.max_length else set()
        if allowed.issuperset(candidates[0].faults):
            return [result(sentence.source, candidates, options.n_best)]

        answers = yield [text for text in (attempt.request, attempt.hide_numbers()) if text]
        candidates += [attempt.judge(each) for hypotheses in answers for each in hypotheses]
        candidates.sort(key=_rank)
        if faults := set(candidates[0].faults) - allowed:
            halves = halve(sentence.text, anywhere=not _BREAKDOWNS.isdisjoint(faults))
            if len(halves) > 1:
                return (yield from self._in_clauses(sentence.divide(halves), options))
        return [result(sentence.source, candidates, options.n_best)]

    def _in_clauses(self, clauses: list[Masked], options: SearchOptions) -> Job[list[Part]]:
        texts = [clause.text.strip() for clause in clauses]
        bodies = [text.rstrip(",;:，；：、") or text for text in texts[:-1]] + texts[-1:]
        translated = yield from together(
            self._whole(Masked(body, clause.spans), options)
            for body, clause in zip(bodies, clauses, strict=True)
        )
        joined: list[Part] = []
        for index, parts in enumerate(translated):
            ending = texts[index][len(bodies[index]) :] if index < len(texts) - 1 else None
            for place, part in enumerate(parts):
                if isinstance(part, Sentence) and part.source:
                    part = self._as_clause(
                        part, not joined, ending if place == len(parts) - 1 else None
                    )
                    if joined and isinstance(previous := joined[-1], Sentence):
                        joined.append(self._typography.space_between(previous.text, part.text))
                    joined.append(part)
        return joined

    def _as_clause(self, part: Sentence, is_first: bool, ending: str | None) -> Sentence:
        def rewrite(text: str) -> str:
            if Flag.COPIED in part.flags:
                return text + (ending or "")
            return self._typography.clause(text, is_first=is_first, ending=ending)

        return part._replace(
            source=part.source + (ending or ""),
            text=rewrite(part.text),
            flags=tuple(dict.fromkeys((Flag.SPLIT, *part.flags))),
            alternatives=tuple(Alternative(rewrite(t), score) for t, score in part.alternatives),
        )


def result(source: str, candidates: Sequence[Candidate], n_best: int) -> Sentence:
    """The first candidate, with those that have no further faults as its alternatives."""
    best = candidates[0]
    scores: dict[str, float] = {}
    if n_best > 1:
        for other in candidates:
            if set(other.faults) <= {*best.faults, Flag.CAPPED} and other.score <= best.score:
                scores.setdefault(other.text, other.score)
    alternatives = tuple(map(Alternative._make, scores.items()))[:n_best] if scores else ()
    return Sentence(source, best.text, best.score, best.faults, alternatives, best.alignment)


def _rank(candidate: Candidate) -> tuple[bool, int, float]:
    return Flag.UNTRANSLATED in candidate.faults, len(candidate.faults), -candidate.score
