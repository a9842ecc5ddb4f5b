"""What a teacher does, whoever made it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

Languages = tuple[str, str]  # the source's tag and the target's, each "" if unknown


class Output(NamedTuple):
    text: str
    is_whole: bool  # false if the teacher was cut short, or met characters that it does not know


@dataclass(frozen=True)
class Facts:
    name: str  # without the folders above it, since it goes on the student's card
    licence: str
    size: int  # bytes, in int8
    source_language: str
    target_language: str
    device: str = "cpu"

    @property
    def languages(self) -> Languages:
        return self.source_language, self.target_language


class Teacher(Protocol):
    facts: Facts

    def translate(self, sentences: Sequence[str], beam: int) -> list[Output]: ...

    def close(self) -> None: ...
