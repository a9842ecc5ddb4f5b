"""What a translation consists of."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from math import exp, sqrt
from typing import Any, NamedTuple

from tfs2s.document.rules import COMMON
from tfs2s.hypotheses import Alignment


class Flag(StrEnum):
    """What happened to a sentence. Each value is a string, which docs/text.md explains."""

    COPIED = "copied"  # the model was not needed: there are no words, or the glossary has them
    SPLIT = "split"  # one clause of a sentence that was translated in parts
    CAPPED = "capped"  # the output reached its greatest length, and may stop short
    LOOPED = "looped"  # the output repeated itself, and the repeats were removed
    SPAN_LOST = (
        "span_lost"  # a protected span or a pair of marks was put back, perhaps out of place
    )
    INVENTED = "invented"  # a slot that the source lacks was removed
    UNTRANSLATED = "untranslated"  # the model gave nothing, so the source stands in
    NUMBERS = "numbers"  # an amount, unit, date or time differs from the source's
    FOREIGN = "foreign"  # it is not in the source language, so it was left as written
    OMITTED = "omitted"  # the model thinks that it left out a clause, a list item or a negation


HARMLESS = frozenset({Flag.COPIED, Flag.SPLIT})
_GRADED = HARMLESS | {Flag.OMITTED}


class Alternative(NamedTuple):
    """One of the n best outputs.

    Attributes:
        text: The translation.
        score: Its length-normalised log-probability.
    """

    text: str
    score: float


class Sentence(NamedTuple):
    """One sentence, or one clause of a long one, and its translation.

    Attributes:
        source: The sentence, without the layout around it.
        text: Its translation.
        score: The length-normalised log-probability.
        flags: What went wrong, or was done to it.
        alternatives: With `n_best` above 1, the best outputs. The first is `text`.
        alignment: The attention weights, if they were asked for.
        omission: From 0 to 1, how likely it is that part of the source was left out.
    """

    source: str
    text: str
    score: float
    flags: tuple[Flag, ...] = ()
    alternatives: tuple[Alternative, ...] = ()  # when n_best > 1; the first is `text`
    alignment: Alignment | None = None
    omission: float = 0.0

    @property
    def confidence(self) -> float:
        """It is `exp(score) * (1 - omission)`, or 0 if a flag tells of a certain fault."""
        if not _GRADED.issuperset(self.flags):
            return 0.0
        return exp(min(self.score, 0.0)) * (1 - self.omission)

    @property
    def is_doubtful(self) -> bool:
        """Whether a fault is flagged, or its confidence is low for its length."""
        length = len(COMMON.pattern("word_or_character").findall(self.text))
        bar = COMMON["doubtful_below"] ** sqrt(max(length / COMMON["doubtful_length"], 1))
        return not HARMLESS.issuperset(self.flags) or self.confidence < bar

    def rewritten(self, rewrite: Callable[[str], str]) -> Sentence:
        others = tuple(Alternative(rewrite(text), score) for text, score in self.alternatives)
        return self._replace(text=rewrite(self.text), alternatives=others)

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain values, for JSON."""
        values = _summary(self)
        if self.alignment:
            values["alignment"] = self.alignment._asdict()
        return values


# A sentence, or what stands between sentences: spaces, markers, quotes and line ends.
Part = Sentence | str


def text_of(part: Part) -> str:
    return part if isinstance(part, str) else part.text


@dataclass(repr=False, slots=True)
class Translation:
    """One text, of any number of lines, and its translation. Jupyter shows it as a table.

    Attributes:
        source: The text as it was given.
    """

    source: str
    parts: list[Part]

    @property
    def text(self) -> str:
        """The translation, in the source's layout."""
        return self._text_with({})

    @property
    def sentences(self) -> list[Sentence]:
        """Each `Sentence`, in order."""
        return [part for part in self.parts if not isinstance(part, str)]

    @property
    def score(self) -> float:
        """The mean of the sentences' scores."""
        scores = [sentence.score for sentence in self.sentences]
        return sum(scores) / len(scores) if scores else 0.0

    @property
    def confidence(self) -> float:
        """The confidence of the most doubtful sentence."""
        return min((sentence.confidence for sentence in self.sentences), default=1.0)

    @property
    def flags(self) -> tuple[Flag, ...]:
        """Every `Flag` that any sentence has."""
        return tuple(dict.fromkeys(flag for sentence in self.sentences for flag in sentence.flags))

    @property
    def is_doubtful(self) -> bool:
        """Whether a person should look at it: the apps underline such a sentence."""
        return any(sentence.is_doubtful for sentence in self.sentences)

    @property
    def alternatives(self) -> tuple[Alternative, ...]:
        """The best whole texts that the sentences' alternatives make up; the first is `text`."""
        sentences = self.sentences
        count = max((len(sentence.alternatives) for sentence in sentences), default=0)
        best: list[tuple[float, dict[int, str]]] = [(0.0, {})]
        for index, part in enumerate(self.parts):
            if not isinstance(part, str):
                best += [
                    (loss + part.score - other.score, changes | {index: other.text})
                    for loss, changes in best
                    for other in part.alternatives[1:]
                ]
                best = sorted(best, key=lambda choice: choice[0])[: max(count, 1)]
        score = self.score
        return tuple(
            Alternative(self._text_with(changes), score - loss / len(sentences))
            for loss, changes in best[:count]
        )

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain values, as `tfs2s translate --json` prints them."""
        return _summary(self) | {"sentences": [sentence.to_dict() for sentence in self.sentences]}

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        flags = f", flags={[str(flag) for flag in self.flags]}" if self.flags else ""
        return f"Translation({self.text!r}, confidence={self.confidence:.2f}{flags})"

    def _repr_html_(self) -> str:
        from html import escape

        def row(tag: str, *cells: str) -> str:
            start = f'<{tag} style="text-align: left; white-space: pre-wrap">'
            return f"<tr>{''.join(f'{start}{escape(cell)}</{tag}>' for cell in cells)}</tr>"

        rows = [row("th", "Source", "Translation", "Confidence", "Flags")]
        for sentence in self.sentences:
            confidence, flags = f"{sentence.confidence:.2f}", ", ".join(sentence.flags)
            rows.append(row("td", sentence.source, sentence.text, confidence, flags))
            for text, score in sentence.alternatives[1:]:
                rows.append(row("td", "", text, f"{exp(min(score, 0.0)):.2f}", ""))
        return f"<table>{''.join(rows)}</table>"

    def _text_with(self, changes: dict[int, str]) -> str:
        texts = list(map(text_of, self.parts))
        for index, text in changes.items():
            texts[index] = text
        return "".join(texts)


def _summary(result: Sentence | Translation) -> dict[str, Any]:
    values: dict[str, Any] = {
        "source": result.source,
        "text": result.text,
        "score": result.score,
        "confidence": result.confidence,
        "flags": [str(flag) for flag in result.flags],
    }
    if alternatives := result.alternatives:
        values["alternatives"] = [alternative._asdict() for alternative in alternatives]
    return values
