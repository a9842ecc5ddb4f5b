"""Translating whole texts, line for line."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tfs2s.document.characters import primary_language
from tfs2s.document.checking import Candidate, tidy
from tfs2s.document.glossary import Glossary
from tfs2s.document.layout import Layout
from tfs2s.document.results import Flag, Part, Translation
from tfs2s.document.rounds import Answers, Job, run, together
from tfs2s.document.sentence import SentenceTranslator, result
from tfs2s.document.spans import Masked
from tfs2s.document.typography import Typography
from tfs2s.errors import ConfigError, InputError
from tfs2s.hypotheses import Engine, Status
from tfs2s.options import SearchOptions
from tfs2s.storage.description import Description

# One sentence with no layout and nothing to protect, as most lines are.
_PLAIN_LATIN = r"[A-Za-z]{1,39}+(?:(?:,? |['’-])[A-Za-z]{1,39}+)*+[.?!]?"
_PLAIN_CHINESE = r"[\u4e00-\u9fff，]++[。？！]?"


class DocumentTranslator:
    """Gives an engine single sentences, and sees to it that nothing is lost on the way."""

    def __init__(
        self, engine: Engine, description: Description, glossary: Glossary | None = None
    ) -> None:
        if glossary and description.task != "translation":
            raise ConfigError(
                f"a glossary needs a translation model, not one for {description.task}"
            )
        self._engine = engine
        self._description = description
        self._glossary = glossary
        language = primary_language(description.source_language)
        self._plain = re.compile(_PLAIN_CHINESE if language in ("zh", "ja") else _PLAIN_LATIN)
        self._typography = Typography(description.target_uses_spaces)
        self._layout = Layout(language, glossary, self._typography)
        self._sentences = SentenceTranslator(description, self._typography)

    def translate(
        self, texts: Sequence[str], options: SearchOptions, first_line: int = 1
    ) -> list[Translation]:
        """Translate each text. Its translation has as many lines as it has."""
        # A prefix is the start of one output, so it rules out splitting.
        as_written = self._description.task != "translation" or bool(options.prefix)
        jobs: list[Job[list[Part]]] = []
        plans: list[list[int | str | None]] = []
        number = first_line - 1
        for text in texts:
            plan: list[int | str | None] = []
            for line in text.split("\n"):
                number += 1
                if plan:
                    plan.append("\n")
                _require_encodable(line, number)
                if as_written:
                    plan.append(len(jobs))
                    jobs.append(self._as_written(line, number, options))
                    continue
                is_plain = not self._glossary and self._plain.fullmatch(line)
                for piece in (Masked(line),) if is_plain else self._layout.parse(line):
                    if isinstance(piece, Masked):
                        plan.append(len(jobs))
                        jobs.append(self._sentences.translate(piece, options))
                    elif piece != "" or not plan:
                        plan.append(piece)
            plans.append(plan)

        def decode(sentences: list[str], is_retry: bool) -> Answers:
            return self._engine.decode(sentences, self._widened(options) if is_retry else options)

        translated = run(together(jobs), decode)
        return [
            Translation(text, self._assemble(plan, translated))
            for text, plan in zip(texts, plans, strict=True)
        ]

    def _as_written(self, line: str, number: int, options: SearchOptions) -> Job[list[Part]]:
        if not (source := line.strip()):
            return [line]
        (hypotheses,) = yield [source]
        if hypotheses[0].status == Status.SOURCE_TOO_LONG:
            limits = self._description
            raise InputError(
                f"line {number} is too long: the model takes at most "
                f"{limits.max_source_bytes} bytes and {limits.max_source_tokens} tokens"
            )
        candidates = [tidy(hypothesis) for hypothesis in hypotheses]
        written = [candidate for candidate in candidates if candidate.text]
        fallback = Candidate(source, candidates[0].score, (Flag.UNTRANSLATED,), None)
        return [result(source, written or [fallback], options.n_best)]

    def _widened(self, options: SearchOptions) -> SearchOptions:
        """A retry chooses from the whole beam. Every engine can run this."""
        if options.search not in ("beam", "greedy"):
            return options
        beam = options.beam if options.search == "beam" else self._description.beam
        return replace(options, search="beam", beam=beam, n_best=beam)

    def _assemble(self, plan: list[int | str | None], translated: list[list[Part]]) -> list[Part]:
        parts: list[Part] = []
        joint = None
        for step in plan:
            if step is None:
                joint = _text(parts[-1])
                continue
            added = translated[step] if isinstance(step, int) else [step]
            if joint is not None and added:
                parts.append(self._typography.space_between(joint, _text(added[0])))
                joint = None
            parts += added
        return parts


def _text(part: Part) -> str:
    return part if isinstance(part, str) else part.text


def _require_encodable(line: str, number: int) -> None:
    try:
        line.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"line {number} is not valid Unicode: it has a lone surrogate") from error
