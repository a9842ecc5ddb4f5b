from collections.abc import Callable, Sequence
from dataclasses import replace

import pytest

from tfs2s.document import DocumentTranslator, Glossary, Translation
from tfs2s.hypotheses import Hypothesis, Status
from tfs2s.options import SearchOptions
from tfs2s.storage.description import Description

DESCRIPTION = Description(
    source_language="en",
    target_language="de",
    task="translation",
    target_uses_spaces=True,
    max_source_bytes=512,
    max_source_tokens=128,
    familiar_source_bytes=120,
    beam=5,
    alpha=0.7,
    has_attention=True,
    credit="",
)

Reply = str | Hypothesis | list[str | Hypothesis]


class FakeModel:
    """An engine that replies from a table or a function, and copies what it has no reply for."""

    def __init__(
        self,
        replies: dict[str, Reply] | Callable[[str], Reply] | None = None,
        pair: str = "en-de",
        glossary: dict[str, str] | None = None,
        **changes: object,
    ) -> None:
        source, target = pair.split("-")
        self.description = replace(
            DESCRIPTION,
            source_language=source,
            target_language=target,
            target_uses_spaces=target != "zh",
            **changes,
        )
        self.replies = replies or {}
        self.rounds: list[list[str]] = []
        self.options: list[SearchOptions] = []
        self.documents = DocumentTranslator(self, self.description, Glossary(glossary or {}))

    def __call__(self, text: str, **options: object) -> Translation:
        return self.documents.translate([text], SearchOptions(**options))[0]

    def decode(self, sentences: Sequence[str], options: SearchOptions) -> list[list[Hypothesis]]:
        self.rounds.append(list(sentences))
        self.options.append(options)
        return [self._hypotheses(sentence)[: options.n_best] for sentence in sentences]

    def _hypotheses(self, sentence: str) -> list[Hypothesis]:
        if len(sentence.encode()) > self.description.max_source_bytes:
            return [Hypothesis("", 0.0, Status.SOURCE_TOO_LONG)]
        replies = self.replies
        reply = replies(sentence) if callable(replies) else replies.get(sentence, sentence)
        return [
            Hypothesis(each, -0.25 * rank, Status.DONE) if isinstance(each, str) else each
            for rank, each in enumerate(reply if isinstance(reply, list) else [reply], 1)
        ]


@pytest.fixture(scope="session")
def fake() -> type[FakeModel]:
    return FakeModel
