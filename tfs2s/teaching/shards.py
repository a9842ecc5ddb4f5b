"""A teacher's work on disk, in parts that are whole or absent, so that a killed run goes on."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from tfs2s.corpus import Pair
from tfs2s.errors import TrainingError
from tfs2s.storage.atomic import replacing

_PLAN = "plan.json"


class Shard(NamedTuple):
    pairs: list[Pair]
    dropped: dict[str, int]  # by reason
    seconds: float


class Shards:
    """`plan` is all that decides the shards' content. Those of another plan are refused."""

    def __init__(self, path: Path, plan: dict[str, Any]) -> None:
        self._path, self._plan = path, json.loads(json.dumps(plan))
        if (path / _PLAN).exists():
            before = json.loads((path / _PLAN).read_bytes())
            if changed := [key for key, value in self._plan.items() if before.get(key) != value]:
                raise TrainingError(
                    f"{path.parents[1]} holds an unfinished run with another "
                    f"{' and '.join(changed)}: repeat that run, or choose another folder"
                )

    def has(self, text: int, number: int) -> bool:
        return self._file(text, number).exists()

    def read(self, text: int, number: int) -> Shard:
        try:
            return Shard(**json.loads(self._file(text, number).read_bytes()))
        except (ValueError, TypeError) as error:
            raise TrainingError(f"{self._file(text, number)} is damaged: delete it") from error

    def of_text(self, text: int) -> Iterator[Shard]:
        number = 0
        while self.has(text, number):
            yield self.read(text, number)
            number += 1

    def write(self, text: int, number: int, shard: Shard) -> None:
        if not (self._path / _PLAN).exists():
            self._path.mkdir(parents=True, exist_ok=True)
            _write(self._path / _PLAN, self._plan)
        _write(self._file(text, number), shard._asdict())

    def _file(self, text: int, number: int) -> Path:
        return self._path / f"{text}-{number:06}.json"


def _write(path: Path, content: Any) -> None:
    with replacing(path) as file:
        file.write(json.dumps(content, ensure_ascii=False).encode())
