"""Translating whole texts, line for line."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tfs2s.document import layout, placeholders
from tfs2s.document.checking import Candidate, tidy
from tfs2s.document.glossary import Glossary
from tfs2s.document.masked import Masked
from tfs2s.document.results import Flag, Part, Translation
from tfs2s.document.rounds import Answers, Job, run, together
from tfs2s.document.rules import RULES, Rules
from tfs2s.document.sentence import SentenceTranslator, result
from tfs2s.errors import ConfigError, InputError
from tfs2s.hypotheses import Engine, Status
from tfs2s.options import SearchOptions
from tfs2s.storage.description import Description


class DocumentTranslator:
    """Gives an engine single sentences, and sees to it that nothing is lost on the way."""

    def __init__(
        self,
        engine: Engine,
        description: Description,
        glossary: Glossary | None = None,
        built_in: Mapping[str, str] | None = None,
    ) -> None:
        """`glossary` adds to the entries that are `built_in` to the model, and overrides them."""
        backwards = (description.target_language, description.source_language)
        if glossary and glossary.runs(*backwards) and not glossary.runs(*backwards[::-1]):
            glossary = glossary.reversed()
        if built_in:
            glossary = glossary.over(built_in) if glossary else Glossary(built_in)
        if glossary and description.task != "translation":
            raise ConfigError(
                f"a glossary needs a translation model, not one for {description.task}"
            )
        self._engine = engine
        self._description = description
        self._glossary = glossary
        spacing = RULES["spacing"]["spaced" if description.target_uses_spaces else "unspaced"]
        self._rules = Rules(description.source_language)
        target = Rules(description.target_language, spacing)
        self._sentences = SentenceTranslator(description, self._rules, target)

    def translate(
        self, texts: Sequence[str], options: SearchOptions, first_line: int = 1
    ) -> list[Translation]:
        """Translate each text. Its translation has as many lines as it has."""
        # A prefix is the start of one output, so it rules out splitting.
        as_written = self._description.task != "translation" or bool(options.prefix)
        jobs: list[Job[list[Part]]] = []
        plans = []
        number = first_line - 1
        for text in texts:
            numbered, styles = (text, []) if as_written else placeholders.number(text)
            plan: list[int | str] = []  # layout, and the places of jobs
            for index, line in enumerate(numbered.split("\n")):
                number += 1
                if index:
                    plan.append("\n")
                _require_encodable(line, number)
                steps = [self._as_written(line, number, options)] if as_written else None
                for step in steps or self._steps(line, options):
                    if isinstance(step, str):
                        plan.append(step)
                    else:
                        plan.append(len(jobs))
                        jobs.append(step)
            plans.append((plan, styles))

        def decode(sentences: list[str], is_wide: bool) -> Answers:
            return self._engine.decode(sentences, self._widened(options) if is_wide else options)

        translated = run(together(jobs), decode)
        results = []
        for text, (plan, styles) in zip(texts, plans, strict=True):
            parts: list[Part] = []
            for each in plan:
                parts += translated[each] if isinstance(each, int) else [each]
            for style in styles:
                parts = placeholders.restore(parts, style)
            results.append(Translation(text, parts))
        return results

    def _steps(self, line: str, options: SearchOptions) -> Sequence[Job[list[Part]] | str]:
        # Most lines are one sentence with no layout and nothing to protect.
        if not self._glossary and self._rules.has("plain", line):
            return [self._sentences.translate(Masked(line), options)]
        return [
            piece if isinstance(piece, str) else self._sentences.translate_all(piece, options)
            for piece in layout.parse(line, self._rules, self._glossary)
            if piece
        ]

    def _as_written(self, line: str, number: int, options: SearchOptions) -> Job[list[Part]]:
        if not (source := line.strip()):
            return [line]
        (hypotheses,) = yield [(source, False)]
        if hypotheses[0].status == Status.SOURCE_TOO_LONG:
            limits = self._description
            raise InputError(
                f"line {number} is too long: the model takes at most "
                f"{limits.max_source_bytes} bytes and {limits.max_source_tokens} tokens"
            )
        candidates = [tidy(hypothesis) for hypothesis in hypotheses]
        written = [candidate for candidate in candidates if candidate.text]
        fallback = Candidate(source, candidates[0].score, (Flag.UNTRANSLATED,))
        return [result(source, written or [fallback], options.n_best)]

    def _widened(self, options: SearchOptions) -> SearchOptions:
        """A retry chooses from the whole beam. Every engine can run this."""
        if options.search not in ("beam", "greedy"):
            return options
        beam = options.beam if options.search == "beam" else self._description.beam
        return replace(options, search="beam", beam=beam, n_best=beam)


def _require_encodable(line: str, number: int) -> None:
    try:
        line.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"line {number} is not valid Unicode: it has a lone surrogate") from error
